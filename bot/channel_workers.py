"""Work that is done in order within a channel, and side by side across channels."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

log = logging.getLogger(__name__)

FIRST_PAUSE = 15
LONGEST_PAUSE = 3600


class Setback(Exception):
    """A failure that is no bug, and so needs no traceback."""


class ChannelWorkers:
    def __init__(self, step: Callable[[int], Awaitable[bool]], now: Callable[[], int]) -> None:
        """`step` does one piece of a channel's work, and says whether there may be more."""
        self._step, self._now = step, now
        self._working: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._pauses: dict[int, int] = {}
        self._paused_until: dict[int, int] = {}

    def is_paused(self, channel: int) -> bool:
        """After a failure, and for twice as long after each further one."""
        return self._paused_until.get(channel, 0) > self._now()

    def unpause(self, channel: int) -> None:
        self._paused_until.pop(channel, None)

    def wake(self, channel: int) -> None:
        if not self.is_paused(channel):
            self._woken.add(channel)
            if channel not in self._working:
                self._working[channel] = asyncio.create_task(self._work(channel))

    async def finish(self, seconds: float) -> None:
        """Whatever is not done in that time is still in the database, for the next start."""
        if self._working:
            await asyncio.wait(self._working.values(), timeout=seconds)
        for task in self._working.values():
            task.cancel()

    async def _work(self, channel: int) -> None:
        try:
            while channel in self._woken:
                self._woken.discard(channel)
                if await self._step(channel):
                    self._woken.add(channel)
                self._pauses.pop(channel, None)
        except Exception as error:
            pause = min(2 * self._pauses.get(channel, 0) or FIRST_PAUSE, LONGEST_PAUSE)
            self._pauses[channel], self._paused_until[channel] = pause, self._now() + pause
            if isinstance(error, Setback):
                log.warning("Could not post in channel %s, and will try again: %s", channel, error)
            else:
                log.exception("Work in channel %s failed, and will be tried again", channel)
        finally:
            del self._working[channel]
