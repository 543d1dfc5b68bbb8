"""Who is asking, and where."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from bot.store.database import Database, Session
from rules.campaign.campaign import Member


@dataclass(frozen=True)
class Caller:
    id: str
    name: str
    database: Database
    interaction: int | None
    guild: int
    channel: int
    parent: int | None = None
    """The channel that a thread belongs to."""
    manages_server: bool = False

    @property
    def member(self) -> Member:
        return Member(self.id, self.name)

    def read(self) -> AbstractAsyncContextManager[Session]:
        return self.database.read()

    def write(self) -> AbstractAsyncContextManager[Session]:
        return self.database.write(self.interaction)
