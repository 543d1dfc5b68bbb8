"""From a scenario to a battle's setup: each side's budget, and the fleet that it brings, borrows or is given."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import cycle
from typing import TYPE_CHECKING

from rules.battle.battle_setup import BattleSetup, Entry, Pace, Player, autopilot
from rules.battle.board import MOST_SHIPS_A_SIDE, Design, Side
from rules.library.fleets import TOLERANCE, fighting_points, fleet_points, generate_fleet, is_within
from rules.library.missions import MOST_ADDED, stage, tilt
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.library.scenarios import Scenario

MOST_SHIPS_IN_A_MISSION = MOST_SHIPS_A_SIDE - MOST_ADDED


class Difficulty(StrEnum):
    EASY = "easy"
    EVEN = "even"
    HARD = "hard"
    MIRROR = "mirror"
    """The enemy is a copy of the largest fleet."""

    @property
    def factor(self) -> float:
        """What it multiplies the autopilot's budget by."""
        return {Difficulty.EASY: 0.85, Difficulty.HARD: 1.15}.get(self, 1)


@dataclass(frozen=True)
class Muster:
    """What decides the fleets, besides the scenario and who plays it."""

    own: Sequence[Entry] = ()
    """Campaign ships, each with its side and commander."""
    points: int | None = None
    """The largest side's budget. The others keep their proportions."""
    difficulty: Difficulty = Difficulty.EVEN
    seed: str = ""
    designs: Sequence[Design] = ()
    """The campaign's warships that an enemy may have."""
    referee: str | None = None
    """A side that the referee fills in for is an enemy, as the autopilot's is."""


@dataclass(frozen=True)
class Mustered:
    battle_setup: BattleSetup
    misses: Sequence[str]
    """A sentence for each budget that no fleet could meet."""


def draw_up(scenario: Scenario, players: Sequence[Player], pace: Pace, muster: Muster) -> Mustered:
    """A side with no player goes to the autopilot. The same arguments give the same battle."""
    teams = _teams(scenario, players)
    fleets, misses = _fleets(scenario, teams, muster)
    entries, mission = [*scenario.entries, *(ship for fleet in fleets.values() for ship in fleet)], scenario.mission
    if scenario.stock_mission:
        entries, mission = stage(scenario.system, scenario.stock_mission, fleets, muster.seed)
        # Side D keeps the name that it had in the lobby, even if nobody took C.
        mission = mission.but(side_names={side: scenario.mission.side_names[side] for side in fleets})
    battle_setup = BattleSetup(
        system=scenario.system_id,
        title=scenario.title,
        pace=pace,
        options=scenario.options,
        players=[player for team in teams.values() for player in team],
        entries=_commanded(entries, teams, keepable=not scenario.points),
        mission=mission,
    )
    return Mustered(battle_setup.under(scenario.options), misses)


def budgets(scenario: Scenario, players: Sequence[Player], muster: Muster) -> dict[Side, float]:
    """The points of each side that has any. With no limit, those of a stock mission follow the strongest fleet."""
    teams = {side: team for side, team in _teams(scenario, players).items() if scenario.points_of(side)}
    if muster.points or not scenario.follows_fleets:
        scale = _scale(scenario, muster.points)
    else:
        brought = (
            _strength(scenario, team, _own(muster, side)) / scenario.points_of(side) for side, team in teams.items()
        )
        scale = max(brought) or 1
    found = {
        side: scale * scenario.points_of(side) * (muster.difficulty.factor if _is_enemy(team, muster) else 1)
        for side, team in teams.items()
    }
    if scenario.stock_mission and not muster.points:
        # A mission's odds change with the size of its fleets. A side that brought no ships makes up the difference.
        change = tilt(scenario.system, scenario.stock_mission, scale)
        if not _own(muster, "B"):
            found["B"] *= change
        elif not _own(muster, "A"):
            found["A"] /= change
    return found


def limit(scenario: Scenario, side: Side, points: int | None) -> float | None:
    """The most that the side's players may bring, if there is a most."""
    if scenario.follows_fleets and not points:
        return None
    return round(_scale(scenario, points) * scenario.points_of(side), 2)


def _fleets(
    scenario: Scenario, teams: Mapping[Side, Sequence[Player]], muster: Muster
) -> tuple[dict[Side, list[Entry]], list[str]]:
    """The ships of each side that has points, and a sentence for each budget that was missed."""
    allowed = budgets(scenario, [player for team in teams.values() for player in team], muster)
    fleets = {side: _own(muster, side) for side in allowed}
    for side, fleet in fleets.items():
        _check_own(scenario, side, fleet, limit(scenario, side, muster.points))

    misses = []
    # People's fleets come first, so that their enemies can suit them.
    for side in sorted(allowed, key=lambda side: _is_enemy(teams[side], muster)):
        own = fleets[side]
        if not (borrowers := _without_ships(teams[side], own)):
            continue
        # A limit counts a damaged ship in full.
        worth = fleet_points if limit(scenario, side, muster.points) else fighting_points
        budget = allowed[side] - worth(scenario.system, own)
        if _is_enemy(teams[side], muster) and muster.difficulty is Difficulty.MIRROR and any(fleets.values()):
            given = _mirror(side, max(fleets.values(), key=len))
        else:
            given = _generated(scenario, side, budget, borrowers, fleets, muster)
            misses += _miss(side, fleet_points(scenario.system, given), budget)
        # Borrowed ships can be kept, so a budget of the players' own choosing must not be a way to a free armada.
        is_modest = allowed[side] <= scenario.points_of(side)
        terms = {"only_as_prize": not is_modest} if _is_enemy(teams[side], muster) else {"keepable": is_modest}
        fleets[side] = [*own, *_dealt([ship.but(**terms) for ship in given], borrowers)]
    return {side: [ship.but(deploys=True) for ship in fleet] for side, fleet in fleets.items()}, misses


