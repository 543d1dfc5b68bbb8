"""A convoy raid: side A must bring enough of its logged cargo to the haven, and the rest must stop it."""

from dataclasses import dataclass

from rules.battle.board import Result, Side
from rules.geometry.hexes import Hex, distance
from rules.systems.univer6.board import Space, Spacecraft

CONVOY: Side = "A"
RAIDERS: Side = "B"
HAVEN: Hex = (12, 0)
HAVEN_RADIUS = 2


@dataclass(frozen=True)
class Tally:
    """In cells of logged cargo."""

    loaded: int
    needed: int
    delivered: int
    under_way: int


def carries_the_goal(space: Space, ship: Spacecraft) -> bool:
    return space.options.cargo_goal is not None and ship.side == CONVOY and ship.cargo > 0


def in_haven(at: Hex) -> bool:
    return distance(at, HAVEN) <= HAVEN_RADIUS


def tally(space: Space) -> Tally | None:
    if space.options.cargo_goal is None:
        return None
    convoy = [ship for ship in space.ships.values() if ship.side == CONVOY]
    loaded = sum(ship.cargo_loaded for ship in convoy)
    return Tally(
        loaded=loaded,
        needed=-(-loaded * space.options.cargo_goal // 100),
        delivered=sum(ship.cargo for ship in convoy if ship.delivered),
        under_way=sum(ship.cargo for ship in convoy if ship.fate is None),
    )


def result(space: Space, cargo: Tally) -> Result | None:
    left = cargo.delivered + cargo.under_way
    if cargo.delivered >= cargo.needed:
        return Result(winner=CONVOY, reason=f"{cargo.delivered} of {cargo.loaded} cargo cells reached the haven.")
    if left < cargo.needed:
        return Result(winner=RAIDERS, reason=f"The convoy has {left} cargo cells left, and needed {cargo.needed}.")
    if RAIDERS not in space.fighting():
        return Result(winner=CONVOY, reason=f"The raiders are beaten, with {left} cargo cells safe.")
    return None


def result_on_time(cargo: Tally) -> Result:
    return Result(winner=RAIDERS, reason=f"Time is up with {cargo.delivered} of {cargo.needed} cargo cells home.")
