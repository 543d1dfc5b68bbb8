"""Autocomplete for battles. It offers only what the caller could use now, and only from what they may see."""

from collections.abc import Iterable, Sequence
from itertools import chain

from bot.commands.answering import Interaction, caller
from bot.commands.autocomplete import Suggester, filled_in, matching, suggests
from bot.render.help import TOPICS
from bot.services import designs, watching
from rules.battle import offers
from rules.battle.board import Phase
from rules.battle.parts import Choice
from rules.battle.view import AnyView
from rules.library.stock import stock_scenarios
from rules.lobby import Lobby
from rules.names import key


async def _battle(interaction: Interaction) -> AnyView:
    return await watching.look(caller(interaction))


def _orders(phases: Sequence[Phase]) -> Suggester:
    @suggests
    async def suggest(interaction: Interaction, typed: str) -> Iterable[Choice]:
        view, ship = await _battle(interaction), filled_in(interaction, "ship")
        standing = bool(interaction.namespace.standing)
        as_typed = offers.as_typed(view, ship, typed, standing)
        earlier, _, last = typed.rpartition(";")
        following = offers.orders(offers.supposing(view, ship, earlier, standing), ship, phases)
        others = offers.after(view, ship, earlier, matching(last, following), standing)
        return chain(as_typed, (choice for choice in others if not as_typed or choice.text != as_typed[0].text))

    return suggest


move_order = _orders([Phase.MOVE])
any_order = _orders(list(Phase))


def _own_ships(phases: Sequence[Phase]) -> Suggester:
    @suggests
    async def suggest(interaction: Interaction, typed: str) -> Iterable[Choice]:
        view = await _battle(interaction)
        ships = offers.ships(view, phases)
        return offers.lists(view, typed, lambda last: matching(last, ships)) or matching(typed, ships)

    return suggest


ship_to_move = _own_ships([Phase.MOVE])
ship_to_fire = _own_ships([Phase.FIRE])
own_ship = _own_ships([])


@suggests
async def target(interaction: Interaction, typed: str) -> Iterable[Choice]:
    return matching(typed, offers.targets(await _battle(interaction), filled_in(interaction, "ship")))


@suggests
async def weapon(interaction: Interaction, typed: str) -> Iterable[Choice]:
    return matching(typed, offers.weapons(await _battle(interaction), filled_in(interaction, "ship")))


@suggests
async def any_ship(interaction: Interaction, typed: str) -> Iterable[Choice]:
    ships = (await _battle(interaction)).sight.ships.values()
    return matching(typed, [Choice(ship.code, ship.name) for ship in ships])


@suggests
async def side(interaction: Interaction, typed: str) -> Iterable[Choice]:
    lobby = await watching.here(caller(interaction))
    if not isinstance(lobby, Lobby):
        return []
    teams = {each: ", ".join(player.name for player in lobby.team(each)) for each in lobby.sides_with_room()}
    return matching(typed, [Choice(each, f"with {team}" if team else "open") for each, team in teams.items()])


@suggests
async def scenario(interaction: Interaction, typed: str) -> Iterable[Choice]:
    system = key(filled_in(interaction, "system"))
    return matching(
        typed, [Choice(each.id, each.about) for each in stock_scenarios() if system in ("", each.system.id)]
    )


@suggests
async def topic(interaction: Interaction, typed: str) -> Iterable[Choice]:
    return matching(typed, [Choice(name) for name in TOPICS])


@suggests
async def figure(interaction: Interaction, typed: str) -> Iterable[Choice]:
    view = await _battle(interaction)
    figures = view.system.corrections.values(view.sight, view.ship(filled_in(interaction, "ship")).code)
    return matching(typed, [Choice(name, f"now {value}") for name, value in figures.items()])


@suggests
async def design(interaction: Interaction, typed: str) -> Iterable[Choice]:
    blueprints = await designs.available(caller(interaction), (await _battle(interaction)).system.id)
    return matching(typed, [Choice(each.design.name) for each in blueprints])


@suggests
async def player(interaction: Interaction, typed: str) -> Iterable[Choice]:
    players = (await _battle(interaction)).players.values()
    return matching(typed, [Choice(each.id, f"{each.name}, side {each.side}") for each in players])


@suggests
async def fighting_side(interaction: Interaction, typed: str) -> Iterable[Choice]:
    return matching(typed, _sides(await _battle(interaction)))


@suggests
async def result(interaction: Interaction, typed: str) -> Iterable[Choice]:
    return matching(
        typed, [*_sides(await _battle(interaction)), Choice("draw"), Choice("called off", "it counts for nobody")]
    )


def _sides(view: AnyView) -> list[Choice]:
    sides = sorted({each.side for each in view.players.values()})
    return [Choice(side, ", ".join(each.name for each in view.players.values() if each.side == side)) for side in sides]
