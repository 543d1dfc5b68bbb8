"""What a battle is fought on: hexes, or measured space that is round or square."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from math import dist, hypot
from typing import Generic, TypeVar

from rules.battle.scene import HexField, OpenPlane
from rules.geometry import hexes, plane
from rules.geometry.hexes import Hex
from rules.geometry.plane import Point
from rules.refusal import Refusal, quoted

P = TypeVar("P", Hex, Point)

_NUMBER = r"([-+]?[0-9]{1,6}(?:\.[0-9]{1,6})?)"


class Ground(ABC, Generic[P]):
    crowds: bool = True
    """Whether two ships may be in the same place."""

    @abstractmethod
    def holds(self, at: P) -> bool: ...

    @abstractmethod
    def distance(self, a: P, b: P) -> float: ...

    @abstractmethod
    def inwards(self, at: P) -> float:
        """The heading, in degrees, from a place to the middle."""

    @abstractmethod
    def read(self, typed: str) -> P:
        """A place as `label` writes it, or a refusal that gives the map's size."""

    @abstractmethod
    def label(self, at: P) -> str: ...

    @abstractmethod
    def on_picture(self, at: P) -> Point: ...

    @property
    @abstractmethod
    def picture(self) -> HexField | OpenPlane: ...


@dataclass(frozen=True)
class Hexes(Ground[Hex]):
    """Every hex within `radius` of (0, 0)."""

    radius: int
    crowds: bool = False
    sea: bool = False

    def holds(self, at: Hex) -> bool:
        return hexes.distance(at) <= self.radius

    def distance(self, a: Hex, b: Hex) -> int:
        return hexes.distance(a, b)

    def inwards(self, at: Hex) -> float:
        return 60 * hexes.bearing(at, hexes.ORIGIN)

    def read(self, typed: str) -> Hex:
        q, r = _read_point(typed)
        if not (q.is_integer() and r.is_integer() and self.holds((int(q), int(r)))):
            raise Refusal(f"{quoted(typed)} is not a hex within {self.radius} of (0, 0). Write it as /status does.")
        return int(q), int(r)

    def label(self, at: Hex) -> str:
        return hexes.label(at)

    def on_picture(self, at: Hex) -> Point:
        return hexes.centre(at)

    @property
    def picture(self) -> HexField:
        return HexField(self.radius, self.sea)


@dataclass(frozen=True)
class _Plane(Ground[Point]):
    """Measured in `unit`, with a line on the picture every `grid` of them."""

    unit: str
    grid: float

    def distance(self, a: Point, b: Point) -> float:
        return dist(a, b)

    def on_picture(self, at: Point) -> Point:
        return plane.on_map(at)


@dataclass(frozen=True)
class Disc(_Plane):
    """Everything within `radius` of (0, 0). Places are kept to two decimals."""

    radius: int

    def holds(self, at: Point) -> bool:
        return hypot(*at) <= self.radius

    def inwards(self, at: Point) -> float:
        return plane.bearing(at, (0, 0))

    def read(self, typed: str) -> Point:
        at = plane.rounded(_read_point(typed))
        if not self.holds(at):
            raise Refusal(f"{quoted(typed)} is off the map. Give a position within {self.radius} of (0, 0).")
        return at

    def label(self, at: Point) -> str:
        return "{:g}, {:g}".format(*at)

    @cached_property
    def picture(self) -> OpenPlane:
        return OpenPlane(plane.sector((0, 0), 0, 360, self.radius)[:-1], self.unit, self.grid)


@dataclass(frozen=True)
class Rectangle(_Plane):
    """A table with a corner at (0, 0). What overhangs it by `slack` or less is still on it."""

    width: int
    depth: int
    slack: float = 0

    def holds(self, at: Point) -> bool:
        return -self.slack <= at[0] <= self.width + self.slack and -self.slack <= at[1] <= self.depth + self.slack

    def nearest(self, at: Point) -> Point:
        """The nearest point on the table."""
        return min(max(at[0], 0.0), float(self.width)), min(max(at[1], 0.0), float(self.depth))

    def inwards(self, at: Point) -> float:
        return plane.bearing(at, (self.width / 2, self.depth / 2))

    def read(self, typed: str) -> Point:
        at, corner = _read_point(typed), (self.width, self.depth)
        if not self.holds(at):
            raise Refusal(f"{self.label(at)} is off the table, which runs from (0, 0) to {self.label(corner)}.")
        return at

    def label(self, at: Point) -> str:
        return plane.label(at)

    @property
    def picture(self) -> OpenPlane:
        corners = (0, 0), (self.width, 0), (self.width, self.depth), (0, self.depth)
        return OpenPlane(tuple(map(plane.on_map, corners)), self.unit, self.grid)


def _read_point(typed: str) -> Point:
    if found := re.fullmatch(rf"\(?\s*{_NUMBER}(?:\s*,\s*|\s+){_NUMBER}\s*\)?", typed.strip().replace("−", "-")):
        return float(found[1]), float(found[2])
    raise Refusal(f"{quoted(typed)} is not a position. Write two numbers, as in “-3, 5”.")
