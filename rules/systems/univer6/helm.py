"""Turns a move order into steps, from where everything is at the time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from rules.geometry.hexes import DIRECTIONS, ORIGIN, Hex, ahead, bearing, distance, turns_between
from rules.systems.univer6.board import MAP_RADIUS, Space, Spacecraft
from rules.systems.univer6.convoy import HAVEN, HAVEN_RADIUS
from rules.systems.univer6.notation import NEAREST, Dash, Keep, Move, Path
from rules.systems.univer6.targets import choose

# Lower is better. The first part judges the hex, and the second the facing for the move after.
Score = Callable[[Hex, int], tuple[int, int]]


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
    taken = {other.at: other.code for other in space.afloat() if other.code != ship.code}
    cut = ""
    match order:
        case Path(steps):
            return _as_far_as_legal(ship, steps, taken)
        case Keep(wanted, named):
            target = choose(space, ship, named, space.enemies(ship.side)) or space.ships.get(named)
            if target is None or target.fate:
                target = choose(space, ship, NEAREST, space.enemies(ship.side))
                cut = f"{named} is gone, so it steers by {target.code}" if target else ""
            score = _keeping(wanted, target.at) if target else None
        case Dash("run"):
            score = _nearing_haven
        case Dash("flee"):
            score = _leaving
        case _:
            score = _evading(space, ship)
    steps = _best_steps(ship, score, taken, may_leave=order == Dash("flee")) if score else ""
    return follow(ship.at, ship.facing, steps, cut)


def _as_far_as_legal(ship: Spacecraft, steps: str, taken: dict[Hex, str]) -> Course:
    cut = f"its Max Move has fallen to {ship.move}" if len(steps) > ship.move else ""
    course = follow(ship.at, ship.facing, steps[: ship.move], cut)
    while course.end in taken:
        cut = f"it stops short, as {taken[course.end]} is in the way"
        course = follow(ship.at, ship.facing, course.steps[: course.steps.rindex("F")], cut)
    return course


def _best_steps(ship: Spacecraft, score: Score, taken: dict[Hex, str], may_leave: bool) -> str:
    q, r = ship.at
    near_edge = distance(ship.at) + ship.move > MAP_RADIUS
    best, best_steps = score(ship.at, ship.facing), ""
    for (dq, dr), facing, steps in _reachable(ship.facing, ship.move):
        at = q + dq, r + dr
        if at in taken or (found := score(at, facing)) >= best:
            continue
        if may_leave or not (near_edge and follow(ship.at, ship.facing, steps).leaves_map):
            best, best_steps = found, steps
    return best_steps


@cache
def _reachable(facing: int, move: int) -> tuple[tuple[Hex, int, str], ...]:
    """Every offset and facing within a move, by its shortest steps, shortest first."""
    found = {(ORIGIN, facing): ""}
    for _ in range(move):
        for (at, way), steps in list(found.items()):
            found.setdefault((ahead(at, way), way), steps + "F")
            found.setdefault((at, (way + 1) % 6), steps + "L")
            found.setdefault((at, (way - 1) % 6), steps + "R")
    return tuple((at, way, steps) for (at, way), steps in found.items())


def _keeping(wanted: int, target: Hex) -> Score:
    def score(at: Hex, facing: int) -> tuple[int, int]:
        gap = distance(at, target) - wanted
        turns = turns_between(facing, bearing(at, target))
        # A hex too near beats a hex too far, which may be out of range.
        return (2 * gap + 1, turns) if gap > 0 else (-2 * gap, 3 - turns if gap else 0)

    return score


def _nearing_haven(at: Hex, facing: int) -> tuple[int, int]:
    left = max(0, distance(at, HAVEN) - HAVEN_RADIUS)
    return left, left and turns_between(facing, bearing(at, HAVEN))


def _leaving(at: Hex, facing: int) -> tuple[int, int]:
    if distance(at) > MAP_RADIUS:
        return 0, 0
    (q, r), (dq, dr) = at, DIRECTIONS[facing]
    axes = ((q, dq), (r, dr), (-q - r, -dq - dr))
    return min(MAP_RADIUS + 1 - along * step for along, step in axes if step), 0


def _evading(space: Space, ship: Spacecraft) -> Score | None:
    # The few enemies that are closest to having it in range are the ones that decide where it is safe.
    threats = [(enemy.at, enemy.range) for enemy in space.enemies(ship.side) if enemy.shots]
    threats = sorted(threats, key=lambda threat: distance(ship.at, threat[0]) - threat[1])[:6]

    def score(at: Hex, facing: int) -> tuple[int, int]:
        margin, nearest = min((distance(at, place) - reach, place) for place, reach in threats)
        return -margin, 3 - turns_between(facing, bearing(at, nearest))

    return score if threats else None
