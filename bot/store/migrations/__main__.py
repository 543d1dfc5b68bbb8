"""Drafts a migration from how the tables differ from what the existing ones build."""

import sys

from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from bot.store.migrations import configured, upgrade

with create_engine("sqlite://").begin() as connection:
    upgrade(connection)
    config = configured(connection)
    number = int(ScriptDirectory.from_config(config).get_current_head() or 0) + 1
    command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{number:04}")
