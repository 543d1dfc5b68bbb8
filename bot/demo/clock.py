"""The demo's time: the wall clock, plus whatever has been skipped."""

from datetime import UTC, datetime, timedelta

import simcord

from bot.courier import SWEEP_SECONDS
from bot.store import queues, uptime
from bot.store.database import Database


class Clock:
    def __init__(self, database: Database) -> None:
        """Becomes that database's clock, and so the bot's."""
        self._database = database
        self._skipped = timedelta()
        database.clock = lambda: datetime.now(UTC) + self._skipped
        self._swept_at = self.now()

    def now(self) -> int:
        return self._database.now()

    async def is_sweep_due(self) -> bool:
        return await self._next_job(or_else=self._swept_at + SWEEP_SECONDS) <= self.now()

    async def sweep(self, env: simcord.Env) -> None:
        """Has the courier run whatever is due. It sleeps by simcord's clock, which moves only here."""
        self._swept_at = self.now()
        await env.advance_time(SWEEP_SECONDS)

    async def jump_towards(self, moment: int) -> None:
        """As far as the next job, if that is sooner."""
        self._skipped += timedelta(seconds=max(await self._next_job(or_else=moment) - self.now(), 0))
        async with self._database.write() as session:
            await uptime.note_up(session)  # The bot would take the gap for downtime, and put every deadline off.

    async def _next_job(self, or_else: int) -> int:
        async with self._database.read() as session:
            first = await queues.first_due_after(session, self._swept_at)
        return min(first or or_else, or_else)
