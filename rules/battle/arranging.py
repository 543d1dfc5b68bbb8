"""What a player settles about their fleet, apart from its orders. None of it moves the battle on."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.battle.board import Phase
from rules.battle.engine import Progress
from rules.battle.record import Grouped, Positioned
from rules.battle.squadrons import regrouped, squadron_name
from rules.battle.state import Battle
from rules.battle.view import AnyView
from rules.battle.zones import Position
from rules.names import key
from rules.refusal import Refusal, quoted


def group(view: AnyView, battle: Battle[Any], name: str, codes: Sequence[str]) -> Progress:
    """Makes these ships the player's squadron of that name or, with no name, takes them out of any."""
    assert view.player, "only a player has a seat"
    name = name and (view.squadron_called(name) or _new_name(view, name))
    for code in codes:
        if code not in view.own_ships():
            raise Refusal(f"{code} is not yours to command.")
    ships = [view.sight.ships[code] for code in codes if code in view.to_group]
    if codes and not ships:
        raise Refusal(_why_not_grouped(view, codes[0]))
    leaving = [view.sight.ships[code].entry for code in view.squadrons.get(name, ()) if code in view.to_group]
    names = regrouped(regrouped(view.squadron_names, "", leaving), name, [ship.entry for ship in ships])
    action = Grouped(player=view.player, name=name, ships=tuple(ship.code for ship in ships))
    return Progress(action, (), battle.but(squadrons={**battle.squadrons, view.players[view.player].side: names}))


def place(view: AnyView, battle: Battle[Any], positions: Mapping[str, Position | None]) -> Progress:
    """Notes where the ships are to start. Until the first step, only their own side's view has them there."""
    assert view.player, "only a player has a seat"
    for code in positions:
        if code not in view.to_deploy:
            raise Refusal(f"{code} is not yours to place.")
    view.system.deployment.check_positions(view, {code: each for code, each in positions.items() if each})
    chosen = {code: each for code, each in {**battle.positions, **positions}.items() if each}
    return Progress(Positioned(player=view.player, positions=positions), (), battle.but(positions=chosen))


def _why_not_grouped(view: AnyView, code: str) -> str:
    if view.sight.ships[code].entry is None:
        return f"{code} came out of a hangar, and only ships form squadrons."
    return f"{view.players[view.officer(code, Phase.MOVE)].name} steers {code}, and chooses its squadron."


def _new_name(view: AnyView, typed: str) -> str:
    name = squadron_name(typed, view.system.language)
    if code := view.codes_by_name.get(key(name)):
        raise Refusal(f"{quoted(name)} is the name of {code}. Choose another name, such as Wolf.")
    return name
