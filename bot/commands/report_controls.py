"""A report's Dice, Ships and Briefing. Anyone who can read the channel may press them, and is answered in private."""

import asyncio

from bot.commands.answering import Interaction, caller
from bot.commands.inputs import picked
from bot.render import log, mission_brief, ships
from bot.render.message import Message
from bot.services import watching


async def dice(interaction: Interaction, battle: int, wait: int, page: int) -> Message:
    told, is_undone = await watching.report(caller(interaction), battle, wait)
    return await asyncio.to_thread(log.dice, battle, told, is_undone, page)


async def roster(interaction: Interaction, battle: int, page: int) -> Message:
    view = await watching.look_at(caller(interaction), battle)
    interaction.client.glances.note(view)
    return await asyncio.to_thread(ships.roster, view, battle, page)


async def briefing(interaction: Interaction, battle: int) -> Message:
    view = await watching.look_at(caller(interaction), battle)
    return await asyncio.to_thread(mission_brief.briefing, view)


async def sheet(interaction: Interaction, battle: int, page: int) -> Message:
    view = await watching.look_at(caller(interaction), battle)
    return await asyncio.to_thread(ships.sheet, view, battle, page, picked(interaction)[0])
