"""aiosqlite, with one trip to its thread for each statement.

As it comes it makes four: to open a cursor, execute, fetch and close. They cost more than most statements do.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any, Self

import aiosqlite


class Connection(aiosqlite.Connection):
    def __init__(self, path: str, **options: Any) -> None:
        super().__init__(partial(sqlite3.connect, path, **options), iter_chunk_size=64)
        self._thread.daemon = True  # As SQLAlchemy makes it, so that an open connection cannot hold up an exit.

    def cursor(self) -> Any:
        return _Cursor(self)

    async def rollback(self) -> None:
        """The pool asks for one after every use, even after a read or a commit."""
        if self.in_transaction:
            await super().rollback()

    async def with_cursor(self, work: Callable[[sqlite3.Cursor], None]) -> None:
        def in_thread() -> None:
            with closing(self._conn.cursor()) as cursor:
                work(cursor)

        await self._execute(in_thread)  # type: ignore[no-untyped-call]


class _Cursor:
    """What SQLAlchemy uses of a cursor. It holds a statement's whole result."""

    description: Any = None
    rowcount = -1
    lastrowid: int | None = None

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._rows: list[Any] = []

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        await self._connection.with_cursor(lambda cursor: self._read(cursor.execute(sql, parameters)))

    async def executemany(self, sql: str, parameters: Any) -> None:
        await self._connection.with_cursor(lambda cursor: self._read(cursor.executemany(sql, parameters)))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        """The real cursor was closed in the thread."""

    def _read(self, cursor: sqlite3.Cursor) -> None:
        self._rows = cursor.fetchall()
        self.description, self.rowcount, self.lastrowid = cursor.description, cursor.rowcount, cursor.lastrowid
