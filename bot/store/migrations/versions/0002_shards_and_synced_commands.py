"""Shards and synced commands"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    last = op.get_bind().scalar(sa.text("SELECT at FROM heartbeat"))
    op.drop_table("heartbeat")
    heartbeat = op.create_table(
        "heartbeat",
        sa.Column("shard", sa.Integer(), nullable=False),
        sa.Column("shard_count", sa.Integer(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("shard", "shard_count", name=op.f("pk_heartbeat")),
    )
    if last:
        op.bulk_insert(heartbeat, [{"shard": 0, "shard_count": 1, "at": last}])
    op.create_table("synced", sa.Column("digest", sa.Text(), nullable=False))
