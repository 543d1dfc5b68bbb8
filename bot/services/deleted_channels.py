"""A battle whose channel cannot be posted in, or is gone."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services import progress
from bot.store import battles, campaigns, queues
from bot.store.database import Database
from rules.battle import rulings
from rules.battle.board import Result
from rules.battle.record import Called

_DELETED = Called(by="Quarterdeck", result=Result(winner=None, reason="Its channel was deleted.", called_off=True))


@dataclass(frozen=True)
class Lost:
    title: str
    to_tell: Sequence[str]
    """The campaign's GMs, or else the battle's players."""


async def game_masters(database: Database, channel: int) -> Sequence[str]:
    """Of the campaign whose posts are waiting there."""
    async with database.read() as session:
        posts = await queues.posts(session, channel)
        row = await battles.by_id(session, posts[0].battle_id) if posts else None
        return (await campaigns.by_id(session, row.campaign_id)).game_masters if row else ()


async def call_off(database: Database, channel: int) -> Lost | None:
    """Nobody can give a command in a deleted channel, so its battle would otherwise hold its ships for ever."""
    lost = None
    async with database.write() as session:
        row = await battles.open_in(session, channel)
        if row and row.channel_id != channel:  # It was only a side's private thread.
            return None
        if row and row.has_begun:
            loaded = progress.load(row)
            await progress.save(session, row, [rulings.apply(loaded.system, loaded.battle, _DELETED)], loaded.pacing)
            campaign = await campaigns.by_id(session, row.campaign_id)
            lost = Lost(loaded.battle.title, campaign.game_masters or loaded.battle.people)
        elif row:
            await battles.change(session, row, open_in=None)
        await queues.remove_posts(session, [post.id for post in await queues.posts(session, channel)])
    return lost
