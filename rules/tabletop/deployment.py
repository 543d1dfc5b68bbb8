"""Ships coming onto the table: at the start, or when a GM brings one in."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from rules.battle.battle_setup import HEADINGS, BattleSetup, Entry, enlist, placing
from rules.battle.board import MOST_SHIPS_A_SIDE, Side
from rules.battle.events import Event
from rules.battle.mission import Mission, Start
from rules.battle.mission_progress import Awaited
from rules.battle.view import View
from rules.battle.zones import Deploying, Position, Positions, Zone
from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.tabletop.formations import Area, areas, default_formation, line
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
    speeds: Sequence[int] = ()
    """What a player may start a ship at, in a system where speed carries over."""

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

    def front(self, board: B, battle_setup: BattleSetup, side: Side, /) -> Any:
        """The middle of the front of a side's zone, where the scenario gives it no `starts`."""
        return next(self.berths(board, battle_setup, side))[0]

    def bulk(self, ship: S, /) -> float:
        """The heaviest ships take the middle of a formation."""
        return 0

    def is_veiled(self, board: B, /) -> bool:
        """Whether a formation must not show which ship is which."""
        return False

    def speed_of(self, ship: S, /) -> int | None:
        return None

    def put(self, board: B, ship: S, position: Position, /) -> B:
        """Gives a ship that is in its place already the heading and speed that go with it."""
        return board.with_ship(ship)

    def heaviest_first(self, board: B, codes: Sequence[str], /) -> list[str]:
        if self.is_veiled(board):
            return [code for code in board.ships if code in codes]
        return sorted(codes, key=lambda code: -self.bulk(board.ships[code]))

    def zones(self, board: B, battle_setup: BattleSetup, side: Side, /) -> tuple[Zone, ...]:
        ground = board.ground
        starts = battle_setup.mission.starts.get(side) or [Start(at=self.front(board, battle_setup, side))]
        return tuple(
            Zone(front=each.at, heading=ground.inwards(on(ground, each.at)) if each.heading is None else each.heading)
            for each in starts
        )

    def formed_up(self, board: B, battle_setup: BattleSetup, /) -> tuple[B, Deploying | None]:
        """Ships with no place of their own form up if they were brought, or if their side has `starts`."""
        listed = {
            code: battle_setup.entries[ship.entry] for code, ship in board.ships.items() if ship.entry is not None
        }
        forming = {
            code: entry
            for code, entry in listed.items()
            if (entry.deploys or entry.side in battle_setup.mission.starts) and not placing(entry).at
        }
        if not forming:
            return board, None
        zones = {side: self.zones(board, battle_setup, side) for side in battle_setup.sides}
        taken, positions = [board.ships[code].at for code in listed if code not in forming], {}
        for side in zones:
            fleet = self.heaviest_first(board, [code for code, entry in forming.items() if entry.side == side])
            squadrons = {code: "" if self.is_veiled(board) else forming[code].squadron for code in fleet}
            for code, at, zone in default_formation(areas(board, zones, side), squadrons, taken):
                positions[code] = Position(at=at, heading=placed(board.ground, forming[code], (at, zone.heading))[1])
                taken.append(at)
        people = {player.id for player in battle_setup.players if not player.pilot}
        ships = tuple(code for code, entry in forming.items() if entry.deploys and entry.commander in people)
        return self.positioned(board, positions), Deploying(zones=zones, ships=ships) if ships else None

    def check_positions(self, view: View[Any], positions: Positions, /) -> None:
        assert view.deploying
        sight, ground = view.sight, view.sight.ground
        taken = {ship.at: ship.code for ship in sight.afloat() if ship.code not in positions}
        for code, position in positions.items():
            ship, at = sight.ships[code], on(ground, position.at)
            own = areas(sight, view.deploying.zones, ship.side)
            facing = (area for area in own if area.zone.heading == position.heading)
            if not any(area.holds(at) or at == ship.at for area in facing):
                raise Refusal(f"Your zone has no room for {code} there. Try another formation, or fewer ships.")
            if not ground.crowds and taken.setdefault(at, code) != code:
                raise Refusal(f"{taken[at]} is at {ground.label(at)}, and two ships cannot share a hex.")
            if position.speed not in (None, self.speed_of(ship), *self.speeds):
                most = f"A ship starts at speed {self.speeds[-1]} at most." if self.speeds else ""
                raise Refusal(most or "Ships have no speed to start with in this system. Leave that out.")

    def positioned(self, board: B, positions: Positions, /) -> B:
        """A ship whose place has been taken since it was chosen gets the nearest."""
        taken = [ship.at for ship in board.afloat() if ship.code not in positions] if positions else []
        for code, position in positions.items():
            if board.is_afloat(code):
                taken.append(clear_place(board.ground, board.terrain, on(board.ground, position.at), taken))
                board = self.put(board, board.ships[code].but(at=taken[-1]), position)
        return board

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
        berths = {side: self._late_berths(board, battle_setup, side) for side in battle_setup.sides}
        for index, entry in enumerate(battle_setup.entries):
            if entry.arrives > 1:
                at, heading = placed(board.ground, entry, next(berths[entry.side]))
                yield Awaited(index=index, entry=entry, at=at, heading=heading)

    def arrive(self, board: B, mission: Mission, ship: Awaited, common: Mapping[str, Any], dice: Dice, /) -> B:
        at = clear_place(board.ground, mission.terrain, on(board.ground, ship.at), board.taken(""))
        arrival = Arrival(ship.entry, common, at, ship.heading, dice)
        return self.join(board, self.launch(board, arrival), arrival)

    def _late_berths(self, board: B, battle_setup: BattleSetup, side: Side) -> Iterator[Berth]:
        if side not in battle_setup.mission.starts:
            return self.berths(board, battle_setup, side)
        own = [Area(board.ground, zone) for zone in self.zones(board, battle_setup, side)]
        return (
            (clear_place(board.ground, (), area.place_of(slot)), area.zone.heading)
            for slot in line(MOST_SHIPS_A_SIDE)
            for area in own
        )


def placed(ground: Ground[Any], entry: Entry, berth: Berth) -> Berth:
    """The berth, but for any place or heading that the scenario gives the ship."""
    wanted = placing(entry)
    return on(ground, wanted.at) if wanted.at else berth[0], HEADINGS[wanted.heading] if wanted.heading else berth[1]
