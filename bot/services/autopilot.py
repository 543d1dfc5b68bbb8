"""The autopilot's turns. Each is a job row, so a restart cannot lose one."""

import asyncio
from random import Random

from bot.services import progress
from bot.store import battles, queues
from bot.store.database import Database
from rules.battle import pilots
from rules.battle.view import view_of


async def take_next_turn(database: Database, channel: int) -> bool:
    """Runs the channel's oldest job, and says whether there was one."""
    async with database.read() as session:
        if not (job := await queues.next_job(session, channel)):
            return False
        row = await battles.by_id(session, job.battle_id)
    if row is None:  # Its campaign was deleted a moment ago, and the job with it.
        return True
    view = view_of(*progress.load(row), job.player_id)
    pilot = view.players[job.player_id].pilot
    assert pilot
    lines = await asyncio.to_thread(pilots.plan, view, pilot, Random()) if view.wait == job.wait else {}

    async with database.write() as session:
        await queues.remove_job(session, job.id)
        # People may have acted while it planned. If that moved the battle on, the new stop has its own job.
        if not (row := await battles.by_id(session, job.battle_id)):
            return True
        system, battle = progress.load(row)
        if battle.wait == job.wait and job.player_id in battle.waiting:
            await progress.save(session, row, pilots.take_turn(system, battle, job.player_id, lines))
    return True
