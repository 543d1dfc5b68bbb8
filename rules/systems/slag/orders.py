"""Slag! orders, in their standard spellings."""

from dataclasses import dataclass
from typing import ClassVar

from rules.geometry.legs import spell_legs
from rules.tabletop.orders import Dash, FireOrder, Keep

MOVE, FIRE = "move", "fire"
DECLARATIONS = ("thrust", "ecm", "scan", "load", "sprint")
ATTACKS = (FIRE, "ram", "board")
PICK_LISTS = ("aim", "lose")
CHORES = ("repair", "launch", "drone", "clamp", "drop", "throw")
CLOSING = ("engage", "board", "ram", "clamp")
"""Orders that take a ship with no move order to their target."""

JUMP, SILENT, SKIM, HOVER = (Dash(way) for way in ("jump", "silent", "skim", "hover"))

INCOMING, DRONES = "incoming", "drones"
"""Targets that are not ships: enemy missiles in flight, and enemy sensor drones."""
ALL, BEAMS, MISSILES = "all", "beams", "missiles"
COMBINED, POINTBLANK, FAST = MODES = ("combined", "pointblank", "fast")


@dataclass(frozen=True)
class Path:
    kind: ClassVar[str] = MOVE
    steps: tuple[int, ...] = ()

    def __str__(self) -> str:
        return spell_legs(self.steps)


@dataclass(frozen=True)
class Dock:
    kind: ClassVar[str] = MOVE
    target: str

    def __str__(self) -> str:
        return f"dock {self.target}"


@dataclass(frozen=True)
class Shot:
    """With no weapon named, the ship uses whatever is worth using."""

    target: str
    weapon: str | None = None
    count: int | None = None
    modes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.target, self.weapon, self.count, *self.modes) if part)


class Fire(FireOrder[Shot]):
    """Shots that name a weapon are served first."""


@dataclass(frozen=True)
class Command:
    """Any other order: a verb, and the words that go with it."""

    verb: str
    words: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return {"brake": "sprint", "release": "clamp"}.get(self.verb, self.verb)

    def __str__(self) -> str:
        return " ".join((self.verb, *self.words))


Move = Path | Keep | Dash | Dock
AnyOrder = Move | Fire | Command
