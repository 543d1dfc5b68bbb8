"""What a player does in a war's turn: looks, gives orders, and says Ready."""

import asyncio
from collections.abc import Callable, Sequence

from bot.services import war_progress
from bot.services.access import CampaignContext, changing, reading
from bot.services.caller import Caller
from bot.services.seats import Pressed, Stale
from bot.store import wars
from bot.store.wars import WarRow
from bot.war_status import WarStatus
from rules.refusal import Refusal
from rules.war import autopilot, orders
from rules.war.orders import Order
from rules.war.state import Letter, War
from rules.war.view import FactionView, PublicView, faction_view, public_view


async def look(caller: Caller, id: int | None = None) -> WarStatus:
    """The campaign's open war or else its latest, as the caller may know it."""
    async with reading(caller) as context:
        session, campaign = context.session, context.campaign.id
        if id:
            row = await wars.by_id(session, id)
        else:
            row = await wars.open_in(session, campaign) or await wars.latest(session, campaign)
        if not (row and row.campaign_id == campaign):
            raise Refusal("There is no war here. /war start opens one.")
        return await war_progress.status_of(session, row, caller.id)


async def public(caller: Caller) -> PublicView | None:
    """What everyone knows of the campaign's open or latest war, if it has had one."""
    async with reading(caller) as context:
        session, campaign = context.session, context.campaign.id
        row = await wars.open_in(session, campaign) or await wars.latest(session, campaign)
        return public_view(row.war) if row else None


async def give(caller: Caller, pressed: Pressed, choose: Callable[[FactionView], Sequence[Order]]) -> WarStatus:
    """`choose` is handed the view as it is in the transaction, so that it can tell a second tap from the first."""
    async with changing(caller) as context:
        row, faction = await seated(context, pressed)
        roster = await war_progress.roster_of(context.session, row)
        given = choose(faction_view(row.war, roster, faction))
        return await _played(context, row, orders.give(row.war, roster, faction, *given))


async def suggest(caller: Caller, pressed: Pressed) -> WarStatus:
    """It is planned outside the transaction, and planned again if a team-mate gives an order meanwhile."""
    while True:
        async with reading(caller) as context:
            read, faction = await seated(context, pressed)
            roster = await war_progress.roster_of(context.session, read)
        planned = await asyncio.to_thread(autopilot.suggest, read.war, roster, faction)
        try:
            async with changing(caller) as context:
                row, _ = await seated(context, (read.id, read.war.wait))
                if row.war != read.war:
                    raise _Overtaken
                return await _played(context, row, planned)
        except _Overtaken:
            continue


async def set_ready(caller: Caller, pressed: Pressed, is_ready: bool = True) -> WarStatus:
    async with changing(caller) as context:
        row, faction = await seated(context, pressed)
        war = orders.set_ready(row.war, faction, is_ready)
        if row.pacing.paused and is_ready:
            raise Refusal("The war is paused. Your orders are kept, and /war resume carries on.")
        return await _played(context, row, war)


async def seated(context: CampaignContext, pressed: Pressed = None) -> tuple[WarRow, Letter]:
    row = await war_progress.running(context, pressed[0] if pressed else None)
    if not (faction := row.war.faction_of(context.caller.id)):
        raise Refusal("You are not in this war. /war join takes a faction.")
    if pressed and pressed[1] != row.war.wait:
        raise Stale("That is from earlier in the war. /war orders is up to date.")
    return row, faction.letter


class _Overtaken(Exception):
    """Rolls the transaction back, so that the interaction does not count as handled."""


async def _played(context: CampaignContext, row: WarRow, war: War) -> WarStatus:
    player = context.caller.id
    pacing = row.pacing.acted(player, war.wait).played(player, war.turn, 0, war.wait)
    saved = await war_progress.save(context.session, row, war, pacing)
    return await war_progress.status_of(context.session, saved, player)
