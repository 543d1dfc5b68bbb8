"""Many battles between pilots, to see how a scenario plays."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from statistics import median

from rules.battle.battle_setup import BattleSetup
from rules.battle.board import Fate, Result, Side
from rules.battle.events import Attack
from rules.battle.pilots import play_out
from rules.battle.system import AnySystem


@dataclass(frozen=True)
class Outcome:
    result: Result
    rounds: int
    first_shot_round: int | None
    losers: int
    """The crews of the sides that lost. A draw has none."""
    losers_home: int


@dataclass(frozen=True)
class Tally:
    battles: int
    wins: dict[Side, int]
    draws: int
    timeouts: int
    median_rounds: float
    first_shot_round: float | None
    """The median, in which a battle with no shot counts as later than any. None if half or more had none."""
    losers_home: float | None
    """The share of losing sides' crews that survived. None if nobody lost."""


def simulate(system: AnySystem, battle_setup: BattleSetup, seed: str) -> Outcome:
    first_shot = None
    for progress in play_out(system, battle_setup, seed, Random(seed)):
        shots = (
            stop.report.round for stop in progress.stops for event in stop.report.events if isinstance(event, Attack)
        )
        first_shot = first_shot or next(shots, None)
    battle = progress.battle
    assert battle.result
    winner, entries = battle.result.winner, battle_setup.entries
    losers = {number for number, entry in enumerate(entries) if winner not in (None, entry.side)}
    dead = {ship.entry for ship in battle.board.ships.values() if ship.fate is Fate.DESTROYED}
    return Outcome(battle.result, battle.round, first_shot, len(losers), len(losers - dead))


def tally(sides: Sequence[Side], outcomes: Sequence[Outcome]) -> Tally:
    winners = [outcome.result.winner for outcome in outcomes]
    first_shot = median(outcome.first_shot_round or inf for outcome in outcomes)
    losers = sum(outcome.losers for outcome in outcomes)
    return Tally(
        battles=len(outcomes),
        wins={side: winners.count(side) for side in sides},
        draws=winners.count(None),
        timeouts=sum(outcome.result.timed_out for outcome in outcomes),
        median_rounds=median(outcome.rounds for outcome in outcomes),
        first_shot_round=first_shot if first_shot < inf else None,
        losers_home=round(sum(outcome.losers_home for outcome in outcomes) / losers, 3) if losers else None,
    )
