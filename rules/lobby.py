"""Who is on which side, and with what, before a battle begins."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from pydantic import JsonValue
from pydantic.fields import FieldInfo

from rules.battle.battle_setup import BattleSetup, Entry, Pace, Player, autopilot
from rules.battle.board import SIDES, Design, Side, side_letter
from rules.battle.system import AnySystem
from rules.campaign.campaign import Campaign, Member
from rules.campaign.fleet import FleetShip
from rules.frozen import Frozen
from rules.library.scenarios import Scenario
from rules.names import counted, listed
from rules.refusal import Refusal, quoted
from rules.systems import SYSTEMS
from rules.tabletop.options import Fleets, matters

MOST_PLAYERS_A_SIDE = 8


class OptionalRule(NamedTuple):
    id: str
    name: str
    about: str
    is_on: bool


@dataclass(frozen=True)
class ShipChoice:
    """One player's ships, as they stand for a lobby."""

    fit: Sequence[FleetShip]
    bringing: Sequence[FleetShip]
    why_not: Sequence[str]
    points: int | None


class Terms(Frozen):
    """What `/battle start` was asked for, besides what to fight."""

    pace: Pace = Pace.SWIFT
    points: int | None = None
    """The most that a side may bring."""
    deadline: int | Literal["usual"] | None = "usual"
    refereed: bool = False

    def packed(self) -> str:
        """Short enough for a control's id."""
        return json.dumps(list(self.model_dump(mode="json").values()), separators=(",", ""))

    @classmethod
    def unpacked(cls, text: str) -> Self:
        return cls.model_validate(dict(zip(cls.model_fields, json.loads(text), strict=False)))


