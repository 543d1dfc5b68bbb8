"""A map as neutral data, so that one renderer draws every system.

Points are in map units, with x to the right and y downwards. On a hex map one unit is the distance
between neighbouring hexes. Headings are degrees anticlockwise from the right, as seen on the picture.
"""

from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
MarkerKind = Literal["ship", "base", "craft", "missile", "drone"]


@dataclass(frozen=True)
class HexField:
    """Pointy-topped hexes within `radius` of (0, 0). Hex (q, r) is centred on (q + r/2, r·√3/2)."""

    radius: int
    sea: bool = False


@dataclass(frozen=True)
class OpenPlane:
    """Measured space inside a convex `edge`, with grid lines every `grid` units of the named `unit`."""

    edge: tuple[Point, ...]
    unit: str
    grid: float


@dataclass(frozen=True)
class Marker:
    """A missile or a drone takes no orders, so its code may be empty."""

    code: str
    side: str
    at: Point
    heading: float | None = None
    health: float = 1.0
    wreck: bool = False
    kind: MarkerKind = "ship"
    count: int = 1
    """How many craft or missiles it stands for."""
    drift: Point | None = None
    """Where its present velocity would carry it next round."""

    @property
    def number(self) -> str:
        """Its code without its side's letter."""
        return self.code.removeprefix(self.side)


@dataclass(frozen=True)
class Track:
    """The way a ship came or, if `planned`, the way its orders would take it."""

    side: str
    points: tuple[Point, ...]
    planned: bool = False
    heading: float | None = None
    """Which way a planned move leaves the ship facing."""


@dataclass(frozen=True)
class Shot:
    side: str
    source: Point
    target: Point
    hit: bool


@dataclass(frozen=True)
class Zone:
    """An outlined area that matters to a side, such as a ship's reach. The crop widens for it only if `framed`."""

    side: str
    outline: tuple[Point, ...]
    label: str = ""
    framed: bool = False


@dataclass(frozen=True)
class Planet:
    at: Point
    radius: float
    label: str


@dataclass(frozen=True)
class Scene:
    ground: HexField | OpenPlane
    markers: tuple[Marker, ...]
    tracks: tuple[Track, ...] = ()
    shots: tuple[Shot, ...] = ()
    zones: tuple[Zone, ...] = ()
    planets: tuple[Planet, ...] = ()
