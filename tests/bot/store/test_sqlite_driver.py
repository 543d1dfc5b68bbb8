import asyncio
import sqlite3
import threading
from contextlib import closing
from datetime import datetime

import pytest
from sqlalchemy import select, text

from bot.store.database import Database
from bot.store.sqlite_driver import Connection
from bot.store.tables import interactions

ADD = interactions.insert().values(at=0)


@pytest.fixture
async def database(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/q.db", datetime.now)
    await database.open()
    yield database
    await database.close()


async def stored(database):
    async with database.read() as session:
        return (await session.sql.scalars(select(interactions.c.id))).all()


async def test_a_statement_is_one_trip_and_a_read_needs_no_rollback(database, monkeypatch):
    trips, execute = [], Connection._execute
    monkeypatch.setattr(Connection, "_execute", lambda *given: trips.append(given) or execute(*given))
    async with database.write() as session:
        assert (await session.sql.execute(ADD, [{"id": 1}, {"id": 2}])).rowcount == 2
    assert len(trips) == 3
    assert (await stored(database), len(trips)) == ([1, 2], 4)


async def test_a_transaction_that_is_cancelled_in_a_statement_leaves_no_row_and_no_lock(database):
    loop, reached, go_on = asyncio.get_running_loop(), asyncio.Event(), threading.Event()

    def stall():
        loop.call_soon_threadsafe(reached.set)
        return go_on.wait(30)

    async def write():
        async with database.write(7) as session:
            await (await session.sql.get_raw_connection()).driver_connection.create_function("stall", 0, stall)
            await session.sql.execute(text("select stall() from interactions"))

    writing = asyncio.create_task(write())
    await reached.wait()
    writing.cancel()
    go_on.set()
    await asyncio.wait([writing])
    assert writing.cancelled()
    with closing(sqlite3.connect(database.backend.path)) as other:
        other.execute("BEGIN IMMEDIATE")
    assert await stored(database) == []


async def test_a_write_that_is_cancelled_while_it_waits_for_the_lock_does_not_keep_it(database, monkeypatch):
    asked, with_cursor = asyncio.Event(), Connection.with_cursor
    monkeypatch.setattr(Connection, "with_cursor", lambda *given: asked.set() or with_cursor(*given))

    async def write(interaction):
        async with database.write(interaction):
            pass

    with closing(sqlite3.connect(database.backend.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(write(7))
        await asked.wait()
        writing.cancel()
        await asyncio.sleep(0)
        other.rollback()
        await asyncio.wait([writing])
    await write(8)
    assert await stored(database) == [8]
