"""The stock missions as `data/missions` writes them, for any system and any fleets.

A place is `[east, north]` from the plan's anchor and, like a radius, is measured in spans.
"""

from functools import cache
from typing import Literal

from rules.battle.board import SIDES, Side
from rules.battle.mission import Edge, Goal, Place, Start, Terrain
from rules.frozen import Frozen
from rules.geometry.plane import turned
from rules.library.stock_designs import data_folder, read_data

MISSIONS = ("encounter", "escort", "raid", "blockade", "ambush", "relief")

Role = Literal["freighters", "depot"]
Group = Side | Role | Literal["flagship"]
"""A side's letter stands for the fleet that it brings. The flagship is side A's dearest ship."""


class Span(Frozen):
    """So many moves and so many weapon ranges, of the middling ship by points in a group or in every fleet."""

    moves: float
    ranges: float = 0
    of: Group | None = None


class Wards(Frozen):
    """Ships that the mission gives a side to look after."""

    role: Role
    at: Place
    usually: int
    """How many there are, unless the fleet is too large or too small for that."""


class Help(Frozen):
    share: float
    """Of the side's own points."""
    arrives: int
    at: Place


class Task(Frozen):
    """An objective."""

    type: Goal
    score: int
    ships: Group | None = None
    times: Group | None = None
    """Multiplies the score by the number of these ships."""
    by_points: bool = False
    """Whether a ship scores for each tenth of the group's points that it has, rather than once."""
    needs: float | None = None
    """The share of the whole score that wins. The enemy starts one point short of it."""
    at: Place | None = None
    radius: float = 0
    edge: Edge | None = None


class SidePlan(Frozen):
    name: str = ""
    starts: tuple[Start, ...]
    wards: Wards | None = None
    help: Help | None = None
    objectives: tuple[Task, ...] = ()


class MissionPlan(Frozen):
    title: str
    about: str
    rounds: int
    anchor: Edge | None = None
    """The middle of this edge or, without one, of the map."""
    span: Span
    terrain: tuple[Terrain, ...]
    sides: tuple[SidePlan, ...]
    rivals: tuple[str, ...] = ()
    """Names for as many sides as may play. The plan then gives one side and its terrain, and the rest are the same."""

    @property
    def most_sides(self) -> int:
        return len(self.rivals or self.sides)

    def for_sides(self, count: int) -> "MissionPlan":
        """With every side written out. Rivals are spaced evenly round the anchor."""
        if not self.rivals:
            return self
        # Hexes have no quarter turn, but four sides on the diagonals mirror one another.
        first = 45 if count == 4 else 0
        turns = [first + 360 * number / count for number in range(count)]
        sides = (
            self.sides[0].but(name=name, starts=tuple(_turned(start, turn) for start in self.sides[0].starts))
            for name, turn in zip(self.rivals, turns, strict=False)
        )
        terrain = (each.but(at=turned(each.at, turn)) for turn in turns for each in self.terrain)
        return self.but(sides=tuple(sides), terrain=tuple(terrain), rivals=())

    @property
    def by_side(self) -> dict[Side, SidePlan]:
        return dict(zip(SIDES, self.sides, strict=False))


@cache
def mission_plan(name: str) -> MissionPlan:
    return MissionPlan.model_validate(read_data(data_folder("missions") / f"{name}.toml"))


def _turned(start: Start, turn: float) -> Start:
    return Start(at=turned(start.at, turn), heading=(start.heading or 0) + turn)
