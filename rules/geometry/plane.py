"""The open plane: x to the right, y upwards, and headings in degrees anticlockwise from +x."""

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, cos, degrees, hypot, radians, sin

Point = tuple[float, float]


def ahead(at: Point, heading: float, length: float) -> Point:
    return at[0] + length * cos(radians(heading)), at[1] + length * sin(radians(heading))


def bearing(at: Point, towards: Point) -> float:
    return degrees(atan2(towards[1] - at[1], towards[0] - at[0])) % 360


def turn_to(heading: float, wanted: float) -> float:
    """The shorter way round, from -180 to 180, with left as positive."""
    return (wanted - heading + 180) % 360 - 180


def passes_within(a: Point, b: Point, at: Point) -> float:
    """How near the line from `a` to `b` comes to a place."""
    dx, dy, x, y = b[0] - a[0], b[1] - a[1], at[0] - a[0], at[1] - a[1]
    along = min(max((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1) if dx or dy else 0
    return hypot(x - along * dx, y - along * dy)


def turned(at: Point, angle: float) -> Point:
    """Anticlockwise, about (0, 0)."""
    return ahead(ahead((0, 0), angle, at[0]), angle + 90, at[1])


def sector(at: Point, start: float, sweep: float, reach: float) -> tuple[Point, ...]:
    """The outline of an arc that runs anticlockwise from `start`."""
    steps = max(1, round(sweep / 6))
    rim = tuple(ahead(at, start + sweep * step / steps, reach) for step in range(steps + 1))
    return rim if sweep >= 360 else (at, *rim)


def clipped(outline: Sequence[Point], border: Sequence[Point]) -> tuple[Point, ...]:
    """The part of an outline that is inside a convex border, whichever way round that runs."""
    sense = _side_of(*border[:3])
    for a, b in pairwise((*border, border[0])):
        kept = []
        for start, end in pairwise((*outline, *outline[:1])):
            here, there = sense * _side_of(a, b, start), sense * _side_of(a, b, end)
            if here >= 0:
                kept.append(start)
            if here * there < 0:
                share = here / (here - there)
                kept.append((start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])))
        outline = kept
    return tuple(outline)


def _side_of(a: Point, b: Point, at: Point) -> float:
    """Positive to the left of the line from `a` to `b`."""
    return (b[0] - a[0]) * (at[1] - a[1]) - (b[1] - a[1]) * (at[0] - a[0])


def on_map(at: Point) -> Point:
    """A picture's y runs downwards."""
    return at[0], -at[1]


def rounded(at: Point) -> Point:
    # Adding 0 turns -0.0 into 0.0.
    return round(at[0], 2) + 0, round(at[1], 2) + 0


def label(at: Point) -> str:
    return f"({round(at[0], 1) + 0:g}, {round(at[1], 1) + 0:g})"
