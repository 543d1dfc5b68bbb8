"""Nonces, a plainer name for pacing, and no total below nothing"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("nonce", sa.Text()))
    op.alter_column("battles", "conduct", new_column_name="pacing")
    # Such a total showed as 0, and swallowed the crew's next battle.
    op.execute(
        "INSERT INTO experience (campaign_id, crew, cause, at, note, battles, kills) "
        "SELECT campaign_id, crew, 'balance 1', max(at), 'A total cannot fall below 0', -sum(battles), 0 "
        "FROM experience GROUP BY campaign_id, crew HAVING sum(battles) < 0"
    )
