"""Who is asking, and where."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from bot.store.database import Database, Session


@dataclass(frozen=True)
class Caller:
    database: Database
    interaction: int | None
    id: str
    name: str
    guild: int
    channel: int
    parent: int | None = None
    """The channel that a thread belongs to."""
    manages_server: bool = False

    def read(self) -> AbstractAsyncContextManager[Session]:
        return self.database.read()

    def write(self) -> AbstractAsyncContextManager[Session]:
        return self.database.write(self.interaction)
