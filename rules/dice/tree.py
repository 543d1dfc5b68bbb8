"""The syntax tree of a roll: an immutable value that keeps its meaning and forgets its spelling."""

from typing import Literal, NamedTuple, TypeAlias

Operator: TypeAlias = Literal["+", "-", "*", "/"]


class Pool(NamedTuple):
    """Like dice thrown together. The modifiers apply in the order of these fields."""

    size: int
    faces: range  # 1 to the number of sides, or -1 to 1 for Fate dice.
    reroll: range | None = None  # First dice showing these faces are rolled again, once.
    explode: range | None = None  # These faces add a further die to the pool, which may explode in turn.
    keep_highest: int | None = None
    keep_lowest: int | None = None
    drop_highest: int | None = None
    drop_lowest: int | None = None
    target: int | None = None  # If set, the pool scores 1 for each die of this or more, instead of its sum,
    failure: int | None = None  # and loses 1 for each die of this or less.


class Negation(NamedTuple):
    operand: "Expression"


class Operation(NamedTuple):
    left: "Expression"
    operator: Operator
    right: "Expression"


Expression: TypeAlias = int | Pool | Negation | Operation


class Notation(NamedTuple):
    expression: Expression
    repeats: int | None = None  # None gives one total; any number, even 1, gives a list of totals.


FATE_FACES = range(-1, 2)
