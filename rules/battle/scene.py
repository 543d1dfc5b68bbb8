"""A map as neutral data, so that one renderer draws every system.

Points are in map units, with x to the right and y downwards. On a hex map one unit is the distance
between neighbouring hexes. Headings are degrees anticlockwise from the right, as seen on the picture.
"""

from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True)
class HexField:
    """Pointy-topped hexes within `radius` of (0, 0). Hex (q, r) is centred on (q + r/2, r·√3/2)."""

    radius: int


@dataclass(frozen=True)
class Marker:
    code: str
    side: str
    at: Point
    heading: float | None = None
    health: float = 1.0
    wreck: bool = False


@dataclass(frozen=True)
class Track:
    """The way a ship came or, if `planned`, the way its orders would take it."""

    side: str
    points: tuple[Point, ...]
    planned: bool = False


@dataclass(frozen=True)
class Shot:
    side: str
    source: Point
    target: Point
    hit: bool


@dataclass(frozen=True)
class Zone:
    """An outlined area that matters to a side, such as a ship's reach. The crop does not widen for it."""

    side: str
    outline: tuple[Point, ...]
    label: str = ""


@dataclass(frozen=True)
class Scene:
    ground: HexField
    markers: tuple[Marker, ...]
    tracks: tuple[Track, ...] = ()
    shots: tuple[Shot, ...] = ()
    zones: tuple[Zone, ...] = ()
