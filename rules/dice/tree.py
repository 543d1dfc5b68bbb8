"""The syntax tree of a roll: an immutable value that keeps its meaning and forgets its spelling."""

from itertools import product
from typing import Literal, NamedTuple, TypeAlias

Operator: TypeAlias = Literal["+", "-", "*", "/"]
Faces: TypeAlias = range | tuple[int, ...]  # In rising order.


class Pool(NamedTuple):
    """Like dice thrown together. The modifiers apply in the order of these fields."""

    size: int
    faces: Faces  # 1 to the number of sides, or FATE_FACES, or one of DIGIT_DICE.
    reroll: Faces | None = None  # First dice showing these faces are rolled again, once.
    explode: Faces | None = None  # These faces add a further die to the pool, which may explode in turn.
    compound: bool = False  # If set, a chain of explosions is added up into one die.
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
    against: int | None = None  # If set, a total of this or more is a success.


FATE_FACES = range(-1, 2)

# Six-sided dice that are read as the digits of one number, by what follows their "d".
DIGIT_DICE = {"6" * n: tuple(int("".join(digits)) for digits in product("123456", repeat=n)) for n in (2, 3)}
