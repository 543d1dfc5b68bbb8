"""Plane geometry with y downwards and headings anticlockwise, as in a scene."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from rules.battle.scene import Point


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> Self:
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def holding(cls, points: Iterable[Point]) -> Self:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> list[Point]:
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def overlaps_any(self, others: Iterable["Box"]) -> bool:
        left, top, right, bottom = self
        return any(
            left < east and west < right and top < south and north < bottom for west, north, east, south in others
        )

    def moved(self, by: Point) -> "Box":
        return Box(self.left + by[0], self.top + by[1], self.right + by[0], self.bottom + by[1])

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def nearest(self, point: Point) -> Point:
        (left, top, right, bottom), (x, y) = self, point
        if left <= x <= right and top <= y <= bottom:
            return point
        return min(max(x, left), right), min(max(y, top), bottom)

    def distance(self, point: Point) -> float:
        return math.dist(point, self.nearest(point))

    def clip(self, start: Point, end: Point) -> tuple[Point, Point] | None:
        """The part of a segment that lies inside the box, if any does."""
        (left, top, right, bottom), (x1, y1), (x2, y2) = self, start, end
        # Most lie wholly to one side, or wholly inside.
        if (x1 < left and x2 < left) or (x1 > right and x2 > right):
            return None
        if (y1 < top and y2 < top) or (y1 > bottom and y2 > bottom):
            return None
        if left <= x1 <= right and left <= x2 <= right and top <= y1 <= bottom and top <= y2 <= bottom:
            return start, end
        enter, leave = 0.0, 1.0
        for low, high, travel in (left - x1, right - x1, x2 - x1), (top - y1, bottom - y1, y2 - y1):
            if travel:
                first, last = (low, high) if travel > 0 else (high, low)
                enter, leave = max(enter, first / travel), min(leave, last / travel)
        return (between(start, end, enter), between(start, end, leave)) if enter <= leave else None


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def closest(start: Point, end: Point, point: Point) -> Point:
    """The point of a segment that is nearest to another point."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    return between(start, end, min(1, max(0, share)))


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(start[1] - end[1], end[0] - start[0]))


def step(start: Point, heading: float, distance: float) -> Point:
    angle = math.radians(heading)
    return start[0] + distance * math.cos(angle), start[1] - distance * math.sin(angle)


def placed(shape: Iterable[Point], at: Point, size: float, heading: float = 0) -> list[Point]:
    """A shape drawn about the origin and facing right, now scaled, turned and moved."""
    dx, dy = step((0, 0), heading, size)
    return [(at[0] + x * dx - y * dy, at[1] + x * dy + y * dx) for x, y in shape]


def edges(outline: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(pairwise([*outline, *outline[:1]]))
