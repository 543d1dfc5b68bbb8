"""Whom a channel's battle is waiting for, and until when."""

from dataclasses import dataclass

from bot.services import progress
from bot.store import battles
from bot.store.database import Database


@dataclass(frozen=True)
class Wait:
    people: tuple[str, ...] = ()
    due_at: int | None = None


async def wait_in(database: Database, channel: int) -> Wait:
    async with database.read() as session:
        row = await battles.open_in(session, channel)
    if not (row and row.state):
        return Wait()
    loaded = progress.load(row)
    # The public's view, so that a mark beside a name gives away nothing that the roll call hides.
    people = tuple(player for player in loaded.view().waiting if player in loaded.battle.people)
    return Wait() if loaded.pacing.paused else Wait(people, row.due_at)
