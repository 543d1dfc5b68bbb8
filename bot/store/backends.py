"""All that differs between SQLite and PostgreSQL."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, AsyncAdaptedQueuePool, event, make_url, text
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store import sqlite_driver
from rules.refusal import Refusal

LOCK_WAIT_MS = 5000

# FULL, because a commit lost to a power cut would roll announced dice again.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
# The first number is arbitrary, and keeps these locks apart from another program's.
_LOCK_SHARDS = text("SELECT pg_advisory_xact_lock(20804, shard) FROM unnest(CAST(:shards AS integer[])) AS shard")


class SQLite:
    def __init__(self, url: URL) -> None:
        self.path = Path(url.database or ":memory:")
        self.name = str(self.path)
        arguments = {"timeout": LOCK_WAIT_MS / 1000, "async_creator_fn": sqlite_driver.Connection}
        self.engine = _engine(url.set(drivername="sqlite+aiosqlite"), connect_args=arguments)
        event.listen(self.engine.sync_engine, "connect", self._prepare)

    async def lock(self, connection: AsyncConnection, shards: Sequence[int]) -> None:
        # A read that later becomes a write would fail at once on a busy database, instead of waiting.
        await connection.exec_driver_sql("BEGIN IMMEDIATE")

    @staticmethod
    def _prepare(connection: Any, _: object) -> None:
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in _PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()


class PostgreSQL:
    def __init__(self, url: URL) -> None:
        if not find_spec("asyncpg"):
            raise Refusal("PostgreSQL needs asyncpg. In the project's folder, run: pip install '.[postgres]'")
        url = url.set(drivername="postgresql")
        self.name = url.set(query={}).render_as_string(hide_password=True)
        # The second frees the locks of a process whose machine has vanished.
        limits = {"lock_timeout": str(LOCK_WAIT_MS), "idle_in_transaction_session_timeout": "60s"}
        # Handed over whole, because asyncpg understands libpq's options, such as sslmode, only in a URL.
        arguments = {"dsn": url.render_as_string(hide_password=False), "timeout": 10, "server_settings": limits}
        self.engine = _engine(URL.create("postgresql+asyncpg"), connect_args=arguments, pool_pre_ping=True)
        event.listen(self.engine.sync_engine, "handle_error", self._hide_row)

    async def lock(self, connection: AsyncConnection, shards: Sequence[int]) -> None:
        """Writers to a shard take turns, as on SQLite. Taking the locks in rising order rules out a deadlock."""
        await connection.execute(_LOCK_SHARDS, {"shards": list(shards)})

    @staticmethod
    def _hide_row(context: Any) -> None:
        """An error's detail can quote a whole row, with its seed and orders, and errors end up in logs."""
        if cause := context.original_exception.__cause__:
            cause.detail = None


def backend_for(url: str) -> SQLite | PostgreSQL:
    forms = "Write it as sqlite:////path/to/quarterdeck.db or postgresql://user:password@host/database."
    try:
        parsed = make_url(url)
        if parsed.get_backend_name() in ("postgresql", "postgres"):
            return PostgreSQL(parsed)
        if parsed.get_backend_name() == "sqlite":
            return SQLite(parsed)
    except (ArgumentError, ValueError):
        raise Refusal(f"DATABASE_URL is not a URL. {forms}") from None
    raise Refusal(f"DATABASE_URL must name SQLite or PostgreSQL. {forms}")


def _engine(url: URL, **options: object) -> AsyncEngine:
    # One connection makes writers queue here, which is far quicker than contending for the database's lock.
    return create_async_engine(
        url,
        poolclass=AsyncAdaptedQueuePool,
        pool_size=1,
        max_overflow=0,
        hide_parameters=True,  # They hold seeds and secret orders, and errors end up in logs.
        **options,
    )
