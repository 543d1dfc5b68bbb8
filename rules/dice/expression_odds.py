"""The odds of any piece of dice notation."""

import operator
from collections import defaultdict
from dataclasses import replace

from rules.dice import caveats
from rules.dice.budget import Budget, TooCostly
from rules.dice.chances import add, certain, mapped, weighted
from rules.dice.extremes import check_divisor, dice_needed, parts
from rules.dice.limits import MAX_DICE
from rules.dice.odds import Odds
from rules.dice.parsing import parse
from rules.dice.pool_odds import pool_odds
from rules.dice.rolling import operate, too_many_dice
from rules.dice.sampling import sample
from rules.dice.spelling import reading
from rules.dice.tree import Expression, Negation, Operation, Operator, Pool
from rules.refusal import Refusal

_MICROSECONDS = 250_000
_DEVIATIONS = 14  # Even one long chain of explosions passes this many less than once in a million rolls.


def odds_of(text: str) -> Odds:
    """Exact if that is quick, and otherwise an estimate whose caveat says so. Or raises a Refusal."""
    expression, repeats, _ = parse(text)
    mean, variance = (figure * (repeats or 1) for figure in dice_needed(expression))
    if mean > MAX_DICE:
        raise too_many_dice()
    try:
        found = _exact(expression, Budget(_MICROSECONDS))
    except TooCostly:
        for part in parts(expression):
            if isinstance(part, Operation) and part.operator == "/":
                check_divisor(part.right)
        found = sample(expression)
    notes = [found.caveat]
    if repeats and repeats > 1:
        notes.insert(0, caveats.ONE_REPEAT)
    if mean + _DEVIATIONS * variance**0.5 > MAX_DICE:
        notes.append(caveats.DICE_LIMIT)
    return replace(found, caveat=caveats.merged(*notes))


def odds_beside_roll(text: str) -> Odds | None:
    """None if they are refused: dice that have fallen stand, even if another throw might have divided by zero."""
    try:
        return odds_of(text)
    except Refusal:
        return None


def reading_of(text: str) -> str:
    """How `text` was understood, as plain text."""
    read = reading(parse(text))
    return f"{read.spelling} ({read.words})" if read.words else read.spelling


def _exact(expression: Expression, budget: Budget) -> Odds:
    if isinstance(expression, Pool):
        return pool_odds(expression, budget)
    if isinstance(expression, Negation):
        return _negated(_exact(expression.operand, budget), budget)
    if isinstance(expression, Operation):
        left, right = _exact(expression.left, budget), _exact(expression.right, budget)
        if expression.operator == "/":
            if 0 in right.chances:
                raise Refusal("That can divide by zero. Divide by something that cannot come to 0, as in 4d6/2.")
            if right.caveat:
                check_divisor(expression.right)
        return _combined(left, expression.operator, right, budget)
    return certain(expression)


def _negated(odds: Odds, budget: Budget) -> Odds:
    budget.spend(len(odds.chances))
    return mapped(odds, operator.neg)


def _combined(left: Odds, sign: Operator, right: Odds, budget: Budget) -> Odds:
    if sign in "+-":
        for one_end in min, max:
            for other_end in min, max:
                operate(one_end(left.chances), sign, other_end(right.chances))  # Refuses a result too large.
        return add(left, right if sign == "+" else _negated(right, budget), budget=budget)
    pairs = len(left.chances) * len(right.chances)
    budget.spend(pairs, pairs // 2 if sign == "*" else 0)
    weights: dict[int, float] = defaultdict(float)
    for one, one_chance in left.chances.items():
        for other, other_chance in right.chances.items():
            weights[operate(one, sign, other)] += one_chance * other_chance
    return weighted(weights, left.caveat, right.caveat)