class Lobby(Frozen):
    system_id: str
    scenario: Scenario | None
    """None where players bring their own ships."""
    terms: Terms
    referee: Member | None = None
    players: tuple[Player, ...] = ()
    picks: Mapping[str, Mapping[int, str]] = {}
    """The ships that each player chose, with their names. One who has not chosen brings all that can come."""
    chosen_rules: tuple[str, ...] | None = None
    """The optional rules that are on, once somebody has changed them."""

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_id]

    @property
    def title(self) -> str:
        return self.scenario.title if self.scenario else "Open battle"

    @property
    def sides(self) -> list[Side]:
        """A battle of players' own ships has A and B, and any other side that someone joins."""
        if self.scenario:
            return self.scenario.sides
        return [side for side in SIDES if side in SIDES[:2] or self.team(side)]

    @property
    def options(self) -> Mapping[str, JsonValue]:
        options = dict(self.scenario.options if self.scenario else {})
        if self.chosen_rules is not None:
            options |= {id: id in self.chosen_rules for id in self.optional_rules}
        return options

    @property
    def optional_rules(self) -> Mapping[str, FieldInfo]:
        fields = self.system.options_model.model_fields
        return {id: field for id, field in fields.items() if field.annotation is bool and field.title}

    @property
    def rules_on(self) -> list[str]:
        options = self.system.options_model.model_validate(self.options)
        return [id for id in self.optional_rules if getattr(options, id)]

    def rules_on_offer(self, brought: Sequence[FleetShip]) -> list[OptionalRule]:
        """Those that matter to the fleets, and any that has been switched. `brought` are players' own ships."""
        on = self.rules_on
        fleets = Fleets(self._designs(brought), on, bool(self.scenario) or not all(map(self.team, self.sides)))
        return [
            OptionalRule(id, field.title or id, field.description or "", id in on)
            for id, field in self.optional_rules.items()
            # A referee can bring in any ship later.
            if self.referee or (id in on) != field.default or matters(field, fleets)
        ]

    def with_rules(self, offered: Collection[str], chosen: Collection[str]) -> Self:
        """A rule that the menu did not offer stays as it was."""
        return self.but(chosen_rules=(*(id for id in self.rules_on if id not in {*offered, *chosen}), *chosen))

    def team(self, side: Side) -> list[Player]:
        return [player for player in self.players if player.side == side]

    def seat_of(self, player: str) -> Player | None:
        return next((seated for seated in self.players if seated.id == player), None)

    def seated(self, player: str) -> Player:
        if seat := self.seat_of(player):
            return seat
        raise Refusal("You are not in this lobby. Press Join, or use /battle join.")

    def joined(self, player: str, name: str, wanted: str | None) -> Self:
        """Seats the player on the side asked for, or else on the one with the fewest."""
        seat = self.seat_of(player)
        if seat and not wanted:
            raise Refusal(f"You are already on side {seat.side}. To change, use /battle join with a side.")
        others = self.but(players=tuple(each for each in self.players if each.id != player))
        if wanted:
            side = self._side_called(wanted)
        else:
            side = min(self.sides, key=lambda side: (not others._has_room(side), len(others.team(side))))
        if not others._has_room(side):
            free = others.sides_with_room()
            onward = f"Join side {listed(free, 'or')}." if free else "/battle start offers a thread for another."
            raise Refusal(f"Side {side} is full, with {counted(len(others.team(side)), 'player')}. {onward}")
        return self.but(players=(*others.players, Player(id=player, name=name, side=side)))

    def shipmates_side(self, player: str, fleet: Sequence[FleetShip], campaign: Campaign) -> Side | None:
        """The side of someone here who shares one of the ships being brought with the player."""
        owners = (player, *(each.id for each in self.players))
        for ship in (ship for owner in owners for ship in self.bringing(owner, fleet, campaign)):
            aboard = {ship.owner.id, *(station.member.id for station in ship.record.stations.values())}
            mates = [each for each in self.players if each.id in aboard]
            if player in aboard and mates:
                return mates[0].side
        return None

    def sides_with_room(self) -> list[Side]:
        return [side for side in self._possible_sides() if self._has_room(side)]

    def require_part(self, player: str) -> None:
        if not (self.referee and self.referee.id == player):
            self.seated(player)

    def left(self, player: str) -> Self:
        if self.referee and self.referee.id == player and not self.seat_of(player):
            return self.but(referee=None)
        seat = self.seated(player)
        return self.but(
            players=tuple(each for each in self.players if each != seat),
            picks={who: ships for who, ships in self.picks.items() if who != player},
        )

    def bringing(self, player: str, fleet: Sequence[FleetShip], campaign: Campaign) -> list[FleetShip]:
        """Which of the campaign's ships the player is bringing."""
        if player in self.picks:
            return [ship for ship in self.owned(player, fleet) if ship.id in self.picks[player]]
        return [ship for ship in self.owned(player, fleet) if not unfit(ship, campaign)]

    def owned(self, player: str, fleet: Sequence[FleetShip]) -> list[FleetShip]:
        return [ship for ship in fleet if ship.owner.id == player and ship.system is self.system and ship.is_afloat]

    def battle_setup(self, fleet: Sequence[FleetShip], campaign: Campaign) -> BattleSetup:
        """An empty side goes to the referee if they have none yet, and otherwise to the autopilot."""
        empty = [side for side in self.sides if not self.team(side)]
        fillers = {side: autopilot(side) for side in empty}
        if empty and self.referee and not self.seat_of(self.referee.id):
            fillers[empty[0]] = Player(id=self.referee.id, name=self.referee.name, side=empty[0])
        players = [*self.players, *fillers.values()]
        referee = self.referee.id if self.referee else None
        if self.scenario:
            return self.scenario.battle_setup(players, self.terms.pace).under(self.options, referee)
        entries = [entry for side in self.sides for entry in self._entries(side, fleet, campaign)]
        largest = max(([entry for entry in entries if entry.side == side] for side in self.sides), key=len)
        entries += [
            Entry(side=side, commander=filler.id, name=f"Rival {number}", design=ship.design, battles=ship.battles)
            for side, filler in fillers.items()
            for number, ship in enumerate(largest, 1)
        ]
        entries.sort(key=lambda entry: entry.side)
        return BattleSetup(
            system=self.system_id, title=self.title, pace=self.terms.pace, players=players, entries=entries
        ).under(self.options, referee)

    def _designs(self, brought: Sequence[FleetShip]) -> list[Design]:
        if not self.scenario:
            return [ship.design for ship in brought if ship.design]
        written = {str(entry.design["name"]): entry.design for entry in self.scenario.entries}
        return list(map(self.system.shipyard.design_model.model_validate, written.values()))

    def _entries(self, side: Side, fleet: Sequence[FleetShip], campaign: Campaign) -> list[Entry]:
        team = self.team(side)
        ships = [ship for player in team for ship in self.bringing(player.id, fleet, campaign)]
        if why := next(filter(None, (unfit(ship, campaign) for ship in ships)), None):
            raise Refusal(f"{why} Or leave it out with Choose ships.")
        if self.terms.points and (cost := total_points(ships)) > self.terms.points:
            raise Refusal(
                f"Side {side} is bringing {cost:.10g} points, and the limit is {self.terms.points}. Press Choose ships."
            )

        entries = [_entry(ship, team, campaign) for ship in ships]
        busy = {who for entry in entries for who in (entry.commander, *entry.officers.values())}
        if idle := next((player for player in team if player.id not in busy), None):
            reasons = filter(None, (unfit(ship, campaign) for ship in self.owned(idle.id, fleet)))
            onward = next(reasons, "They can add one with /fleet add, pick one with Choose ships, or /battle leave.")
            raise Refusal(f"{idle.name} is bringing no {self.system.name} ship. {onward}")
        return entries

    def _possible_sides(self) -> Sequence[Side]:
        return self.sides if self.scenario else SIDES

    def _side_called(self, typed: str) -> Side:
        for side in self._possible_sides():
            if side_letter(typed) == side:
                return side
        raise Refusal(f"This battle has no side {quoted(typed)}. Choose {listed(self._possible_sides(), 'or')}.")

    def _has_room(self, side: Side) -> bool:
        ships = len(self.scenario.fleet(side)) if self.scenario else MOST_PLAYERS_A_SIDE
        return len(self.team(side)) < min(ships, MOST_PLAYERS_A_SIDE)


