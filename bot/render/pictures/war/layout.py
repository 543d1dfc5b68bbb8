"""Where everything goes on a war's map, so that no name or force covers another."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from bot.render.pictures.plane import Box, step
from bot.render.pictures.war import emblems
from bot.render.pictures.war.theatre import Place, Theatre
from rules.battle.scene import Point

WIDTH, HEIGHT = 800, 720
HEAD, FOOT = 52, 38
FIELD = Box(0, HEAD, WIDTH, HEIGHT - FOOT)
NAME_SIZE, RADIUS = 29, 22
_GAPS = RADIUS + 5, RADIUS + 26, RADIUS + 40
_SHORT_LANE = 170
_CENTRES = Box(78, HEAD + 58, WIDTH - 78, HEIGHT - FOOT - 68)
_Line = tuple[Point, Point, int]
"""With what it costs to hide it."""


class Tag(NamedTuple):
    """A place's name or, with a side, a force there."""

    sprite: Image.Image
    box: Box
    place: Point
    side: str | None


def spread(places: Sequence[Place]) -> dict[str, Point]:
    """Each place's pixel."""
    bounds = Box.holding(place.at for place in places)

    def pixel(x: float, y: float) -> Point:
        across = (x - bounds.left) / bounds.width if bounds.width else 0.5
        down = (y - bounds.top) / bounds.height if bounds.height else 0.5
        return _CENTRES.left + across * _CENTRES.width, _CENTRES.top + down * _CENTRES.height

    return {place.name: pixel(*place.at) for place in places}


def lay_out(theatre: Theatre, spots: Mapping[str, Point]) -> list[Tag]:
    """Names and then forces, each beside its place and where it hides least."""
    places = [(place, spots[place.name]) for place in theatre.places]
    taken = [Box.around(at, 2 * RADIUS + 6, 2 * RADIUS + 6) for _, at in places]
    taken += [Box.around(crown_at(at), 36, 24) for place, at in places if place.is_home]
    taken += [Box.around(burst_at(at), 34, 34) for place, at in places if place.has_battle]
    lanes = [(spots[start], spots[end]) for start, end in theatre.lanes]
    # A tag could hide the whole of a short lane.
    lines: list[_Line] = [(start, end, 20 if math.dist(start, end) > _SHORT_LANE else 45) for start, end in lanes]
    lines += [(spots[voyage.start], spots[voyage.end], 150) for voyage in theatre.voyages]
    wanted: list[tuple[Image.Image, Point, str | None]] = [
        (emblems.name_plate(place.name, NAME_SIZE), at, None) for place, at in places
    ]
    wanted += [(emblems.chip(force, theatre.at_sea), at, force.side) for place, at in places for force in place.forces]

    tags = []
    for sprite, at, side in wanted:
        box = _best(list(_beside(at, sprite)), at, taken, lines, spots.values())
        taken.append(box.grown(1))
        tags.append(Tag(sprite, box, at, side))
    return tags


def _best(
    boxes: Sequence[Box], at: Point, taken: Iterable[Box], lines: Iterable[_Line], places: Iterable[Point]
) -> Box:
    around = Box.holding(corner for box in boxes for corner in box.corners)
    near = [box for box in taken if box.overlaps(around)]
    crossing = [line for line in lines if around.clip(line[0], line[1])]
    rivals = [other for other in places if other != at and around.distance(other) < _GAPS[-1] + RADIUS]
    best, least = boxes[0], math.inf
    for box in boxes:
        gap = box.distance(at)
        cost = 2 * gap + 0.15 * abs(box.centre[0] - at[0]) + 8 * (box.top < at[1])
        if cost >= least:
            continue
        covered = sum(_shared(box, other) for other in near) + 3 * (box.width * box.height - _shared(box, FIELD))
        cost += covered + 300 * (covered > 0.01)
        if cost >= least:
            continue
        cost += sum(weight for start, end, weight in crossing if box.clip(start, end))
        # One that is as near to another place could be taken for that place's.
        cost += 4 * sum(max(0, gap + RADIUS - box.distance(other)) for other in rivals)
        if cost < least:
            best, least = box, cost
    return best


def _beside(at: Point, sprite: Image.Image) -> Iterator[Box]:
    (x, y), (width, height) = at, sprite.size
    for gap in _GAPS:
        across, down = gap + width / 2, gap + height / 2
        for sign in 1, -1:
            for shift in 0, -0.25, 0.25, -0.55, 0.55:
                yield Box.around((x + shift * width, y + sign * down), width, height)
                yield Box.around((x + sign * across, y + 2 * shift * height), width, height)


def _shared(one: Box, other: Box) -> float:
    """The area that both cover."""
    if not one.overlaps(other):
        return 0
    across = min(one.right, other.right) - max(one.left, other.left)
    return across * (min(one.bottom, other.bottom) - max(one.top, other.top))


def crown_at(at: Point) -> Point:
    return step(at, 90, RADIUS + 13)


def burst_at(at: Point) -> Point:
    return step(at, 150, RADIUS + 14)
