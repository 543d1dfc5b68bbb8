"""Who is on which side, and with what, before a battle begins."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from pydantic import JsonValue
from pydantic.fields import FieldInfo

from rules.battle.battle_setup import Entry, Pace, Player
from rules.battle.board import SIDES, Design, Side, side_letter
from rules.battle.system import AnySystem
from rules.campaign.campaign import Campaign, Member
from rules.campaign.fleet import FleetShip
from rules.frozen import Frozen, unwritten
from rules.library.fleets import fighting_points, possible_designs
from rules.library.muster import Difficulty, Muster, Mustered, budgets, draw_up, limit
from rules.library.scenarios import Scenario, open_battle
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
    points: float | None
    """The side's limit."""
    can_borrow: bool


class Terms(Frozen):
    """What `/battle start` was asked for, besides what to fight."""

    pace: Pace = Pace.SWIFT
    points: int | None = None
    """The most that a side may bring."""
    deadline: int | Literal["usual"] | None = "usual"
    refereed: bool = False
    difficulty: Difficulty = unwritten(Difficulty.EVEN)

    def packed(self) -> str:
        """Short enough for a control's id. Posted ids hold the fields in order, so a new one goes last."""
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
    """The ships that each player chose, with their names. One who has not chosen brings all that can come.

    In a scenario, one who brings none borrows a fleet.
    """
    awaited: Mapping[str, tuple[int, ...]] = {}
    """Each player's survivors that could not come. Any that is fit in time comes too, unless they choose afresh."""
    chosen_rules: tuple[str, ...] | None = None
    """The optional rules that are on, once somebody has changed them."""
    follows: int | None = None
    """The battle whose survivors it was opened for."""
    front: int | None = unwritten(None)
    """Set for a war's battle, which begins with nobody having gathered."""

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_id]

    @property
    def fought_as(self) -> Scenario:
        return self.scenario or open_battle(self.system)

    @property
    def title(self) -> str:
        return self.fought_as.title

    @property
    def sides(self) -> list[Side]:
        """The scenario's, and any other that it allows and someone has joined."""
        always = self.fought_as.sides
        return [side for side in SIDES if side in always or self.team(side)]

    @property
    def takes_own_ships(self) -> bool:
        return bool(self.fought_as.points)

    @property
    def has_generated_enemy(self) -> bool:
        return any(self.fought_as.points_of(side) and not self.team(side) for side in self.sides)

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
            awaited={who: ships for who, ships in self.awaited.items() if who != player},
        )

    def with_ships(self, player: str, ships: Sequence[FleetShip], awaited: Sequence[FleetShip] = ()) -> Self:
        return self.but(
            picks={**self.picks, player: {ship.id: ship.name for ship in ships}},
            awaited={**self.awaited, player: tuple(ship.id for ship in awaited)},
        )

    def bringing(self, player: str, fleet: Sequence[FleetShip], campaign: Campaign) -> list[FleetShip]:
        """Which of the campaign's ships the player is bringing."""
        owned = self.owned(player, fleet)
        if player not in self.picks:
            return [ship for ship in owned if not unfit(ship, campaign)]
        picked, awaited = self.picks[player], self.awaited.get(player, ())
        return [ship for ship in owned if ship.id in picked or (ship.id in awaited and not unfit(ship, campaign))]

    def owned(self, player: str, fleet: Sequence[FleetShip]) -> list[FleetShip]:
        return [ship for ship in fleet if ship.owner.id == player and ship.system is self.system and ship.is_afloat]

    def brought(self, fleet: Sequence[FleetShip], campaign: Campaign) -> dict[str, list[FleetShip]]:
        """By player, for those on a side that brings its own ships."""
        bringers = (player.id for player in self.players if self.fought_as.points_of(player.side))
        return {player: self.bringing(player, fleet, campaign) for player in bringers}

    def limit(self, side: Side) -> float | None:
        return limit(self.fought_as, side, self.terms.points)

    def budgets(self, fleet: Sequence[FleetShip], campaign: Campaign) -> dict[Side, float]:
        """As they would be if the battle began now."""
        return budgets(self.fought_as, self._everyone(), self._muster(fleet, campaign))

    def strengths(self, fleet: Sequence[FleetShip], campaign: Campaign) -> dict[Side, float]:
        """What each side's own ships count for, after damage."""
        own = self._muster(fleet, campaign).own
        return {side: fighting_points(self.system, [ship for ship in own if ship.side == side]) for side in self.sides}

    def mustered(
        self, fleet: Sequence[FleetShip], campaign: Campaign, seed: str, designs: Sequence[Design]
    ) -> Mustered:
        """`designs` are the campaign's warships that a generated enemy may have."""
        ships = (ship for ships in self.brought(fleet, campaign).values() for ship in ships)
        if why := next(filter(None, (unfit(ship, campaign) for ship in ships)), None):
            raise Refusal(f"{why} Or leave it out with Choose ships.")
        muster = replace(self._muster(fleet, campaign), seed=seed, designs=designs)
        if not self.scenario:
            self._require_ships(muster.own, fleet, campaign)
        drawn = draw_up(self.fought_as, self._everyone(), self.terms.pace, muster)
        return replace(drawn, battle_setup=drawn.battle_setup.under(self.options, muster.referee))

    def _everyone(self) -> list[Player]:
        """The first empty side goes to the referee, if they have none yet."""
        empty = [side for side in self.sides if not self.team(side)]
        if empty and self.referee and not self.seat_of(self.referee.id):
            return [*self.players, Player(id=self.referee.id, name=self.referee.name, side=empty[0])]
        return list(self.players)

    def _muster(self, fleet: Sequence[FleetShip], campaign: Campaign) -> Muster:
        own = [
            _entry(ship, self.team(self.seated(player).side), campaign)
            for player, ships in self.brought(fleet, campaign).items()
            for ship in ships
            if ship.design
        ]
        return Muster(own, self.terms.points, self.terms.difficulty, referee=self.referee.id if self.referee else None)

    def _designs(self, brought: Sequence[FleetShip]) -> list[Design]:
        written = {str(entry.design["name"]): entry.design for entry in self.fought_as.entries}
        designs = [*map(self.system.shipyard.design_model.model_validate, written.values())]
        designs += [ship.design for ship in brought if ship.design]
        if self.scenario and self.takes_own_ships:
            designs += possible_designs(self.system, designs)
        return designs

    def _require_ships(self, own: Sequence[Entry], fleet: Sequence[FleetShip], campaign: Campaign) -> None:
        """Nobody borrows for an open battle."""
        busy = {who for entry in own for who in (entry.commander, *entry.officers.values())}
        if idle := next((player for player in self.players if player.id not in busy), None):
            reasons = filter(None, (unfit(ship, campaign) for ship in self.owned(idle.id, fleet)))
            onward = next(reasons, "They can add one with /fleet add, pick one with Choose ships, or /battle leave.")
            raise Refusal(f"{idle.name} is bringing no {self.system.name} ship. {onward}")

    def _possible_sides(self) -> Sequence[Side]:
        return self.fought_as.possible_sides

    def _side_called(self, typed: str) -> Side:
        for side in self._possible_sides():
            if side_letter(typed) == side:
                return side
        raise Refusal(f"This battle has no side {quoted(typed)}. Choose {listed(self._possible_sides(), 'or')}.")

    def _has_room(self, side: Side) -> bool:
        scenario = self.fought_as
        ships = MOST_PLAYERS_A_SIDE if scenario.points_of(side) else len(scenario.fleet(side))
        return len(self.team(side)) < min(ships, MOST_PLAYERS_A_SIDE)


