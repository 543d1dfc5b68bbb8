"""The intents that steer for a place. Each comes to a `Goal`, which is all that a system's helm needs to know."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import dist, inf
from typing import Any, ClassVar

from rules.battle.mission import Edge, Place
from rules.geometry.plane import Point
from rules.tabletop.pieces import S, Tabletop


@dataclass(frozen=True)
class Goal:
    at: Any
    """Where the ship would like to end this move."""
    drift: Point = (0.0, 0.0)
    """How far that place moves each round, which a ship with momentum matches."""
    pace: float = inf
    """The furthest that the ship should go in a round."""
    edge: Edge | None = None
    """The edge to leave by. `at` is then just beyond it."""
    cut: str = ""
    """Why this is not quite what was ordered."""
    heading: float | None = None
    """Which way to face once it is there, in degrees."""


class Seek(ABC):
    """A move order that makes for a goal."""

    kind: ClassVar[str] = "move"

    @abstractmethod
    def goal(self, board: Tabletop[S], ship: S, /) -> Goal: ...

    @abstractmethod
    def check(self, sight: Tabletop[S], ship: S, /) -> None:
        """Refuses an order that makes no sense on this board."""


@dataclass(frozen=True)
class Go(Seek):
    """Make for a place as fast as it can, and stay there."""

    to: Place

    def __str__(self) -> str:
        return f"go {self._place}"

    @property
    def _place(self) -> str:
        return f"{self.to[0] + 0:g}, {self.to[1] + 0:g}"

    def goal(self, board: Tabletop[S], ship: S, /) -> Goal:
        return Goal(board.ground.read(self._place))

    def check(self, sight: Tabletop[S], ship: S, /) -> None:
        sight.require_no_rock(sight.ground.read(self._place))


@dataclass(frozen=True)
class Leave(Seek):
    """Leave the battle by one edge and no other."""

    edge: Edge

    def __str__(self) -> str:
        return f"flee {self.edge}"

    def goal(self, board: Tabletop[S], ship: S, /) -> Goal:
        ground = board.ground
        here = ground.on_picture(ship.at)

        def how_far(way_out: Any) -> tuple[float, float]:
            return ground.distance(ship.at, way_out), dist(here, ground.on_picture(way_out))

        exits = ground.exits(self.edge)
        clear = [at for at in exits if board.terrain_at(at) != "rock"] if board.terrain else exits
        return Goal(min(clear or exits, key=how_far), edge=self.edge)

    def check(self, sight: Tabletop[S], ship: S, /) -> None:
        """Every map has all four edges."""