def _scale(scenario: Scenario, points: int | None) -> float:
    return points / max(scenario.points.values()) if points and scenario.points else 1


def _teams(scenario: Scenario, players: Sequence[Player]) -> dict[Side, list[Player]]:
    sides = sorted({*scenario.sides, *(player.side for player in players if player.side in scenario.possible_sides)})
    return {side: [player for player in players if player.side == side] or [autopilot(side)] for side in sides}


def _own(muster: Muster, side: Side) -> list[Entry]:
    return [ship for ship in muster.own if ship.side == side]


def _is_enemy(team: Sequence[Player], muster: Muster) -> bool:
    return all(player.pilot or player.id == muster.referee for player in team)


def _without_ships(team: Sequence[Player], own: Sequence[Entry]) -> list[Player]:
    aboard = {who for ship in own for who in (ship.commander, *ship.officers.values())}
    return [player for player in team if player.id not in aboard]


def _strength(scenario: Scenario, team: Sequence[Player], own: Sequence[Entry]) -> float:
    """A player who borrows gets as much as the average teammate brings."""
    if not own:
        return 0
    owners = len({ship.commander for ship in own})
    return fighting_points(scenario.system, own) * (owners + len(_without_ships(team, own))) / owners


def _room(scenario: Scenario, side: Side) -> int:
    return MOST_SHIPS_IN_A_MISSION if scenario.stock_mission else MOST_SHIPS_A_SIDE - len(scenario.fleet(side))


def _check_own(scenario: Scenario, side: Side, own: Sequence[Entry], most: float | None) -> None:
    if len(own) > (room := _room(scenario, side)):
        raise Refusal(f"Side {side} has {len(own)} ships, and the most is {room}. Press Choose ships.")
    if most is not None and (cost := fleet_points(scenario.system, own)) > most:
        raise Refusal(f"Side {side} is bringing {cost:.10g} points, and the limit is {most:.10g}. Press Choose ships.")


def _generated(
    scenario: Scenario,
    side: Side,
    budget: float,
    borrowers: Sequence[Player],
    fleets: Mapping[Side, Sequence[Entry]],
    muster: Muster,
) -> list[Entry]:
    """With a ship for each of the borrowers."""
    own, room = fleets[side], _room(scenario, side) - len(fleets[side])
    no_room = Refusal(
        f"Side {side} has no room or points left for {borrowers[-1].name} to borrow a ship. "
        "Bring fewer with Choose ships, or change sides."
    )
    if room < len(borrowers) or budget <= 0:
        raise no_room
    others = [*scenario.entries, *(ship for fleet in fleets.values() for ship in fleet)]
    ships = generate_fleet(
        scenario.system,
        side,
        budget,
        muster.seed,
        enemy=[ship for ship in others if ship.side != side] or own,
        designs=muster.designs if _is_enemy(borrowers, muster) else (),
        least=len(borrowers),
        room=room,
        taken=[ship.name for ship in others],
    )
    most = limit(scenario, side, muster.points)
    if own and most and fleet_points(scenario.system, [*own, *ships]) > (1 + TOLERANCE) * most:
        raise no_room
    return ships


def _mirror(side: Side, fleet: Sequence[Entry]) -> list[Entry]:
    return [
        Entry(side=side, name=f"Rival {number}", design=ship.design, battles=ship.battles)
        for number, ship in enumerate(fleet, 1)
    ]


def _miss(side: Side, points: float, budget: float) -> list[str]:
    if is_within(points, budget):
        return []
    how = "stronger" if points > budget else "weaker"
    return [f"No fleet comes within {TOLERANCE:.0%} of {budget:,.0f} points, so side {side}'s is {how} than that."]


def _dealt(ships: Sequence[Entry], team: Sequence[Player]) -> list[Entry]:
    return [ship.but(commander=team[number % len(team)].id) for number, ship in enumerate(ships)]


def _commanded(entries: Sequence[Entry], teams: Mapping[Side, Sequence[Player]], keepable: bool) -> list[Entry]:
    """Deals the scenario's own ships, the earliest to arrive first. They keep the order that objectives go by."""
    dealt = list(entries)
    for side, team in teams.items():
        fleet = sorted((ship.arrives, n) for n, ship in enumerate(entries) if ship.side == side and not ship.commander)
        for (_, n), player in zip(fleet, cycle(team)):
            dealt[n] = entries[n].but(commander=player.id, keepable=keepable)
    return dealt
