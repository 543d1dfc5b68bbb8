"""Turns a move order into steps, from where everything is at the time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from rules.geometry.hexes import DIRECTIONS, ORIGIN, Hex, ahead, bearing, distance, turns_between
from rules.systems.univer6.board import MAP_RADIUS, Space, Spacecraft
from rules.systems.univer6.convoy import HAVEN, HAVEN_RADIUS
from rules.systems.univer6.orders import RUN, Move, Path
from rules.systems.univer6.targets import most_worth_it
from rules.tabletop.goals import Goal, Seek
from rules.tabletop.orders import Dash, Keep
from rules.tabletop.steering import off_range, steer_by, stop_short, worst_threat


class Wish(NamedTuple):
    """What an intent wants, as costs. The hex comes first, and then the facing for the move after."""

    hex: Callable[[Hex], int]
    facing: Callable[[Hex, int], int]
    may_leave: Callable[[Hex], bool] = lambda _: False
    """Whether it may cross the edge into this hex."""


@dataclass(frozen=True)
class Course:
    steps: str
    track: tuple[Hex, ...]
    facing: int
    cut: str = ""
    """Why this is not quite what was ordered."""

    @property
    def end(self) -> Hex:
        return self.track[-1]

    @property
    def leaves_map(self) -> bool:
        return distance(self.end) > MAP_RADIUS


def follow(at: Hex, facing: int, steps: str, cut: str = "") -> Course:
    """Where steps lead. They stop at the first hex off the map."""
    track = [at]
    for taken, step in enumerate(steps, 1):
        if step != "F":
            facing = (facing + (1 if step == "L" else -1)) % 6
            continue
        track.append(ahead(track[-1], facing))
        if distance(track[-1]) > MAP_RADIUS:
            return Course(steps[:taken], tuple(track), facing, cut)
    return Course(steps, tuple(track), facing, cut)


def plot(space: Space, ship: Spacecraft, order: Move) -> Course:
    taken, cut, move = space.taken(ship.code), "", ship.move
    match order:
        case Path(steps):
            return _as_far_as_legal(ship, steps, taken)
        case Keep(wanted, named):
            target, cut = steer_by(space, ship, named, partial(most_worth_it, space, ship))
            wish = _keeping(wanted, target.at) if target else None
        case Seek():
            goal = order.goal(space, ship)
            wish, cut, move = _making_for(space, goal), goal.cut, int(min(move, goal.pace))
        case Dash(RUN.way):
            wish = _NEARING_HAVEN
        case Dash("flee"):
            wish = _LEAVING
        case _:
            wish = _evading(space, ship)
    steps = _best_steps(ship, move, wish, taken) if wish else ""
    return follow(ship.at, ship.facing, steps, cut)


def _as_far_as_legal(ship: Spacecraft, steps: str, taken: dict[Hex, str]) -> Course:
    cut = f"its Max Move has fallen to {ship.move}" if len(steps) > ship.move else ""
    course = follow(ship.at, ship.facing, steps[: ship.move], cut)
    moved, blocked = stop_short(course.track, taken)
    if not blocked:
        return course
    # It still makes the turns that come before the step that is blocked.
    return follow(ship.at, ship.facing, "F".join(course.steps.split("F")[: moved + 1]), blocked)


def _best_steps(ship: Spacecraft, move: int, wish: Wish, taken: dict[Hex, str]) -> str:
    q, r = ship.at
    may_stray = distance(ship.at) + move > MAP_RADIUS
    best = wish.hex(ship.at), wish.facing(ship.at, ship.facing), 0, ""
    for (dq, dr), ways in _reachable(ship.facing, move).items():
        at = q + dq, r + dr
        if at in taken or (cost := wish.hex(at)) > best[0]:
            continue
        for facing, steps in ways.items():
            found = cost, wish.facing(at, facing), len(steps), steps
            if found < best and not (may_stray and _strays(follow(ship.at, ship.facing, steps), wish)):
                best = found
    return best[-1]


def _strays(course: Course, wish: Wish) -> bool:
    return course.leaves_map and not wish.may_leave(course.end)


@cache
def _reachable(facing: int, move: int) -> dict[Hex, dict[int, str]]:
    """The shortest steps to every offset and facing within a move."""
    found = {ORIGIN: {facing: ""}}
    for _ in range(move):
        for at, way, steps in [(at, way, steps) for at, ways in found.items() for way, steps in ways.items()]:
            found.setdefault(ahead(at, way), {}).setdefault(way, steps + "F")
            found[at].setdefault((way + 1) % 6, steps + "L")
            found[at].setdefault((way - 1) % 6, steps + "R")
    return found


def _keeping(wanted: int, target: Hex) -> Wish:
    def turns_to_make(at: Hex, facing: int) -> int:
        gap, turns = distance(at, target) - wanted, _turns_towards(at, facing, target)
        return turns if gap > 0 else 3 - turns if gap else 0

    return Wish(off_range(target, wanted), turns_to_make)


def _making_for(space: Space, goal: Goal) -> Wish:
    def is_out(at: Hex) -> bool:
        return not space.ground.holds(at) and space.ground.edge_beyond(at) == goal.edge

    def turns_to_make(at: Hex, facing: int) -> int:
        if goal.heading is not None:
            return turns_between(facing, round(goal.heading / 60))
        return 0 if at == goal.at else _turns_towards(at, facing, goal.at)

    return Wish(lambda at: 0 if goal.edge and is_out(at) else distance(at, goal.at), turns_to_make, is_out)


def _evading(space: Space, ship: Spacecraft) -> Wish | None:
    if not (armed := [(enemy.at, enemy.range) for enemy in space.enemies(ship.side) if enemy.shots]):
        return None
    worst = worst_threat(ship.at, armed)
    return Wish(lambda at: worst(at)[0], lambda at, facing: -_turns_towards(at, facing, worst(at)[1]))


def _turns_towards(at: Hex, facing: int, target: Hex) -> int:
    return turns_between(facing, bearing(at, target))


def _hexes_to_edge(at: Hex, facing: int) -> int:
    (q, r), (dq, dr) = at, DIRECTIONS[facing]
    return min(MAP_RADIUS + 1 - along * step for along, step in ((q, dq), (r, dr), (-q - r, -dq - dr)) if step)


_NEARING_HAVEN = Wish(
    lambda at: max(0, distance(at, HAVEN) - HAVEN_RADIUS), lambda at, facing: _turns_towards(at, facing, HAVEN)
)
_LEAVING = Wish(lambda at: max(0, MAP_RADIUS + 1 - distance(at)), _hexes_to_edge, lambda _: True)
