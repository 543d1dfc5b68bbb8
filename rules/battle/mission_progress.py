"""How far a battle's mission has come."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.battle.battle_setup import Entry
from rules.battle.board import Ship, Side
from rules.battle.mission import Mission, Objective, Place
from rules.frozen import Frozen


class Enrolled(Frozen):
    """What one of the battle's entries was when the battle began."""

    side: Side
    name: str
    is_own: bool
    """Whether it is in a player's fleet."""
    points: float
    strength: float
    """Its points, less the share that it had lost to damage. An unarmed ship has none."""


class Awaited(Frozen):
    """A ship that has yet to arrive."""

    index: int
    """Its place among the battle's entries."""
    entry: Entry
    at: Place
    heading: float


class Coming(NamedTuple):
    """What a reader knows of a ship that has yet to arrive."""

    side: Side
    round: int
    name: str


class MissionProgress(Frozen):
    roll: tuple[Enrolled, ...] = ()
    """In the order of the battle's entries. A ship that a GM brings in is not on it."""
    awaited: tuple[Awaited, ...] = ()
    earned: Mapping[int, tuple[int, ...]] = {}
    """By each objective's place in the mission: the entries that have scored it or, for a `hold`, the rounds."""

    def enrolled(self, ship: Ship) -> Enrolled | None:
        return self.roll[ship.entry] if ship.entry is not None and ship.entry < len(self.roll) else None

    def score(self, mission: Mission, side: Side) -> int:
        goals = enumerate(mission.objectives)
        earned = (goal.score * len(self.earned.get(number, ())) for number, goal in goals if goal.side == side)
        return mission.head_starts.get(side, 0) + sum(earned)

    def entries_in(self, objective: Objective) -> Sequence[int]:
        """Those that the objective is about."""
        if objective.ships or objective.type == "hold":
            return objective.ships
        is_hostile = objective.type == "destroy"
        return [index for index, each in enumerate(self.roll) if (each.side != objective.side) == is_hostile]