@dataclass(frozen=True)
class OpenLobby:
    """A lobby as it is shown."""

    battle: int
    lobby: Lobby
    rules: Sequence[OptionalRule]


def total_points(ships: Sequence[FleetShip]) -> float:
    """Prices are in hundredths, which floats do not add exactly."""
    return round(sum(ship.points or 0 for ship in ships), 2)


def unfit(ship: FleetShip, campaign: Campaign) -> str:
    """Why a ship cannot be brought to a battle, with the remedy, or nothing if it can."""
    if not ship.record.design:
        return f"{ship.name} has no design. /fleet edit gives it one."
    if ship.fighting_in:
        return f"{ship.name} is in another battle."
    if not ship.is_free:
        return f"{ship.name} is waiting for a GM's /fleet approve."
    if campaign.settings.carried_damage and (condition := ship.condition) and not condition.can_fight:
        remedy = "It needs a month in dock (/crew duty), or the GM's" if campaign.game_masters else "Use"
        return f"{ship.name} is out of action. {remedy} /fleet repair."
    if missing := ship.lacks_research(campaign):
        return f"{ship.name} needs research: {missing}. The GM grants it with /campaign research."
    return ""


def _entry(ship: FleetShip, team: Sequence[Player], campaign: Campaign) -> Entry:
    """Nobody is put in a battle by someone else, so a station is held only by a member who joined the side."""
    present = {player.id for player in team}
    held = {phase: station for phase, station in ship.record.stations.items() if station.member.id in present}
    return Entry(
        side=team[0].side,
        name=ship.name,
        design=ship.record.design,
        battles=ship.battles,
        commander=ship.owner.id,
        fleet_id=ship.id,
        damage=ship.record.damage if campaign.settings.carried_damage else None,
        bonus=ship.bonus,
        officers={phase: station.member.id for phase, station in held.items()},
        figures={phase: station.figure for phase, station in held.items() if station.figure is not None},
    )
