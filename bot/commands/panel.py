"""The controls of the private order panel."""

import asyncio
from dataclasses import replace

from bot.commands.answering import Interaction, caller
from bot.commands.inputs import picked, typed_in
from bot.render import blocks, orders
from bot.render import panel as render
from bot.render.message import Message
from bot.render.panel import Place
from bot.services import play
from bot.store.failures import Damaged
from rules.battle.blocks import Reading, Shown
from rules.battle.board import Phase
from rules.battle.orders import LONGEST_SPELLING, Receipt
from rules.battle.view import Played
from rules.refusal import Refusal


async def show(interaction: Interaction, place: Place | None = None) -> Message:
    seen = await play.panel(caller(interaction))
    interaction.client.glances.note(seen.view)
    return await asyncio.to_thread(render.panel, seen, place or Place())


async def pick_ship(interaction: Interaction, battle: int, wait: int, ship: str) -> Message:
    (value,) = picked(interaction)
    page = render.page_asked(value)
    return await show(interaction, Place(value) if page is None else Place(ship, "ship", page))


async def pick_order(interaction: Interaction, battle: int, wait: int, ship: str, phase: Phase) -> Message:
    (value,) = picked(interaction)
    page = render.page_asked(value)
    if page is not None:
        return await show(interaction, Place(ship, phase, page))
    return await _after(interaction, *await play.order(caller(interaction), ship, value, pressed=(battle, wait)))


async def suggest(interaction: Interaction, battle: int, wait: int) -> Message:
    return await _after(interaction, *await play.take_suggestion(caller(interaction), (battle, wait)))


async def repeat(interaction: Interaction, battle: int, wait: int) -> Message:
    return await _after(interaction, *await play.repeat(caller(interaction), (battle, wait)))


async def open_form(interaction: Interaction) -> Message:
    to_mend = blocks.to_mend_in(interaction.message.embeds if interaction.message else ())
    return blocks.form(await play.panel(caller(interaction)), to_mend)


async def pasted(interaction: Interaction, battle: int, wait: int, ships: int = 0, checksum: int = 0) -> Message:
    player, block, pressed = caller(interaction), typed_in(interaction), (battle, wait)
    given, played = None, None
    try:
        reading = await play.read_block(player, block, Shown(ships, checksum), pressed)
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
