"""What a battle is fought for, and over. Places are in the system's own coordinates."""

from collections.abc import Mapping
from typing import Literal

from rules.battle.board import Side
from rules.frozen import Frozen

Place = tuple[float, float]
Edge = Literal["north", "east", "south", "west"]


class Terrain(Frozen):
    type: Literal["rock", "field"]
    at: Place
    radius: float


class Objective(Frozen):
    side: Side
    type: Literal["destroy", "protect", "hold", "exit"]
    score: int
    ships: tuple[int, ...] = ()
    """By their places among the battle's entries. An `exit` with none is for all of the side's ships."""
    at: Place | None = None
    radius: float = 0
    edge: Edge | None = None


class Mission(Frozen):
    about: str = ""
    """The briefing."""
    side_names: Mapping[Side, str] = {}
    rounds: int | None = None
    terrain: tuple[Terrain, ...] = ()
    objectives: tuple[Objective, ...] = ()
    breaks_off: bool = False
    """Whether a beaten side leaves by itself."""
