"""A scenario: the ships of each side, what they fight for, and the options that they fight under."""

from collections.abc import Mapping, Sequence

from pydantic import JsonValue

from rules.battle.battle_setup import BattleSetup, Entry, Pace, Player, autopilot
from rules.battle.board import Side
from rules.battle.mission import Mission
from rules.battle.system import AnySystem
from rules.frozen import Frozen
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

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_id]

    @property
    def sides(self) -> list[Side]:
        return sorted({*self.points, *(entry.side for entry in self.entries)})

    def fleet(self, side: Side) -> list[Entry]:
        return [entry for entry in self.entries if entry.side == side]

    def battle_setup(self, players: Sequence[Player], pace: Pace = Pace.SWIFT) -> BattleSetup:
        """Deals each side's ships among its players. A side with none goes to the autopilot."""
        seated: list[Player] = []
        entries = list(self.entries)
        for side in self.sides:
            team = [player for player in players if player.side == side] or [autopilot(side)]
            seated += team
            # Objectives point at entries, so their order is kept. Nobody should have to wait for a first ship.
            fleet = sorted((entry.arrives, index) for index, entry in enumerate(entries) if entry.side == side)
            for n, (_, index) in enumerate(fleet):
                entries[index] = entries[index].but(commander=team[n % len(team)].id)
        return BattleSetup(
            system=self.system.id,
            title=self.title,
            pace=pace,
            options=self.options,
            players=seated,
            entries=entries,
            mission=self.mission,
        )
