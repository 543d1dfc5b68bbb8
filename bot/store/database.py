"""The connection, and the one way to change anything through it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from alembic.util import CommandError
from sqlalchemy import AsyncAdaptedQueuePool, event, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.store import migrations
from bot.store.tables import interactions
from rules.refusal import Refusal

# FULL, because a commit lost to a power cut would roll announced dice again.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "busy_timeout=5000", "foreign_keys=ON", "secure_delete=ON")
_REMEMBER = interactions.insert()


class Repeated(Exception):
    """Discord delivered an interaction that has been handled already."""


@dataclass(frozen=True)
class Session:
    sql: AsyncConnection
    now: int
    woken: set[int] = field(default_factory=set)
    """Channels that were given posts or jobs."""


class Database:
    def __init__(self, url: str, clock: Callable[[], datetime]) -> None:
        try:
            self.url = make_url(url)
        except ArgumentError:
            raise Refusal("DATABASE_URL is not a URL. Write it as sqlite:////path/to/quarterdeck.db.") from None
        if self.url.get_backend_name() != "sqlite":
            raise Refusal("DATABASE_URL must name a SQLite file, as in sqlite:////path/to/quarterdeck.db.")
        self._clock = clock
        self.wake: Callable[[int], None] = lambda channel: None
        # One connection makes writers queue here, which is far quicker than contending for SQLite's lock.
        self.engine = create_async_engine(
            self.url.set(drivername="sqlite+aiosqlite"),
            poolclass=AsyncAdaptedQueuePool,
            pool_size=1,
            max_overflow=0,
            hide_parameters=True,  # They hold seeds and secret orders, and errors end up in logs.
        )
        event.listen(self.engine.sync_engine, "connect", _prepare)

    async def open(self) -> None:
        try:
            Path(self.url.database or "").parent.mkdir(parents=True, exist_ok=True)
            async with self.write() as session:
                await session.sql.run_sync(migrations.upgrade)
        except (OSError, DatabaseError) as error:
            cause = error.orig if isinstance(error, DatabaseError) else error
            raise Refusal(f"Cannot open the database {self.url.database}: {cause}. Check DATABASE_URL.") from error
        except CommandError as error:
            raise Refusal(f"{self.url.database} was written by a newer Quarterdeck. Upgrade to open it.") from error

    async def close(self) -> None:
        await self.engine.dispose()

    def now(self) -> int:
        return int(self._clock().timestamp())

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Session]:
        async with self.engine.connect() as connection:
            yield Session(connection, self.now())

    @asynccontextmanager
    async def write(self, interaction: int | None = None) -> AsyncIterator[Session]:
        """One transaction. Never nest two, and never wait for Discord or a picture inside one."""
        async with self.engine.begin() as connection:
            # A read that later becomes a write would fail at once on a busy database, instead of waiting.
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
            session = Session(connection, self.now())
            if interaction:
                try:
                    await connection.execute(_REMEMBER, {"id": interaction, "at": session.now})
                except IntegrityError:
                    raise Repeated from None
            yield session
        for channel in session.woken:
            self.wake(channel)

    async def scrub(self) -> None:
        """Deleted rows are overwritten in the file, but linger in the write-ahead log until this empties it."""
        async with self.read() as session:
            await session.sql.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    async def forget_interactions(self) -> None:
        """An interaction cannot be answered after 15 minutes, so an hour's memory is ample."""
        async with self.write() as session:
            await session.sql.execute(interactions.delete().where(interactions.c.at < session.now - 3600))


def _prepare(connection: Any, _: object) -> None:
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
