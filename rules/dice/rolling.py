"""Rolls a piece of dice notation, keeping what happened to every die."""

import operator
from dataclasses import dataclass
from functools import partial

from rules.dice.limits import MAX_DICE, MAX_NUMBER
from rules.dice.parsing import parse
from rules.dice.source import Dice
from rules.dice.tree import Expression, Faces, Negation, Notation, Operation, Operator, Pool
from rules.refusal import Refusal

_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


@dataclass(slots=True)
class Throw:
    """How one pool fell."""

    pool: Pool
    faces: list[int]  # After rerolls. A die that exploded is followed by the die that it added.
    rerolled: dict[int, int]  # The first face of each rerolled die, by its place in `faces`.
    dropped: list[int]  # Places in `faces`.
    chains: list[list[int]] | None = None  # For compounding dice: the rolls that each of `faces` is the sum of.


@dataclass(slots=True)
class Outcome:
    """One pass through the expression."""

    total: int
    throws: list[Throw]  # From left to right.


@dataclass(slots=True)
class Roll:
    notation: Notation
    outcomes: list[Outcome]
    dice: list[int]  # Every face, in the order rolled.

    @property
    def total(self) -> int | list[int]:
        totals = [outcome.total for outcome in self.outcomes]
        return totals if self.notation.repeats else totals[0]


def roll(text: str, dice: Dice) -> Roll:
    """Rolls `text`, or raises a Refusal."""
    notation = parse(text)
    cup = Cup(dice)
    outcomes = []
    for _ in range(notation.repeats or 1):
        throws: list[Throw] = []
        outcomes.append(Outcome(evaluate(notation.expression, cup, throws), throws))
    return Roll(notation, outcomes, cup.rolled)


def successes(pool: Pool, face: int) -> int:
    """What a kept die adds to its pool's count: 1, 0 or -1."""
    if pool.target is not None and face >= pool.target:
        return 1
    return -1 if pool.failure is not None and face <= pool.failure else 0


def operate(left: int, sign: Operator, right: int) -> int:
    if sign == "/" and right == 0:
        raise Refusal("That divides by zero. Divide by something that cannot come to 0, as in 4d6/2.")
    value: int = _OPERATIONS[sign](left, right)
    if abs(value) > MAX_NUMBER:
        raise Refusal(f"The result is too large: it passes {MAX_NUMBER:,}. Use smaller numbers.")
    return value


def drops(pool: Pool, thrown: int) -> tuple[int, int]:
    """How many of the lowest dice are dropped, and how many of the highest, out of `thrown`."""
    lowest = max(thrown - pool.keep_highest, 0) if pool.keep_highest else pool.drop_lowest or 0
    highest = max(thrown - pool.keep_lowest, 0) if pool.keep_lowest else pool.drop_highest or 0
    return lowest, highest


def too_many_dice() -> Refusal:
    return Refusal(
        f"That takes more than {MAX_DICE:,} dice, counting repeats, rerolls and explosions. Roll fewer at a time."
    )


class Cup:
    """Every die of a roll comes from here, so that one budget covers them all."""

    def __init__(self, dice: Dice, most: int = MAX_DICE) -> None:
        self._dice = dice
        self._most = most
        self.rolled: list[int] = []

    def shake(self, how_many: int, faces: Faces) -> list[int]:
        if len(self.rolled) + how_many > self._most:
            raise too_many_dice()
        sides = len(faces)
        shown = []
        for _ in range(how_many):
            shown.append(faces[self._dice.roll(sides) - 1])
        self.rolled += shown
        return shown


def evaluate(expression: Expression, cup: Cup, throws: list[Throw]) -> int:
    """The expression's value. Adds the pools that it throws to `throws`."""
    if isinstance(expression, Pool):
        throw = _throw(expression, cup)
        throws.append(throw)
        return _score(throw)
    if isinstance(expression, Operation):
        left = evaluate(expression.left, cup, throws)
        right = evaluate(expression.right, cup, throws)
        return operate(left, expression.operator, right)
    if isinstance(expression, Negation):
        return -evaluate(expression.operand, cup, throws)
    return expression


def _throw(pool: Pool, cup: Cup) -> Throw:
    """Rolls as at a table: all the first dice, then the rerolls, then each chain of explosions."""
    faces = cup.shake(pool.size, pool.faces)
    rerolled = {}
    if pool.reroll:
        for place, face in enumerate(faces):
            if face in pool.reroll:
                rerolled[place] = face
                [faces[place]] = cup.shake(1, pool.faces)
    if pool.explode and pool.compound:
        chains = [[face] for face in faces]
        for chain in chains:
            while chain[-1] in pool.explode:
                chain += cup.shake(1, pool.faces)
        faces = list(map(sum, chains))
        return Throw(pool, faces, rerolled, _dropped(pool, faces), chains)
    if pool.explode:
        first_dice, first_rerolled = faces, rerolled
        faces, rerolled = [], {}
        for place, face in enumerate(first_dice):
            if place in first_rerolled:
                rerolled[len(faces)] = first_rerolled[place]
            faces.append(face)
            while faces[-1] in pool.explode:
                faces += cup.shake(1, pool.faces)
    return Throw(pool, faces, rerolled, _dropped(pool, faces))


def _dropped(pool: Pool, faces: list[int]) -> list[int]:
    lowest, highest = drops(pool, len(faces))
    if not lowest and not highest:
        return []
    ranked = sorted(range(len(faces)), key=faces.__getitem__)
    return ranked[:lowest] + ranked[len(faces) - highest :]


def _score(throw: Throw) -> int:
    worth = throw.faces
    if throw.pool.target is not None:
        worth = list(map(partial(successes, throw.pool), worth))
    score = sum(worth)
    for place in throw.dropped:
        score -= worth[place]
    return score
