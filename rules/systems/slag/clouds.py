"""The gas giant: diving into its clouds, staying there, and climbing out."""

from rules.geometry.hexes import Hex, ahead, distance
from rules.geometry.legs import walk
from rules.systems.slag.arithmetic import CLIMB, can_hover, can_skim
from rules.systems.slag.options import GIANT, GIANT_RADIUS
from rules.systems.slag.orders import HOVER, Move
from rules.systems.slag.pieces import Starship

NEEDS = {
    "skim": "streamlining and 4 sectors crossed in the round, or Thrust 4 and Armour 4",
    "hover": "Thrust 4, no drift and, with a crew, Armour and DM that add up to 5",
}
_TURNS = (0, 1, -1, 2, -2, 3)


def can_dive(ship: Starship, order: Move, further: int = 0) -> bool:
    """`further` is how many more sectors it will cross first."""
    now = ship.figures
    if order == HOVER:
        return can_hover(ship.thrust, now.armour, now.dm, not ship.design.unmanned, any(ship.drift))
    return can_skim(ship.covered + further, bool(now.has["SR"]), ship.thrust, now.armour)


def with_run_up(ship: Starship, order: Move, steps: tuple[int, ...]) -> tuple[int, ...]:
    """A ship that relies on streamlining flies on over the planet until it has the speed to skim."""
    at = walk(ship.at, steps)[-1]
    if not (is_over_giant(at) and can_dive(ship, order, ship.move)):
        return steps
    while not can_dive(ship, order, len(steps)):
        ways = (((steps[-1] if steps else 0) + turn) % 6 for turn in _TURNS)
        way = next(way for way in ways if is_over_giant(ahead(at, way)))
        at, steps = ahead(at, way), (*steps, way)
    return steps


def climbed(ship: Starship) -> Starship:
    """Without the Thrust to climb out, a ship stays where it is and loses its drift."""
    if ship.thrust >= CLIMB:
        return ship.but(depth=None, moved=CLIMB)
    return ship.but(depth="stuck", drift=(0, 0))


def why_stuck(ship: Starship) -> str:
    return f"climbing out of the gas giant takes {CLIMB} Thrust, and it has {ship.thrust:g}"


def is_over_giant(at: Hex) -> bool:
    return distance(at, GIANT) <= GIANT_RADIUS
