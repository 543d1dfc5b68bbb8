"""What a war's map shows, as plain values. Whatever is in one is drawn, so it holds no secret from its reader."""

from dataclasses import dataclass

from rules.battle.scene import Point


@dataclass(frozen=True)
class Force:
    side: str
    ships: int
    heaviest: int
    """The size of its largest ship, from 1 to 4."""


@dataclass(frozen=True)
class Place:
    name: str
    at: Point
    """In any unit: the map is stretched to fill the picture."""
    value: int
    holder: str | None = None
    is_home: bool = False
    is_blockaded: bool = False
    has_battle: bool = False
    forces: tuple[Force, ...] = ()


@dataclass(frozen=True)
class Voyage:
    """A planned move, between places that are given by name."""

    side: str
    start: str
    end: str
    ships: int


@dataclass(frozen=True)
class Score:
    side: str
    name: str
    points: int


@dataclass(frozen=True)
class Theatre:
    caption: str
    at_sea: bool
    places: tuple[Place, ...]
    lanes: tuple[tuple[str, str], ...]
    scores: tuple[Score, ...]
    voyages: tuple[Voyage, ...] = ()
    battles_are_past: bool = False
