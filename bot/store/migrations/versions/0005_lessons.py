"""Lessons"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "lessons",
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("lesson", sa.Text(), nullable=False),
        sa.Column("campaign_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_lessons_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("user_id", "lesson", "campaign_id", name=op.f("pk_lessons")),
    )
    op.create_index(op.f("ix_lessons_campaign_id"), "lessons", ["campaign_id"])
    # Whoever is in the middle of a battle knows how to give orders.
    op.execute(
        "INSERT INTO lessons (user_id, lesson, campaign_id) "
        "SELECT DISTINCT user_id, 'buttons', campaign_id FROM seats JOIN battles ON battles.id = seats.battle_id"
    )
