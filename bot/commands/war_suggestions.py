"""Autocomplete for a war's factions and worlds, which everyone may know."""

from collections.abc import Iterable

from bot.commands.answering import Interaction, caller
from bot.commands.autocomplete import filled_in, matching, suggests
from bot.services import wars
from rules.battle.parts import Choice
from rules.war.corrections import NOBODY


@suggests
async def faction(interaction: Interaction, typed: str) -> Iterable[Choice]:
    names = [each.name for each in (await wars.look(caller(interaction))).view.factions.values()]
    return matching(typed, [Choice(name) for name in (names if filled_in(interaction, "to") else [*names, NOBODY])])


@suggests
async def world(interaction: Interaction, typed: str) -> Iterable[Choice]:
    worlds = (await wars.look(caller(interaction))).view.map.worlds
    return matching(typed, [Choice(name) for name in sorted(each.name for each in worlds)])
