"""Ways round terrain in open space, from corner to corner of an octagon about each piece."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import cos, dist, fsum, radians
from typing import Any

from rules.battle.mission import Terrain
from rules.geometry.plane import Point, ahead, bearing, passes_within
from rules.tabletop.ground import Plane
from rules.tabletop.pieces import Tabletop

_LONGEST_DETOUR = 1.5
"""A field is crossed if the way round is more than this many times as long."""


def straightened(board: Tabletop[Any], start: Point, goal: Point, berth: float) -> Point:
    """The goal as a helm should see it: along the first leg of the way there, and as far off as that way is long.

    `berth` is how wide of terrain it likes to pass.
    """
    if not board.terrain or _is_clear(board.terrain, start, goal, berth / 2):
        return goal
    return _by_way_round(board.ground, board.terrain, start, goal, berth)


@lru_cache(maxsize=256)
def _by_way_round(ground: Any, terrain: tuple[Terrain, ...], start: Point, goal: Point, berth: float) -> Point:
    """Remembered, since a receipt, Ready and a map each plot the same move."""
    avoidable = tuple(each for each in terrain if min(dist(start, each.at), dist(goal, each.at)) >= each.radius)
    rocks = tuple(each for each in avoidable if each.type == "rock")
    way = _way(ground, rocks, start, goal, berth) or [start, goal]
    if rocks != avoidable and (wide := _way(ground, avoidable, start, goal, berth)):
        way = wide if _length(wide) <= _LONGEST_DETOUR * _length(way) else way
    return goal if len(way) == 2 else ahead(start, bearing(start, way[1]), _length(way))


def _length(way: Sequence[Point]) -> float:
    return fsum(dist(a, b) for a, b in pairwise(way))


def _is_clear(terrain: Sequence[Terrain], a: Point, b: Point, berth: float) -> bool:
    """A line that starts or ends nearer than `berth` need only come no nearer."""
    for each in terrain:
        gap = passes_within(a, b, each.at)
        if gap < each.radius + berth and gap < min(dist(a, each.at), dist(b, each.at)) - 1e-9:
            return False
    return True


def _way(ground: Any, terrain: tuple[Terrain, ...], start: Point, goal: Point, berth: float) -> list[Point] | None:
    """By A*. A leg is looked at only once it is the most promising, since that is what takes the time."""
    places, seen = (goal, *_corners(ground, terrain, berth)), set[Point]()
    queue = [(0.0, 0.0, [start])]
    while queue:
        _, length, way = heappop(queue)
        at = way[-1]
        if at in seen or (len(way) > 1 and not _is_clear(terrain, way[-2], at, berth / 2)):
            continue
        if at == goal:
            return way if len(way) > 1 else [start, goal]
        seen.add(at)
        for place in places:
            if place not in seen:
                onward = length + dist(at, place)
                heappush(queue, (onward + dist(place, goal), onward, [*way, place]))
    return None


@lru_cache(maxsize=64)
def _corners(ground: Plane, terrain: tuple[Terrain, ...], berth: float) -> list[Point]:
    corners = (
        ahead(each.at, heading, (each.radius + berth) / cos(radians(22.5)))
        for each in terrain
        for heading in range(0, 360, 45)
    )
    return [
        at
        for at in corners
        if ground.beyond(at, berth / 2) < 0 and all(dist(at, each.at) >= each.radius + berth / 2 for each in terrain)
    ]
