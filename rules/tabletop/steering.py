"""What the intent orders want, whatever moves a system gives a ship to get it. A cost is lower where it is better."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cache
from math import dist
from typing import Any

from rules.geometry.hexes import ORIGIN, Hex, ahead, bearing, centre, distance, within
from rules.geometry.legs import legs_between
from rules.tabletop.goals import Goal
from rules.tabletop.ground import Hexes
from rules.tabletop.orders import BEST, NEAREST
from rules.tabletop.pieces import S, Tabletop

_THREATS_WEIGHED = 6


def steer_by(board: Tabletop[S], ship: S, named: str, best: Callable[[Sequence[S]], S]) -> tuple[S | None, str]:
    """The ship that an intent names or, if that is gone, the nearest enemy and why. `best` picks among enemies."""
    target = board.ships.get(named)
    if target and not target.fate:
        return target, ""
    if not (enemies := [enemy for _, enemy in board.ranges(ship)]):
        return None, ""
    target = best(enemies) if named == BEST else enemies[0]
    return target, "" if named in (BEST, NEAREST) else f"{named} is gone, so it steers by {target.code}"


def off_range(mark: Hex, wanted: int) -> Callable[[Hex], int]:
    """The cost of a hex to a ship that keeps a range. A hex too near beats one too far, which may be out of range."""

    def cost(at: Hex) -> int:
        gap = distance(at, mark) - wanted
        return 2 * gap + 1 if gap > 0 else -2 * gap

    return cost


def short_of(mark: Hex) -> Callable[[Hex], tuple[int, float]]:
    """The cost of a hex to a ship that makes for another. Of two as near, the one on the straighter line is better."""
    middle = centre(mark)
    return lambda at: (distance(at, mark), round(dist(centre(at), middle), 6))


def last_hex(goal: Goal) -> Hex:
    """The goal or, if that is off the map, the hex of the rim from which to step out to it."""
    at: Hex = goal.at
    return ahead(at, bearing(at, ORIGIN)) if goal.edge else at


def steps_for(ground: Hexes, start: Hex, move: int, goal: Goal, taken: Container[Hex] = ()) -> tuple[int, ...]:
    """The move towards a goal of a ship with no facing. It stays on the map, even if the goal is beyond it."""
    end = best_hex(ground, start, int(min(move, goal.pace)), [short_of(last_hex(goal))], taken)
    return legs_between(start, end)


def worst_threat(start: Hex, armed: Iterable[tuple[Hex, int]]) -> Callable[[Hex], tuple[int, Hex]]:
    """From the places and ranges of armed enemies: how far a hex is inside the range of one, and where that one is."""
    # The few that are closest to having it in range are the ones that decide where it is safe.
    threats = sorted(armed, key=lambda threat: distance(start, threat[0]) - threat[1])[:_THREATS_WEIGHED]
    return lambda at: max(((reach - distance(at, place), place) for place, reach in threats), default=(0, at))


def best_hex(
    ground: Hexes, start: Hex, move: int, costs: Iterable[Callable[[Hex], Any]], taken: Container[Hex] = ()
) -> Hex:
    """For a ship with no facing, of the free hexes within its move. Each cost settles the ties of the one before."""
    q, r = start
    reachable = ((q + dq, r + dr) for dq, dr in _offsets(move))
    places = [at for at in reachable if at not in taken and ground.holds(at)] or [start]
    for cost in costs:
        weighed = list(map(cost, places))
        least = min(weighed)
        places = [at for at, each in zip(places, weighed, strict=True) if each == least]
    return places[0]


@cache
def _offsets(move: int) -> list[Hex]:
    return within(ORIGIN, move)


def moves_on_map(ground: Hexes, track: Sequence[Hex]) -> int:
    """How many hexes of a track, which starts with the ship's own, come before the first that is off the map."""
    return next((moved for moved, at in enumerate(track[1:]) if not ground.holds(at)), len(track) - 1)


def stop_short(track: Sequence[Hex], taken: Mapping[Hex, str]) -> tuple[int, str]:
    """How many hexes of a track a ship moves, since it may pass another but not stop on it, and why if not all."""
    moved, why = len(track) - 1, ""
    while moved and track[moved] in taken:
        moved, why = moved - 1, f"it stops short, as {taken[track[moved]]} is in the way"
    return moved, why
