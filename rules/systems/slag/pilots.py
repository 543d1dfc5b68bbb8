"""The Slag! autopilots."""

from collections.abc import Iterable, Iterator
from random import Random

from rules.battle.board import Phase
from rules.battle.parts import Plan
from rules.battle.view import View
from rules.systems.slag.board import Sight
from rules.systems.slag.orders import read_line
from rules.systems.slag.pieces import Starship
from rules.systems.slag.tactics import Tactician
from rules.tabletop.orders import BEST, NEAREST


def charge(view: View[Sight], random: Random) -> Plan:
    def orders(ship: Starship) -> list[str]:
        if view.phase is Phase.MOVE:
            return ["thrust full", "ecm on", f"close {NEAREST}"]
        fire = f"fire {NEAREST} all"
        return [fire, f"board {BEST}"] if ship.loaded("BP") else [fire]

    return _in_time(view, ((ship, orders(ship)) for ship in _flying(view)))


def expert(view: View[Sight], random: Random) -> Plan:
    tactician = Tactician(view)
    plan = tactician.moves if view.phase is Phase.MOVE else tactician.attacks
    return _in_time(view, ((ship, list(plan(ship))) for ship in _flying(view)))


def _flying(view: View[Sight]) -> list[Starship]:
    """The dearest first, so that the rest plan round them."""
    ships = (view.sight.own(code) for code in view.own_ships())
    return sorted((ship for ship in ships if not ship.aboard), key=lambda ship: -ship.price)


def _in_time(view: View[Sight], plans: Iterable[tuple[Starship, list[str]]]) -> Iterator[tuple[str, str]]:
    """At table pace a pilot may be asked again after some of its orders have run."""
    for ship, orders in plans:
        if open := [order for order in orders if not view.is_spent(ship.code, read_line(order)[0].kind)]:
            yield ship.code, "; ".join(open)
