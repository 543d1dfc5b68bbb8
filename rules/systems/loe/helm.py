"""Turns a move order into a course, from where everything is at the time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules.geometry.hexes import Hex, distance
from rules.geometry.legs import walk
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.odds import most_worth_it
from rules.systems.loe.orders import FLEE, Move
from rules.tabletop.goals import Seek
from rules.tabletop.hex_routes import passable
from rules.tabletop.orders import Keep, Legs
from rules.tabletop.steering import (
    best_steps,
    moves_on_map,
    off_range,
    steer_by,
    steps_for,
    stop_short,
    way_off,
    worst_threat,
)


@dataclass(frozen=True)
class Course:
    start: Hex
    steps: tuple[int, ...] = ()
    cut: str = ""
    """Why this is not quite what was ordered."""
    withdraws: bool = False

    @property
    def track(self) -> tuple[Hex, ...]:
        return walk(self.start, self.steps)

    @property
    def end(self) -> Hex:
        return self.track[-1]


def plot(sea: Sea, ship: Warship, order: Move) -> Course:
    if isinstance(order, Legs):
        legal = on_the_map(sea, ship, order.steps)
        track = walk(ship.at, legal)
        afloat, aground = passable(sea, track, ship.design.move)
        moved, blocked = stop_short(track[: afloat + 1], sea.taken(ship.code))
        at_the_edge = "it stops at the edge of the map" if legal != order.steps else ""
        return Course(ship.at, legal[:moved], blocked or aground or at_the_edge)
    if isinstance(order, Keep):
        target, cut = steer_by(sea, ship, order.target, partial(most_worth_it, ship))
        return _to_best(sea, ship, off_range(sea, target.at, order.range), cut) if target else Course(ship.at)
    if isinstance(order, Seek):
        goal = order.goal(sea, ship)
        if sea.is_rim(ship.at) and sea.ground.edge_beyond(ship.at) == goal.edge:
            return Course(ship.at, withdraws=True)
        return Course(ship.at, steps_for(sea, ship.at, ship.design.move, goal, sea.taken(ship.code)), goal.cut)
    if order == FLEE:
        return Course(ship.at, withdraws=True) if sea.is_rim(ship.at) else _to_best(sea, ship, way_off(sea))
    armed = sorted((reach, enemy.at) for enemy in sea.enemies(ship.side) if (reach := enemy.reach))
    worst = worst_threat(ship.at, [(at, reach) for reach, at in armed])
    return _to_best(sea, ship, lambda at: worst(at)[0])


def on_the_map(sea: Sea, ship: Warship, steps: tuple[int, ...]) -> tuple[int, ...]:
    """The steps before the first that would leave it."""
    return steps[: moves_on_map(sea.ground, walk(ship.at, steps))]


def _to_best(sea: Sea, ship: Warship, cost: Callable[[Hex], int], cut: str = "") -> Course:
    """Of equal hexes it takes the nearest, and then the one with the most sea room.

    A last tie goes by the way round the middle. A point of the compass would send every fleet to one side's corner.
    """
    q, r = ship.at
    costs = cost, lambda at: (distance(at, ship.at), distance(at), q * at[1] - r * at[0], at)
    return Course(ship.at, best_steps(sea, ship.at, ship.design.move, costs, sea.taken(ship.code)), cut)
