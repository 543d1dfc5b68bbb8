"""A map as neutral data, so that one renderer draws every system.

Points are in map units, with x to the right and y downwards. On a hex map one unit is the distance
between neighbouring hexes. Headings are degrees anticlockwise from the right, as seen on the picture.
"""

from dataclasses import dataclass, replace
from typing import Literal

from rules.geometry.plane import ahead

Point = tuple[float, float]
Outline = tuple[Point, ...]

TerrainName = Literal["rock", "field", "island", "shoal"]
Hull = Literal[
    "warship",
    "carrier",
    "freighter",
    "base",
    "living ship",
    "fighter",
    "galley",
    "sailing ship",
    "steamship",
    "starship",
    "contact",
    "missile",
    "drone",
]
Looks = tuple[Hull, int, int]
"""What picks a ship's silhouette: its kind of hull, its size, and how many craft it is."""
"""A starship is one among ships of the sea, and drawn from the side as they are. A contact is unidentified."""


@dataclass(frozen=True)
class HexField:
    """Pointy-topped hexes within `radius` of (0, 0). Hex (q, r) is centred on (q + r/2, r·√3/2)."""

    radius: int
    sea: bool = False

    @property
    def edge(self) -> Outline:
        """The hexagon that its ragged rim runs along."""
        return tuple(ahead((0, 0), heading, self.radius + 0.5) for heading in range(0, 360, 60))


@dataclass(frozen=True)
class OpenPlane:
    """Measured space inside a convex `edge`, with grid lines every `grid` units of the named `unit`.

    Players count y upwards, so the point (x, y) is their (x, -y).
    """

    edge: Outline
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
    hull: Hull = "warship"
    size: int = 2
    """From 1 for a frigate, through destroyer and cruiser, to 4 for a battleship."""
    count: int = 1
    """How many craft or missiles it stands for."""
    place: str = ""
    """Where it is, as players write it."""
    drift: Point | None = None
    """Where its present velocity would carry it next round."""
    track: tuple[Point, ...] = ()
    """The way that it came."""
    hit: tuple[str, ...] = ()
    """The ships that it has hit since."""
    course: tuple[Point, ...] = ()
    """The way that its orders would take it."""
    final_heading: float | None = None
    """Which way they would leave it facing."""
    is_objective: bool = False

    @property
    def number(self) -> str:
        """Its code without its side's letter."""
        return self.code.removeprefix(self.side)

    @property
    def end(self) -> Point:
        return self.course[-1] if self.course else self.at


@dataclass(frozen=True)
class Feature:
    """A planet or an objective, which may matter to one `side` above all. The key names it."""

    name: str
    outline: Outline
    side: str = ""
    look: Literal["area", "planet", "exit"] = "area"
    way_out: float = 0
    """The heading over an exit, whose outline is a line along the map's edge."""


@dataclass(frozen=True)
class Patch:
    """A piece of terrain. On hexes it covers those within `radius` of its own."""

    name: TerrainName
    at: Point
    radius: float
    place: str

    @property
    def blocks(self) -> bool:
        return self.name in ("rock", "island")


@dataclass(frozen=True)
class Band:
    """What a ship can fire on within some range, all round or in one named arc. An arc's outline starts at the ship."""

    outline: Outline
    range: int
    name: str = ""
    labelled: bool = True


@dataclass(frozen=True)
class Room:
    """Everywhere that a ship's next move can end."""

    code: str
    outline: Outline


@dataclass(frozen=True)
class Plan:
    """What a map adds when it is about one ship. Its `bands` lie round the end of its course."""

    code: str
    bands: tuple[Band, ...] = ()
    room: Outline = ()
    """The ship's own, which the picture holds so that it keeps still while the course is changed."""
    enemy_rooms: tuple[Room, ...] = ()
    targets: tuple[str, ...] = ()
    nearest: str | None = None
    mentioned: tuple[str, ...] = ()
    """Enemies that the text beside the picture speaks of. An arrow points to each that is out of it."""

    @property
    def foes(self) -> tuple[str, ...]:
        """The enemies that must be in the picture."""
        return (*self.targets, self.nearest) if self.nearest else self.targets


@dataclass(frozen=True)
class Scene:
    ground: HexField | OpenPlane
    markers: tuple[Marker, ...]
    features: tuple[Feature, ...] = ()
    plan: Plan | None = None
    terrain: tuple[Patch, ...] = ()

    def marker(self, code: str) -> Marker:
        return next(marker for marker in self.markers if marker.code == code)

    def last_phase(self) -> "Scene":
        """Once anything has been hit, the moves that came before are old news."""
        if not any(marker.hit for marker in self.markers):
            return self
        return replace(self, markers=tuple(replace(marker, track=()) for marker in self.markers))
