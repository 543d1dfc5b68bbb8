"""A database that is full, locked or gone gives a clear answer and leaves no half-made change."""

import traceback
from contextlib import asynccontextmanager
from datetime import datetime

import pytest
from sqlalchemy.exc import IntegrityError

from bot.store import backends
from bot.store.database import Database
from bot.store.tables import log, profiles
from rules.refusal import Refusal
from tests import postgres

needs_postgres = pytest.mark.usefixtures("postgres_url")


async def execute(database, *statements):
    async with database.write() as session:
        return [await session.sql.exec_driver_sql(statement) for statement in statements]


@asynccontextmanager
async def full_disk(database):
    """SQLite really runs out of pages. PostgreSQL raises its own error for it, at a turn's last write."""
    if postgres.SERVER:
        fail = "BEGIN RAISE disk_full; END"
        await execute(
            database,
            f"CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS '{fail}'",
            "CREATE TRIGGER fail BEFORE UPDATE ON battles EXECUTE FUNCTION fail()",
        )
        yield
        await execute(database, "DROP FUNCTION fail CASCADE")
    else:
        await execute(database, "PRAGMA max_page_count=1")  # It stops at the present size.
        yield
        await execute(database, "PRAGMA max_page_count=1000000")


@asynccontextmanager
async def another_connection(club):
    other = Database(club.settings.database_url, datetime.now)
    try:
        yield other
    finally:
        await other.close()


@pytest.fixture(autouse=True)
def _short_lock_wait(monkeypatch):
    monkeypatch.setattr(backends, "LOCK_WAIT_MS", 20)


async def test_a_full_disk_refuses_a_turn_whole_and_play_goes_on_once_there_is_room(club):
    await club.begin("univer6/fleet")
    async with full_disk(club.database):
        assert "disk is full, so nothing was changed" in await club.refused(club.ann, "ready")
        assert "Round 1" in await club.say(club.ann, "status")
    await club.ready(club.ann)
    assert "Round 1 · Move" in [post.embeds[0].title for post in club.posts()]


async def test_a_locked_database_refuses_a_turn_and_the_time_lost_is_given_back(club, caplog):
    await club.begin("univer6/duel", club.ben, deadline="4h")
    async with another_connection(club) as other, other.write():
        assert "busy, so nothing was changed" in await club.refused(club.ann, "ready")
        assert "Cannot use the database" in caplog.text
        club.clock.skip(hours=9)
    await club.wait(1)
    assert f"Due <t:{club.clock.now + 4 * 3600}:R>" in await club.say(club.ann, "status")


@needs_postgres
async def test_a_connection_that_postgres_drops_is_explained_and_replaced(club):
    await club.begin()
    hang_up = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database()"
    before = await club.stored()
    with pytest.raises(Refusal, match="lost its database"):
        await execute(club.database, "DELETE FROM campaigns", hang_up)
    assert await club.stored() == before

    async with another_connection(club) as other:
        await execute(other, f"{hang_up} AND pid <> pg_backend_pid()")
    assert "Round 1" in await club.say(club.ann, "status")


@needs_postgres
async def test_text_that_postgres_cannot_hold_is_refused(club):
    with pytest.raises(Refusal, match="cannot be stored"):
        async with club.database.write() as session:
            await session.sql.execute(profiles.insert().values(user_id="\0", record=""))


async def test_a_bug_is_not_taken_for_a_failure_and_its_error_quotes_no_row(club):
    row = {"battle_id": 1, "kind": None, "entry": "the secret order"}
    with pytest.raises(IntegrityError) as raised:
        async with club.database.write() as session:
            await session.sql.execute(log.insert(), row)
    assert row["entry"] not in "".join(traceback.format_exception(raised.value))
