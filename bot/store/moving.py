"""Carries everything from SQLite to PostgreSQL."""

from collections.abc import AsyncIterator
from typing import Any

from sqlalchemy import Integer, Table, func, literal_column, select, text

from bot.store.database import Database, Session
from bot.store.tables import campaigns, metadata, profiles
from rules.refusal import Refusal

_BATCH = 500
_LAST_ID_GIVEN = text("SELECT seq FROM sqlite_sequence WHERE name = :table")


async def move(source: Database, target: Database) -> dict[str, int]:
    """All or nothing. Both are open, and so at the same migration. Returns each table's number of rows."""
    async with source.read() as old, target.write(everywhere=True) as new:
        if await _rows(new, campaigns) or await _rows(new, profiles):
            raise Refusal(f"{target.backend.name} holds campaigns or profiles already. Move into an empty database.")
        for table in metadata.sorted_tables:
            await new.sql.execute(table.delete())  # A bot that was merely started on it has left a heartbeat.
            async for batch in batches(old, table):
                await new.sql.execute(table.insert(), batch)
            await _continue_ids(old, new, table)
        return {table.name: await _rows(new, table) for table in metadata.sorted_tables}


async def batches(old: Session, table: Table) -> AsyncIterator[list[dict[str, Any]]]:
    """A statement for each, since our SQLite driver holds a statement's whole result and cannot stream."""
    rowid = literal_column("rowid", Integer)
    query = first = select(rowid, table).order_by(rowid).limit(_BATCH)
    while rows := (await old.sql.execute(query)).all():
        yield [dict(zip(table.c.keys(), row[1:], strict=True)) for row in rows]
        query = first.where(rowid > rows[-1][0])


async def _continue_ids(old: Session, new: Session, table: Table) -> None:
    """Even a deleted row's id must not come round again: old buttons carry them."""
    if (id := table.autoincrement_column) is not None:
        given = await old.sql.scalar(_LAST_ID_GIVEN, {"table": table.name})
        if last := given or await old.sql.scalar(select(func.max(id))):
            await new.sql.execute(select(func.setval(func.pg_get_serial_sequence(table.name, id.name), last)))


async def _rows(session: Session, table: Table) -> int:
    return (await session.sql.execute(select(func.count()).select_from(table))).scalar_one()
