"""Ships coming onto the table: at the start, or when a GM brings one in."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from rules.battle.battle_setup import HEADINGS, BattleSetup, Entry, enlist, placing
from rules.battle.board import Side
from rules.battle.events import Event
from rules.battle.mission import Mission
from rules.battle.mission_progress import Awaited
from rules.dice.source import Dice
from rules.tabletop.ground import Ground
from rules.tabletop.pieces import B, S
from rules.tabletop.places import check_places, clear_place, on

Berth = tuple[Any, float]
"""A place to start at, and a heading in degrees."""


@dataclass(frozen=True)
class Arrival:
    entry: Entry
    common: Mapping[str, Any]
    """The fields that every `Ship` has."""
    at: Any
    heading: float
    dice: Dice
    events: list[Event] = field(default_factory=list)
    """For anything that was rolled for it."""


class Deployment(ABC, Generic[B, S]):
    @abstractmethod
    def empty(self, battle_setup: BattleSetup, /) -> B:
        """The board with no ships on it."""

    @abstractmethod
    def berths(self, board: B, battle_setup: BattleSetup, side: Side, /) -> Iterator[Berth]:
        """Where the side's ships start, in order."""

    @abstractmethod
    def launch(self, board: B, arrival: Arrival, /) -> S:
        """The ship, with its crew and the damage that it brings."""

    def begin(self, board: B, dice: Dice, /) -> tuple[B, Sequence[Event]]:
        """Once every ship is there: refuses a battle that cannot be fought, or rolls what comes before round 1."""
        return board, ()

    def join(self, board: B, ship: S, arrival: Arrival, /) -> B:
        """Adds a latecomer."""
        return board.with_ship(ship)

    def check(self, battle_setup: BattleSetup, /) -> None:
        check_places(self.empty(battle_setup.but(mission=Mission())).ground, battle_setup)

    def deploy(self, battle_setup: BattleSetup, dice: Dice, /) -> tuple[B, Sequence[Event]]:
        board, entries = self.empty(battle_setup).but(terrain=battle_setup.mission.terrain), battle_setup.entries
        berths = {side: self.berths(board, battle_setup, side) for side in battle_setup.sides}
        ships, events = dict[str, S](), list[Event]()
        for common in enlist(entries):
            entry = entries[common["entry"]]
            at, heading = placed(board.ground, entry, next(berths[entry.side]))
            at = clear_place(board.ground, battle_setup.mission.terrain, at, [ship.at for ship in ships.values()])
            ships[common["code"]] = self.launch(board, Arrival(entry, common, at, heading, dice, events))
        board, opening = self.begin(board.but(ships=ships), dice)
        return board, [*events, *opening]

    def place(self, board: B, entry: Entry, common: Mapping[str, Any], at: str, dice: Dice, /) -> B:
        """A latecomer heads for the middle."""
        where = board.ground.read(at)
        arrival = Arrival(entry, common, where, board.ground.inwards(where), dice)
        ship = self.launch(board, arrival)
        board.require_room(ship)
        return self.join(board, ship, arrival)

    def awaited(self, board: B, battle_setup: BattleSetup, /) -> Iterator[Awaited]:
        """Unless they have places of their own, they come in where their side began."""
        berths = {side: self.berths(board, battle_setup, side) for side in battle_setup.sides}
        for index, entry in enumerate(battle_setup.entries):
            if entry.arrives > 1:
                at, heading = placed(board.ground, entry, next(berths[entry.side]))
                yield Awaited(index=index, entry=entry, at=at, heading=heading)

    def arrive(self, board: B, mission: Mission, ship: Awaited, common: Mapping[str, Any], dice: Dice, /) -> B:
        at = clear_place(board.ground, mission.terrain, on(board.ground, ship.at), board.taken(""))
        arrival = Arrival(ship.entry, common, at, ship.heading, dice)
        return self.join(board, self.launch(board, arrival), arrival)


def placed(ground: Ground[Any], entry: Entry, berth: Berth) -> Berth:
    """The berth, but for any place or heading that the scenario gives the ship."""
    wanted = placing(entry)
    return on(ground, wanted.at) if wanted.at else berth[0], HEADINGS[wanted.heading] if wanted.heading else berth[1]
