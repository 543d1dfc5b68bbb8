import asyncio
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import make_url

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


async def test_the_migrations_build_the_same_tables_on_postgres(postgres_url):
    assert await open_and_close(postgres_url.replace("postgresql", "postgres") + "?sslmode=disable") == []


async def test_several_can_open_a_new_database_at_once(database_url):
    opened = await asyncio.gather(*(open_and_close(database_url) for _ in range(4)))
    assert opened == [[]] * 4


async def test_a_postgres_that_refuses_is_named_without_its_password(postgres_url):
    url = make_url(postgres_url).set(username="nobody", password="hunter2")
    with pytest.raises(Refusal, match=r"Cannot open the database postgresql://nobody:\*\*\*@.*nobody") as refused:
        await open_and_close(url.render_as_string(hide_password=False))
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize("url", ["quarterdeck.db", "mysql://localhost/q", "postgresql://user:hunter2@localhost:port/q"])
def test_a_url_that_cannot_be_used_is_refused_with_the_forms_that_can(url):
    with pytest.raises(Refusal, match="Write it as sqlite:") as refused:
        Database(url, datetime.now)
    assert "hunter2" not in str(refused.value)


def test_postgres_without_its_driver_says_what_to_install(monkeypatch):
    monkeypatch.setattr("bot.store.backends.find_spec", lambda name: None)
    with pytest.raises(Refusal, match=r"pip install '\.\[postgres\]'"):
        Database("postgresql://localhost/q", datetime.now)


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
