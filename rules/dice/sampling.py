"""Estimates odds by rolling, for expressions that would take too long to work out."""

import random
from collections import Counter

from rules.dice import caveats
from rules.dice.chances import weighted
from rules.dice.extremes import dice_needed, parts
from rules.dice.odds import Odds
from rules.dice.rolling import Cup, evaluate
from rules.dice.tree import Expression, Pool

_MICROSECONDS = 150_000
_MOST_ROLLS = 20_000
_MOST_DICE = 100_000  # In one roll: out of reach, so that a sample ignores the limit on dice as exact odds do.


class _QuickDice:
    """Quicker than SeededDice, for a bias far below what a sample can show."""

    def __init__(self) -> None:
        self._random = random.Random(0).random

    def roll(self, sides: int) -> int:
        return int(self._random() * sides) + 1


def sample(expression: Expression) -> Odds:
    price = 2 + sum(4 if isinstance(part, Pool) else 0.5 for part in parts(expression))
    price += 0.5 * dice_needed(expression)[0]
    rolls = min(_MOST_ROLLS, int(round(_MICROSECONDS / price, -2)) or 100)
    dice = _QuickDice()
    totals = Counter(evaluate(expression, Cup(dice, _MOST_DICE), []) for _ in range(rolls))
    return weighted(totals, caveats.sampled(rolls))
