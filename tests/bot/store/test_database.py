import sqlite3
from contextlib import closing
from datetime import datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.settings import Settings
from bot.store.database import Database
from bot.store.tables import metadata
from rules.refusal import Refusal


async def open_and_close(url):
    database = Database(url, datetime.now)
    try:
        await database.open()
        async with database.read() as session:
            return await session.sql.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata))
    finally:
        await database.close()


@pytest.mark.parametrize("url", ["sqlite:///{}/new/folder/q.db", "sqlite+aiosqlite:///{}/q.db", "sqlite://"])
async def test_the_migrations_build_exactly_the_tables(tmp_path, url):
    assert await open_and_close(url.format(tmp_path)) == []


async def test_a_database_from_a_newer_version_is_left_alone(tmp_path):
    url = f"sqlite:///{tmp_path}/q.db"
    await open_and_close(url)
    with closing(sqlite3.connect(tmp_path / "q.db")) as connection, connection:
        connection.execute("update alembic_version set version_num = '9999'")
    with pytest.raises(Refusal, match="newer Quarterdeck"):
        await open_and_close(url)


async def test_a_file_that_is_not_a_database_is_named_and_left_alone(tmp_path):
    (tmp_path / "notes").write_text("my notes " * 100)
    with pytest.raises(Refusal, match=r"Cannot open the database .*notes: file is not a database"):
        await open_and_close(f"sqlite:///{tmp_path}/notes")
    assert (tmp_path / "notes").read_text() == "my notes " * 100


def test_the_default_database_is_in_the_users_data_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", "")
    monkeypatch.setattr("bot.settings.user_data_path", lambda name, appauthor: tmp_path / "share" / name)
    assert Settings().database_url == f"sqlite:///{tmp_path}/share/quarterdeck/quarterdeck.db"
