"""A scenario: the ships of each side, what they fight for, and the options that they fight under."""

from collections.abc import Mapping, Sequence

from pydantic import JsonValue

from rules.battle.battle_setup import BattleSetup, Entry, Pace, Player
from rules.battle.board import SIDES, Side
from rules.battle.mission import Mission
from rules.battle.system import AnySystem
from rules.frozen import Frozen
from rules.library.fleets import usual_points
from rules.library.muster import Muster, draw_up
from rules.systems import SYSTEMS


class Scenario(Frozen):
    id: str
    system_id: str
    title: str
    about: str
    options: Mapping[str, JsonValue]
    entries: tuple[Entry, ...]
    points: Mapping[Side, int] = {}
    """What a side brings of its own, besides its entries."""
    mission: Mission = Mission()
    stock_mission: str = ""
    """The name of the stock mission that it is, which is laid out only once the fleets are known."""
    most_sides: int = 2
    """Up to this many may join, each with the first side's points."""
    is_open: bool = False

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_id]

    @property
    def sides(self) -> list[Side]:
        return sorted({*self.points, *(entry.side for entry in self.entries)})

    @property
    def possible_sides(self) -> list[Side]:
        return sorted({*self.sides, *SIDES[: self.most_sides]})

    @property
    def follows_fleets(self) -> bool:
        """Whether its points are only proportions, and no limit."""
        return self.is_open or bool(self.stock_mission)

    def points_of(self, side: Side) -> int:
        return self.points.get(side if side in self.sides else SIDES[0], 0)

    def fleet(self, side: Side) -> list[Entry]:
        return [entry for entry in self.entries if entry.side == side]

    def battle_setup(
        self, players: Sequence[Player], pace: Pace = Pace.SWIFT, muster: Muster | None = None
    ) -> BattleSetup:
        """A side with no player goes to the autopilot, and one with points but no ships gets a generated fleet."""
        return draw_up(self, players, pace, muster or Muster()).battle_setup


def open_battle(system: AnySystem) -> Scenario:
    """Players' own ships on an empty table."""
    return Scenario(
        id="",
        system_id=system.id,
        title="Open battle",
        about="",
        options={},
        entries=(),
        points=dict.fromkeys(SIDES[:2], usual_points(system)),
        most_sides=len(SIDES),
        is_open=True,
    )
