"""Many battles between pilots, to see how a scenario plays."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import median

from rules.battle.battle_setup import BattleSetup
from rules.battle.board import Result, Side
from rules.battle.pilots import play_out
from rules.battle.system import AnySystem


@dataclass(frozen=True)
class Outcome:
    result: Result
    rounds: int


@dataclass(frozen=True)
class Tally:
    battles: int
    wins: dict[Side, int]
    draws: int
    timeouts: int
    median_rounds: float


def simulate(system: AnySystem, battle_setup: BattleSetup, seed: str) -> Outcome:
    battle = deque(play_out(system, battle_setup, seed, Random(seed)), maxlen=1)[0].battle
    assert battle.result
    return Outcome(battle.result, battle.round)


def tally(sides: Sequence[Side], outcomes: Sequence[Outcome]) -> Tally:
    winners = [outcome.result.winner for outcome in outcomes]
    return Tally(
        battles=len(outcomes),
        wins={side: winners.count(side) for side in sides},
        draws=winners.count(None),
        timeouts=sum(outcome.result.timed_out for outcome in outcomes),
        median_rounds=median(outcome.rounds for outcome in outcomes),
    )
