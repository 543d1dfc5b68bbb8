"""Turns a move order into a course, from where everything is at the time."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from functools import cache

from rules.geometry.hexes import ORIGIN, Hex, distance, within
from rules.geometry.legs import legs_between, walk
from rules.systems.loe.board import MAP_RADIUS, Sea, Warship
from rules.systems.loe.odds import Quarry, most_worth_it
from rules.systems.loe.orders import FLEE, Move
from rules.tabletop.orders import BEST, NEAREST, Keep, Legs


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
    taken = {other.at: other.code for other in sea.afloat() if other.code != ship.code}
    if isinstance(order, Legs):
        return _as_far_as_legal(ship, order.steps, taken)
    if isinstance(order, Keep):
        return _keep(sea, ship, order, taken)
    if order != FLEE:
        return _evade(sea, ship, taken)
    if ship.is_on_rim:
        return Course(ship.at, withdraws=True)
    return Course(ship.at, _steps_to_best(ship, lambda at: -distance(at), taken))


def on_the_map(at: Hex, steps: tuple[int, ...]) -> tuple[int, ...]:
    """The steps before the first that would leave it."""
    off = (taken for taken, place in enumerate(walk(at, steps)[1:]) if distance(place) > MAP_RADIUS)
    return steps[: next(off, len(steps))]


def _as_far_as_legal(ship: Warship, steps: tuple[int, ...], taken: Mapping[Hex, str]) -> Course:
    legal = on_the_map(ship.at, steps)
    course = Course(ship.at, legal, "it stops at the edge of the map" if legal != steps else "")
    while course.end in taken:
        course = Course(ship.at, course.steps[:-1], f"it stops short, as {taken[course.end]} is in the way")
    return course


def _keep(sea: Sea, ship: Warship, order: Keep, taken: Container[Hex]) -> Course:
    target, cut = sea.ships.get(order.target), ""
    if target is None or target.fate:
        if not (enemies := [enemy for _, enemy in sea.ranges(ship)]):
            return Course(ship.at)
        target = most_worth_it(ship, map(Quarry, enemies)) if order.target == BEST else enemies[0]
        cut = "" if order.target in (BEST, NEAREST) else f"{order.target} is gone, so it steers by {target.code}"
    mark = target.at

    def off_range(at: Hex) -> int:
        gap = distance(at, mark) - order.range
        # A hex too near beats a hex too far, which may be out of range.
        return 2 * gap + 1 if gap > 0 else -2 * gap

    return Course(ship.at, _steps_to_best(ship, off_range, taken), cut)


def _evade(sea: Sea, ship: Warship, taken: Container[Hex]) -> Course:
    # The few enemies that are closest to having it in range are the ones that decide where it is safe.
    threats = sorted((gap - reach, reach, enemy.at) for gap, enemy in sea.ranges(ship) if (reach := enemy.reach))[:6]

    def danger(at: Hex) -> int:
        return max((reach - distance(at, place) for _, reach, place in threats), default=0)

    return Course(ship.at, _steps_to_best(ship, danger, taken))


def _steps_to_best(ship: Warship, cost: Callable[[Hex], int], taken: Container[Hex]) -> tuple[int, ...]:
    """Of equal hexes it takes the nearest, and then the one with the most sea room.

    A last tie goes by the way round the middle. A point of the compass would send every fleet to one side's corner.
    """
    q, r = ship.at
    places = (((q + dq, r + dr), length) for (dq, dr), length in _offsets(ship.design.move))
    *_, best = min(
        (cost(at), length, out, q * at[1] - r * at[0], at)
        for at, length in places
        if at not in taken and (out := distance(at)) <= MAP_RADIUS
    )
    return legs_between(ship.at, best)


@cache
def _offsets(move: int) -> list[tuple[Hex, int]]:
    return [(offset, distance(offset)) for offset in within(ORIGIN, move)]
