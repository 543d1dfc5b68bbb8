"""Wars"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "wars",
        sa.Column("id", _ID, nullable=False),
        sa.Column("campaign_id", _ID, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("open_in", sa.BigInteger()),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("message_wait", sa.Integer()),
        sa.Column("has_begun", sa.Boolean(), nullable=False),
        sa.Column("due_at", sa.BigInteger()),
        sa.Column("pacing", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_wars_campaign_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_wars"),
        sa.UniqueConstraint("open_in", name="uq_wars_open_in"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_wars_campaign_id_id", "wars", ["campaign_id", "id"])
    op.create_table(
        "war_seats",
        sa.Column("war_id", _ID, nullable=False),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["war_id"], ["wars.id"], name="fk_war_seats_war_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("war_id", "user_id", name="pk_war_seats"),
    )
    op.create_index("ix_war_seats_user_id", "war_seats", ["user_id"])
    op.create_table(
        "fronts",
        sa.Column("id", _ID, nullable=False),
        sa.Column("war_id", _ID, nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("channel_id", sa.BigInteger()),
        sa.Column("battle_id", _ID),
        sa.Column("record", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["war_id"], ["wars.id"], name="fk_fronts_war_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["battle_id"], ["battles.id"], name="fk_fronts_battle_id", ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id", name="pk_fronts"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_fronts_war_id_turn", "fronts", ["war_id", "turn"])
    op.create_index("ix_fronts_channel_id", "fronts", ["channel_id"])
    op.create_index("ix_fronts_battle_id", "fronts", ["battle_id"])
    for queue in ("outbox", "jobs"):
        # SQLite copies the table, rows and all, and would forget that it must not use an id twice.
        with op.batch_alter_table(queue, table_kwargs={"sqlite_autoincrement": True}) as table:
            table.alter_column("battle_id", existing_type=_ID, nullable=True)
            table.add_column(sa.Column("war_id", _ID))
            table.create_foreign_key(f"fk_{queue}_war_id", "wars", ["war_id"], ["id"], ondelete="CASCADE")
