"""Buttons and menus. Each carries all that it needs in its id, so it still works after a restart."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Self

from discord import ui

from bot.commands import battle, campaign_controls, panel, readiness, reference
from bot.commands.answering import Interaction, answer, caller
from bot.commands.orders import draw_map
from bot.commands.reach import require_posting
from bot.commands.sending import BUTTON, FORM, MENU
from bot.render import lobby
from bot.render.message import Action, Message
from bot.services import consent, lobbies
from bot.services.mending import despite_damage
from rules.lobby import Lobby, Terms


class Control(ui.DynamicItem[ui.Item[Any]], template=rf"(?:{BUTTON}|{MENU}):.+"):
    @classmethod
    async def from_custom_id(cls, interaction: Any, item: ui.Item[Any], match: re.Match[str], /) -> Self:
        return cls(item)

    async def callback(self, interaction: Any) -> None:
        _, *route = self.custom_id.split(":")
        if isinstance(self.item, ui.Select):
            offered = [option.value for option in self.item.options]
            await _answer(interaction, lambda: _chosen(interaction, route, offered, interaction.data["values"]))
        else:
            await _answer(interaction, lambda: _pressed(interaction, route))


async def submitted(interaction: Any) -> None:
    """A form is answered by its id, as a button is, so one that was open during a restart still works."""
    kind, *route = interaction.data["custom_id"].split(":")
    if kind == FORM:
        text = interaction.data["components"][0]["component"]["value"]
        await _answer(interaction, lambda: _chosen(interaction, route, (), [text]))


async def _answer(interaction: Interaction, work: Callable[[], Awaitable[Message]]) -> None:
    await answer(interaction, despite_damage(interaction.client.database, work))


async def _pressed(interaction: Interaction, route: Sequence[str]) -> Message:
    if route[0] == Action.AGAIN and interaction.message:
        return await reference.roll_again(interaction, route[1], route[2])
    player = caller(interaction)
    match route:
        case [Action.START, terms, page]:
            return lobby.scenario_menu(Terms.unpacked(terms), int(page))
        case [Action.THREAD, wanted, terms]:
            return await battle.open_lobby_in_thread(interaction, _lobby_for(wanted, terms))
        case [Action.JOIN, id]:
            return lobby.joined(await lobbies.join(player, battle=int(id)), player.id)
        case [Action.LEAVE, id]:
            return lobby.left(await lobbies.leave(player, int(id)))
        case [Action.SHIPS, id, page]:
            return lobby.ship_menu(int(id), await lobbies.ships_to_choose(player, int(id)), int(page))
        case [Action.BEGIN | Action.BOT as action, id]:
            await require_posting(interaction)
            return lobby.begun(await lobbies.begin(player, int(id), against_bot=action == Action.BOT))
        case [Action.CONSENT, id, number, "withdraw"]:
            return Message(await consent.withdraw(player, int(id), int(number)))
        case [Action.CONSENT, id, number, answered]:
            return Message(await consent.answer(player, int(id), int(number), answered == "yes"))
        case [Action.MAP]:
            return await draw_map(interaction)
    return (
        await readiness.pressed(interaction, route)
        or await panel.used(interaction, route, ())
        or await campaign_controls.pressed(interaction, route)
    )


async def _chosen(
    interaction: Interaction, route: Sequence[str], offered: Sequence[str], values: Sequence[str]
) -> Message:
    player = caller(interaction)
    match route:
        case [Action.START, terms, _]:
            return await battle.open_lobby(interaction, _lobby_for(values[0], terms))
        case [Action.RULES, id]:
            return lobby.rules_chosen(await lobbies.choose_rules(player, int(id), values))
        case [Action.SHIPS, id, page]:
            choice = await lobbies.choose_ships(player, int(id), {*map(int, offered)}, {*map(int, values)})
            return lobby.ship_menu(int(id), choice, int(page))
    return await panel.used(interaction, route, values) or await campaign_controls.chosen(
        interaction, route, offered, values
    )


def _lobby_for(wanted: str, terms: str) -> Lobby:
    """`wanted` is a scenario's id, or a system's for a battle of players' own ships."""
    system, _, scenario = wanted.partition("/")
    return lobbies.new_lobby(scenario, system, Terms.unpacked(terms))
