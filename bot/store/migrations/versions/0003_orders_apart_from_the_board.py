"""Orders apart from the board"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("battles", sa.Column("wait", sa.Integer()))
    op.add_column("battles", sa.Column("given", sa.Text()))
    sql = op.get_bind()
    # The rest of a state is in the snapshot of its wait. They are read one at a time, as each can be large.
    for id in sql.scalars(sa.text("SELECT id FROM battles WHERE state IS NOT NULL")).all():
        state = json.loads(sql.execute(sa.text("SELECT state FROM battles WHERE id = :id"), {"id": id}).scalar_one())
        given = json.dumps({part: state[part] for part in ("orders", "standing", "ready")})
        sql.execute(
            sa.text("UPDATE battles SET wait = :wait, given = :given WHERE id = :id"),
            {"id": id, "wait": state["wait"], "given": given},
        )
    op.drop_column("battles", "state")
    op.drop_column("battles", "touched_at")
