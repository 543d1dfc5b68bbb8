"""A ship's condition as neutral data, so that one renderer shows every system.

A sheet's picture is a column of blocks. `str` of a block says in words what it shows.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from itertools import groupby


class Role(Enum):
    """What a part is for, which gives it the same colour in every system."""

    HULL = auto()
    WEAPON = auto()
    DEFENCE = auto()
    DRIVE = auto()
    CONTROL = auto()
    CREW = auto()
    STORE = auto()


class State(StrEnum):
    WORKING = ""
    DAMAGED = "damaged"
    SPENT = "spent"
    LOST = "lost"


class Icon(Enum):
    DRIVE = auto()
    JUMP = auto()
    SIGHT = auto()
    SHIELD = auto()
    UMBRELLA = auto()
    BURST = auto()
    TORPEDO = auto()
    NEEDLE = auto()
    CLUSTER = auto()
    MISSILE = auto()
    CRATE = auto()
    CRAFT = auto()


class Outline(Enum):
    """The look of a hull."""

    POINTED = auto()
    BLUNT = auto()
    ROUND = auto()
    SAIL = auto()
    STEAM = auto()


@dataclass(frozen=True)
class Gauge:
    name: str
    left: int
    full: int

    def __str__(self) -> str:
        return f"{self.name} {self.left:,} of {self.full:,}"


@dataclass(frozen=True)
class Summary:
    """A ship's line in the status embed. The first gauge is its main measure of life."""

    place: str
    gauges: tuple[Gauge, ...] = ()
    figures: str = ""
    design: str = ""
    """Its class, such as "Frigate". An unidentified contact has none."""


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    note: str = ""

    @classmethod
    def of(cls, name: str, now: float, built: float) -> "Figure":
        return cls(name, f"{now:g}", "" if now == built else f"was {built:g}")

    def __str__(self) -> str:
        return _noted(f"{self.name} {self.value}", self.note)


@dataclass(frozen=True)
class Figures:
    """The numbers that a player looks for first, written large."""

    figures: tuple[Figure, ...]

    def __str__(self) -> str:
        return _titled("", self.figures)


@dataclass(frozen=True)
class Bars:
    title: str
    gauges: tuple[Gauge, ...]

    def __str__(self) -> str:
        return _titled(self.title, self.gauges)


@dataclass(frozen=True)
class Track(Gauge):
    """Boxes that are crossed off from the first. `stars` are numbered from 1, and `note` follows the last box."""

    role: Role = Role.HULL
    stars: tuple[int, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class Tracks:
    title: str
    tracks: tuple[Track, ...]
    key: str = ""

    def __str__(self) -> str:
        return _titled(self.title, (track for track in self.tracks if track.name))


@dataclass(frozen=True)
class Tile:
    name: str
    role: Role
    symbol: Icon | str = ""
    detail: str = ""
    state: State = State.WORKING
    arcs: tuple[tuple[str, bool], ...] = ()
    """Equal arcs clockwise from the bow, each with whether it fires there. They are drawn as a ring."""
    slots: tuple[tuple[int, State], ...] = ()
    """The slots that each of several like fits takes."""

    def __str__(self) -> str:
        covered = [arc for arc, covers in self.arcs if covers]
        arcs = covered and ("all round" if len(covered) == len(self.arcs) else " ".join(covered))
        code = self.symbol if isinstance(self.symbol, str) and not self.arcs else ""
        return _noted(f"{code} {self.name}".strip(), ", ".join(filter(None, (self.detail, arcs or "", self.state))))


@dataclass(frozen=True)
class Tiles:
    title: str
    tiles: tuple[Tile, ...]
    across: int = 3

    def __str__(self) -> str:
        runs = ((str(tile), len(list(run))) for tile, run in groupby(self.tiles))
        return _titled(self.title, (text if count == 1 else f"{count} × {text}" for text, count in runs))


@dataclass(frozen=True)
class Decks:
    """Tiles laid out inside a hull."""

    outline: Outline
    decks: tuple[Tiles, ...]

    def __str__(self) -> str:
        return ". ".join(map(str, self.decks))


@dataclass(frozen=True)
class Quarters:
    """A figure for each side of a hull, clockwise from the bow."""

    title: str
    outline: Outline
    figures: tuple[Figure, ...]

    def __str__(self) -> str:
        return _titled(self.title, self.figures)


@dataclass(frozen=True)
class Cell:
    letter: str
    role: Role
    lost: bool = False


@dataclass(frozen=True)
class Grid:
    """Rows are top first, and numbered from the bottom left. The key stands beside them."""

    rows: tuple[tuple[Cell, ...], ...]
    key: tuple[Tile, ...]

    def __str__(self) -> str:
        return _titled("Cells", self.key)


@dataclass(frozen=True)
class Row:
    name: str
    values: tuple[str, ...]
    lost: bool = False


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]

    def __str__(self) -> str:
        rows = (_noted(row.name, State.LOST if row.lost else "; ".join(filter(None, row.values))) for row in self.rows)
        return _titled(_noted(self.title, "; ".join(self.columns)), rows)


@dataclass(frozen=True)
class Beside:
    left: "Block"
    right: "Block"

    def __str__(self) -> str:
        return f"{self.left}. {self.right}"


Block = Figures | Bars | Tracks | Tiles | Decks | Quarters | Grid | Table | Beside


@dataclass(frozen=True)
class Sheet:
    """`design`, `crew` and `build` head the picture. A sheet with no blocks has none."""

    design: str = ""
    crew: str = ""
    build: str = ""
    """What the design is, such as its size and cost."""
    blocks: tuple[Block, ...] = ()
    situation: tuple[str, ...] = ()
    """Sentences that make sense only in a battle, such as where it is."""
    notes: tuple[str, ...] = ()
    """Sentences for whatever else the picture does not say."""


def _noted(text: str, note: str) -> str:
    return f"{text} ({note})" if note else text


def _titled(title: str, items: Iterable[object]) -> str:
    text = ", ".join(map(str, items))
    return ": ".join(filter(None, (title, text)))
