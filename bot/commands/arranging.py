"""The controls of the panel's pages for squadrons and deployment."""

import asyncio

from bot.commands.answering import Interaction, caller
from bot.commands.inputs import offered, picked, typed_in
from bot.commands.panel import catches_up
from bot.render import arranging as render
from bot.render.message import Message
from bot.render.panel_controls import page_asked
from bot.services import play
from rules.battle.selection import ALL
from rules.battle.squadrons import NO_SQUADRON
from rules.tabletop.arrangements import DEPLOY, SQUADRON, Arrangement


async def squadrons(interaction: Interaction, name: str) -> Message:
    return render.squadrons(await play.panel(caller(interaction)), name)


async def pick_squadron(interaction: Interaction, battle: int) -> Message:
    return await squadrons(interaction, picked(interaction)[0])


@catches_up
async def tick(interaction: Interaction, battle: int, wait: int, part: int, name: str) -> Message:
    """A large fleet has several menus, and each speaks only for its own ships."""
    seen = await play.panel(caller(interaction), (battle, wait))
    members, shown = seen.view.squadrons.get(name, ()), offered(interaction)
    ships = [code for code in seen.view.own_ships() if code in (picked(interaction) if code in shown else members)]
    if not ships:
        return await break_up(interaction, battle, wait, name)
    await play.arrange(caller(interaction), Arrangement(", ".join(ships), SQUADRON, name), (battle, wait))
    return await squadrons(interaction, name)


@catches_up
async def break_up(interaction: Interaction, battle: int, wait: int, name: str) -> Message:
    if name in (await play.panel(caller(interaction), (battle, wait))).view.squadrons:
        await play.arrange(caller(interaction), Arrangement(name, SQUADRON, NO_SQUADRON), (battle, wait))
    return await squadrons(interaction, "")


@catches_up
async def ask_for_name(interaction: Interaction, battle: int, wait: int, name: str) -> Message:
    await play.panel(caller(interaction), (battle, wait))
    return render.name_form(battle, wait, name)


@catches_up
async def rename(interaction: Interaction, battle: int, wait: int, name: str) -> Message:
    before = (await play.panel(caller(interaction), (battle, wait))).view.squadrons.get(name, ())
    _, played = await play.arrange(
        caller(interaction), Arrangement(name, SQUADRON, typed_in(interaction)), (battle, wait)
    )
    return await squadrons(interaction, played.after.squadron_of(before[0]))


@catches_up
async def open_deployment(interaction: Interaction, battle: int, wait: int) -> Message:
    return await _deployment(interaction, ALL)


async def pick_ships(interaction: Interaction, battle: int, ships: str) -> Message:
    (value,) = picked(interaction)
    page = page_asked(value)
    return await (_deployment(interaction, value) if page is None else _deployment(interaction, ships, page))


@catches_up
async def deploy(interaction: Interaction, battle: int, wait: int, slot: int, ships: str, words: str) -> Message:
    """A button carries the place that results, so a double tap counts once."""
    await play.arrange(caller(interaction), Arrangement(ships, DEPLOY, words), (battle, wait))
    return await _deployment(interaction, ships)


async def _deployment(interaction: Interaction, ships: str, page: int = 0) -> Message:
    return await asyncio.to_thread(render.deployment, await play.panel(caller(interaction)), ships, page)
