"""Runs each channel's jobs and sends its outbox, in order. One stuck channel holds up no other."""

import asyncio
import logging
from contextlib import suppress
from http import HTTPStatus

import aiohttp
import discord
from discord.ext import tasks

from bot.commands.sending import as_edit, sendable
from bot.render import ending, lobby, reports, status
from bot.render.message import Message
from bot.services import jobs, posts
from bot.services.posts import Delivery, EndingNews, LobbyNews, ReplayNews, ReportNews
from bot.services.progress import Announcement
from bot.store.database import Database
from rules.battle.view import Seen

log = logging.getLogger(__name__)

SWEEP_SECONDS = 30
LONGEST_BACKOFF = 3600

_SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
# Sending these again could never succeed: the channel is gone, or Discord will not take the message.
_HOPELESS = (HTTPStatus.BAD_REQUEST, HTTPStatus.NOT_FOUND, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


class Courier:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database
        self._working: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._backoff: dict[int, tuple[int, int]] = {}
        """For each channel that is failing: the seconds last waited, and when to try again."""
        self.is_connected = False
        database.wake = self.wake

    async def reconnected(self) -> None:
        if not self.is_connected:
            await jobs.note_uptime(self._database, after_absence=True)
            self.is_connected = True

    def wake(self, channel: int) -> None:
        self._woken.add(channel)
        if channel not in self._working:
            self._working[channel] = asyncio.create_task(self._work(channel))

    @tasks.loop(seconds=SWEEP_SECONDS)
    async def sweep(self) -> None:
        """Picks up whatever has come due, or was left undone by a restart or a failure."""
        if not self.is_connected:
            return
        try:
            await jobs.note_uptime(self._database, after_absence=False)
            await self._database.forget_interactions()
            for channel in await posts.channels_with_work(self._database):
                if self._backoff.get(channel, (0, 0))[1] <= self._database.now():
                    self.wake(channel)
        except Exception:  # An error that escaped would stop the loop for good.
            log.exception("The sweep failed")

    async def stop(self) -> None:
        self.sweep.cancel()
        if self._working:
            await asyncio.wait(self._working.values(), timeout=5)

    async def _work(self, channel: int) -> None:
        try:
            while channel in self._woken:
                self._woken.discard(channel)
                # Jobs go first, so that a report is posted with the autopilot already ready.
                ran_job = self.is_connected and await jobs.run_next(self._database, channel)
                if ran_job:
                    self._woken.add(channel)
                elif delivery := await posts.next_delivery(self._database, channel):
                    await self._deliver(channel, delivery)
                    if not delivery.is_last:
                        self._woken.add(channel)
            self._backoff.pop(channel, None)
        except Exception as error:
            waited = min(2 * self._backoff.get(channel, (SWEEP_SECONDS // 4, 0))[0], LONGEST_BACKOFF)
            self._backoff[channel] = waited, self._database.now() + waited
            if isinstance(error, _SEND_FAILURES):
                log.warning("Could not post in channel %s, and will try again: %s", channel, error)
            else:
                log.exception("Work in channel %s failed, and will be tried again", channel)
        finally:
            del self._working[channel]

    async def _deliver(self, channel_id: int, delivery: Delivery) -> None:
        channel = self._client.get_partial_messageable(channel_id)
        earlier = channel.get_partial_message(delivery.message) if delivery.message else None
        try:
            posted = await self._send(channel, earlier, delivery)
        except discord.HTTPException as error:
            if error.status not in _HOPELESS:
                raise
            log.warning("Dropped a post for channel %s: %s", channel_id, error)
            posted = None
        await posts.delivered(self._database, delivery, posted)
        if earlier and posted:
            # Only tidying: its buttons would be refused as stale anyway.
            with suppress(*_SEND_FAILURES):
                await earlier.edit(content=None, view=None)

    async def _send(
        self, channel: discord.PartialMessageable, earlier: discord.PartialMessage | None, delivery: Delivery
    ) -> int | None:
        """Returns the id of a new message that takes over from the earlier one."""

        async def post(message: Message) -> int:
            return (await channel.send(**sendable(message), nonce=str(delivery.rows[0]))).id

        match delivery.news:
            case LobbyNews(state, is_open):
                message = lobby.lobby(state, delivery.battle) if is_open else lobby.closed_lobby(state)
                if earlier:
                    with suppress(discord.NotFound):
                        await earlier.edit(**as_edit(message))
                        return None
                return await post(message) if is_open else None
            case ReportNews(seen, report, is_current):
                return await post(await asyncio.to_thread(reports.report, seen, report, is_current))
            case Seen() as seen if earlier:
                await earlier.edit(content=status.roll_call(seen), allowed_mentions=discord.AllowedMentions.none())
            case Announcement() as told:
                proposal = (delivery.battle, told.proposal) if told.proposal else None
                await post(reports.announcement(told.text, told.pings, told.due_at, proposal))
            case ReplayNews() as news:
                await post(await asyncio.to_thread(lambda: ending.replay(news.frames())))
            case EndingNews(view, aftermath, export):
                await post(await asyncio.to_thread(ending.ending, view, aftermath, export, delivery.battle))
        return None