@dataclass(frozen=True)
class OpenLobby:
    """A lobby as it is shown."""

    battle: int
    lobby: Lobby
    rules: Sequence[OptionalRule]
    brought: Mapping[str, Sequence[FleetShip]]
    budgets: Mapping[Side, float]
    strengths: Mapping[Side, float]


@dataclass(frozen=True)
class NextMission:
    """The lobby that a player has entered with a battle's survivors."""

    lobby: Lobby
    kept: Sequence[FleetShip]
    """Borrowed ships that have just become the player's."""
    staying: Sequence[str]
    """Why each survivor that cannot go yet is held back."""
    game_masters: Sequence[str]


def total_points(ships: Sequence[FleetShip]) -> float:
    """Prices are in hundredths, which floats do not add exactly."""
    return round(sum(ship.points or 0 for ship in ships), 2)


def unfit(ship: FleetShip, campaign: Campaign) -> str:
    """Why a ship cannot be brought to a battle, with the remedy, or nothing if it can."""
    if not ship.record.design:
        return f"{ship.name} has no design. /fleet edit gives it one."
    if ship.in_war:
        return f"{ship.name} is enlisted, and fights only the war's battles. /fleet add builds one that is not."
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
        squadron=ship.record.squadron,
        damage=ship.record.damage if campaign.settings.carried_damage else None,
        bonus=ship.bonus,
        officers={phase: station.member.id for phase, station in held.items()},
        figures={phase: station.figure for phase, station in held.items() if station.figure is not None},
    )
