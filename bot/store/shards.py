"""Which servers are this process's."""

from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import Column, Select, Update, exists

from bot.store.tables import battles, campaigns

Statement = TypeVar("Statement", bound=Select[*tuple[object, ...]] | Update)

_BATTLES = battles.alias("sharded")


@dataclass(frozen=True)
class Shards:
    ids: tuple[int, ...] = (0,)
    """In rising order."""
    count: int = 1

    def only(self, statement: Statement, battle: Column[int]) -> Statement:
        """Narrows a statement to rows whose battle is in one of these shards' servers, by Discord's formula."""
        if len(self.ids) == self.count:
            return statement
        shard = campaigns.c.guild_id // 2**22 % self.count
        ours = exists().where(_BATTLES.c.id == battle, campaigns.c.id == _BATTLES.c.campaign_id, shard.in_(self.ids))
        return statement.where(ours)  # type: ignore[return-value]


EVERY_SERVER = Shards()
