"""The controls of the private order panel."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.commands import team_threads
from bot.commands.answering import Interaction, caller
from bot.render import blocks, orders
from bot.render import panel as render
from bot.render.message import Action, Message
from bot.render.panel import MORE, Place
from bot.services import play
from bot.services.seats import Pressed
from bot.store.failures import Damaged
from rules.battle.blocks import Reading, Shown
from rules.battle.orders import LONGEST_SPELLING, Receipt
from rules.battle.view import Played
from rules.refusal import Refusal


async def show(interaction: Interaction, place: Place | None = None) -> Message:
    seen = await play.panel(caller(interaction))
    interaction.client.glances.note(seen.view)
    return await asyncio.to_thread(render.panel, seen, place or Place())


async def used(interaction: Interaction, route: Sequence[str], values: Sequence[str]) -> Message | None:
    player = caller(interaction)
    match route, values:
        case [Action.ORDERS], _:
            return await show(interaction)
        case [Action.PANEL, _, _, ship, menu], [value] if value.startswith(MORE):
            return await show(interaction, Place(ship, menu, int(value.removeprefix(MORE))))
        case [Action.PANEL, _, _, _, "ship"], [ship]:
            return await show(interaction, Place(ship))
        case [Action.PANEL, battle, wait, ship, _], [line]:
            return await _after(interaction, *await play.order(player, ship, line, pressed=(int(battle), int(wait))))
        case [Action.SUGGEST, battle, wait], _:
            return await _after(interaction, *await play.take_suggestion(player, (int(battle), int(wait))))
        case [Action.REPEAT, battle, wait], _:
            return await _after(interaction, *await play.repeat(player, (int(battle), int(wait))))
        case [Action.PASTE], _:
            to_mend = blocks.to_mend_in(interaction.message.embeds if interaction.message else ())
            return blocks.form(await play.panel(player), to_mend)
        case [Action.PASTE, battle, wait, *shown], [block]:
            return await _pasted(interaction, block, Shown(*map(int, shown)), (int(battle), int(wait)))
        case [Action.TEAM], _:
            return await team_threads.open_for_side(interaction)
    return None


async def _pasted(interaction: Interaction, block: str, shown: Shown, pressed: Pressed) -> Message:
    player, given, played = caller(interaction), None, None
    try:
        reading = await play.read_block(player, block, shown, pressed)
        if lines := reading.lines:
            given, played = await play.give(player, lambda view: lines, pressed, longest=LONGEST_SPELLING)
            if given.refused:  # The battle moved on between the reading and the giving.
                reading = replace(reading, to_mend=block)
    except Damaged:  # The block is read again once the battle has been mended.
        raise
    except Refusal as refusal:
        reading = Reading({}, {}, [str(refusal)], to_mend=block)
    try:
        return await asyncio.to_thread(render.panel, await play.panel(player), Place(), given, reading)
    except Refusal as refusal:
        return orders.receipt(given, played) if given and played else blocks.handed_back(str(refusal), block)


async def _after(interaction: Interaction, given: Receipt, played: Played) -> Message:
    try:
        return await asyncio.to_thread(render.panel, await play.panel(caller(interaction)), Place(), given)
    except Refusal:  # The orders were taken, and have ended the battle.
        return orders.receipt(given, played)
