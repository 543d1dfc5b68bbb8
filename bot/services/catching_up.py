"""What a player has missed since they last gave orders."""

import asyncio
from collections.abc import Mapping, Sequence

from bot.services.caller import Caller
from bot.services.progress import Loaded
from bot.store import logs, snapshots
from bot.store.logs import StoredReport
from bot.store.snapshots import StoredStop
from rules.battle.events import Event
from rules.battle.view import AnyView, view_of
from rules.tabletop.catch_up import CatchUp
from rules.tabletop.digest import digest

MOST_REPORTS = 120
"""How far back it looks: a whole battle at swift pace, and some rounds of one at table pace."""


async def missed(caller: Caller, loaded: Loaded) -> CatchUp | None:
    """Nothing for an onlooker, or for a player who has given orders since the battle last moved."""
    ordered_at, now = loaded.pacing.gave_orders_at.get(caller.id), loaded.battle.origin
    if caller.id not in loaded.battle.players or now == (ordered_at or 0):
        return None
    async with caller.read() as session:
        stored = await logs.latest_reports(session, loaded.row, after=ordered_at or 0, most=MOST_REPORTS)
    start, events = await asyncio.to_thread(_trace_back, stored, now)
    if start == now:
        return None
    async with caller.read() as session:
        stop = await snapshots.stop(session, loaded.row, start)
    return await asyncio.to_thread(_catch_up, stop, loaded.view(caller.id), events, start == ordered_at)


def _trace_back(stored: Mapping[int, StoredReport], stop: int) -> tuple[int, list[Event]]:
    """The earliest stop that these reports lead from, and the events since. What was undone is not on the way."""
    events: list[Event] = []
    while stop in stored and (report := stored[stop].report()) and report.follows is not None:
        events[:0] = report.events
        stop = report.follows
    return stop, events


def _catch_up(start: StoredStop, now: AnyView, events: Sequence[Event], starts_at_orders: bool) -> CatchUp | None:
    then = start.battle()
    if then is None:  # Only a battle's latest snapshot is ever mended.
        return None
    # The reader may have taken over since, so it is their side's view that counts.
    ally = next((id for id, player in then.players.items() if player.side == now.viewer), None)
    before = view_of(now.system, then, ally)
    return CatchUp(before.round, starts_at_orders, digest(before, now, events))
