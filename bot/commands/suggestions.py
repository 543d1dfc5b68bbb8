"""Autocomplete. It offers only what the caller could use now, and only from what they may see."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from functools import wraps
from itertools import islice
from typing import Any

from discord import app_commands
from rapidfuzz import fuzz, process

from bot.commands.answering import Interaction, caller
from bot.render.help import TOPICS
from bot.render.text import CHOICE, CHOICES, clip, size
from bot.services import designs, fleets, watching
from rules.battle import offers
from rules.battle.board import Phase
from rules.battle.system import Choice
from rules.battle.view import AnyView
from rules.library.stock import stock_scenarios
from rules.lobby import Lobby
from rules.names import key
from rules.refusal import Refusal
from rules.systems import SYSTEMS

_DIVIDER = " — "

Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def value_of(typed: str) -> str:
    """A suggestion's value. Discord sends its whole label instead when a finished command is edited."""
    return typed.partition(_DIVIDER)[0]


def _suggests(offer: Callable[[Interaction, str], Awaitable[Iterable[Choice]]]) -> Suggester:
    @wraps(offer)
    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            offered = await offer(interaction, value_of(typed))
        except Refusal:
            return []
        fitting = (choice for choice in offered if size(choice.text) <= CHOICE)
        return [
            app_commands.Choice(name=clip(_label(each), CHOICE), value=each.text) for each in islice(fitting, CHOICES)
        ]

    return suggest


def _label(choice: Choice) -> str:
    return f"{choice.text}{_DIVIDER}{choice.note}" if choice.note else choice.text


def _matching(typed: str, choices: Sequence[Choice]) -> list[Choice]:
    """Those that start with what was typed, then those that hold it, or else those that nearly do."""
    if not (wanted := key(typed)):
        return list(choices)
    labels = [key(_label(choice)) for choice in choices]
    holding = sorted(
        (n for n, label in enumerate(labels) if wanted in label), key=lambda n: not labels[n].startswith(wanted)
    )
    near = holding or [n for _, _, n in process.extract(wanted, labels, scorer=fuzz.partial_ratio, score_cutoff=75)]
    return [choices[n] for n in near]


def _option(interaction: Interaction, name: str) -> str:
    return value_of(str(getattr(interaction.namespace, name) or ""))


async def _battle(interaction: Interaction) -> AnyView:
    return await watching.look(caller(interaction))


def _orders(phases: Sequence[Phase]) -> Suggester:
    @_suggests
    async def suggest(interaction: Interaction, typed: str) -> Iterable[Choice]:
        view, ship = await _battle(interaction), _option(interaction, "ship")
        as_typed = offers.as_typed(view, ship, typed, standing=bool(interaction.namespace.standing))
        others = _matching(typed, offers.orders(view, ship, phases))
        return [*as_typed, *(choice for choice in others if not as_typed or choice.text != as_typed[0].text)]

    return suggest


move_order = _orders([Phase.MOVE])
any_order = _orders(list(Phase))


def _own_ships(phases: Sequence[Phase]) -> Suggester:
    @_suggests
    async def suggest(interaction: Interaction, typed: str) -> Iterable[Choice]:
        return _matching(typed, offers.ships(await _battle(interaction), phases))

    return suggest


ship_to_move = _own_ships([Phase.MOVE])
ship_to_fire = _own_ships([Phase.FIRE])
own_ship = _own_ships([])


@_suggests
async def target(interaction: Interaction, typed: str) -> Iterable[Choice]:
    return _matching(typed, offers.targets(await _battle(interaction), _option(interaction, "ship")))


@_suggests
async def weapon(interaction: Interaction, typed: str) -> Iterable[Choice]:
    return _matching(typed, offers.weapons(await _battle(interaction), _option(interaction, "ship")))


@_suggests
async def any_ship(interaction: Interaction, typed: str) -> Iterable[Choice]:
    ships = (await _battle(interaction)).sight.ships.values()
    return _matching(typed, [Choice(ship.code, ship.name) for ship in ships])


@_suggests
async def side(interaction: Interaction, typed: str) -> Iterable[Choice]:
    lobby = await watching.here(caller(interaction))
    if not isinstance(lobby, Lobby):
        return []
    teams = {each: ", ".join(player.name for player in lobby.team(each)) for each in lobby.sides_with_room()}
    return _matching(typed, [Choice(each, f"with {team}" if team else "open") for each, team in teams.items()])


@_suggests
async def scenario(interaction: Interaction, typed: str) -> Iterable[Choice]:
    system = key(_option(interaction, "system"))
    return _matching(
        typed, [Choice(each.id, each.about) for each in stock_scenarios() if system in ("", each.system.id)]
    )


@_suggests
async def system(interaction: Interaction, typed: str) -> Iterable[Choice]:
    return _matching(typed, [Choice(each.id, each.name) for each in SYSTEMS.values()])


@_suggests
async def design(interaction: Interaction, typed: str) -> Iterable[Choice]:
    blueprints = await designs.available(caller(interaction), _option(interaction, "system"))
    return _matching(typed, [Choice(each.id, each.system.outline(each.design)) for each in blueprints])


@_suggests
async def rank(interaction: Interaction, typed: str) -> Iterable[Choice]:
    system = _option(interaction, "system") or _option(interaction, "design").partition("/")[0]
    return _matching(typed, [Choice(name) for name in await fleets.starting_ranks(caller(interaction), key(system))])


@_suggests
async def fleet_ship(interaction: Interaction, typed: str) -> Iterable[Choice]:
    return _matching(typed, [Choice(name) for name in await fleets.ship_names(caller(interaction))])


@_suggests
async def topic(interaction: Interaction, typed: str) -> Iterable[Choice]:
    return _matching(typed, [Choice(name) for name in TOPICS])
