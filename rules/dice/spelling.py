"""Writes a syntax tree back out: in its one canonical spelling, and its modifiers in plain words."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.dice.tree import FATE_FACES, Expression, Negation, Notation, Operation, Pool

_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}
_TIGHTEST = 3


class Reading(NamedTuple):
    spelling: str
    words: str  # Empty where the spelling needs no explaining.
    arithmetic: str  # The expression with {} in place of each pool, from left to right.


@lru_cache(maxsize=1024)
def reading(notation: Notation) -> Reading:
    pools: list[Pool] = []
    arithmetic = _arithmetic(notation.expression, pools)
    terms, notes = [], []
    for pool in pools:
        term, words = _term(pool)
        terms.append(term)
        if words:
            notes.append(f"{term}: {words}" if len(pools) > 1 else words)
    if "/" in arithmetic:
        notes.append("division rounds down")
    spelling = arithmetic.format(*terms)
    if notation.repeats:
        spelling = f"{notation.repeats}#{spelling}"
        notes.insert(0, "rolled once" if notation.repeats == 1 else f"rolled {notation.repeats} times")
    return Reading(spelling, "; ".join(dict.fromkeys(notes)), arithmetic)


def spell_die(faces: range) -> str:
    return "dF" if faces == FATE_FACES else f"d{len(faces)}"


def _arithmetic(expression: Expression, pools: list[Pool], binding: int = 0) -> str:
    """Brackets the expression if it binds less tightly than `binding`, and adds its pools to `pools`."""
    if isinstance(expression, Pool):
        pools.append(expression)
        return "{}"
    if isinstance(expression, Operation):
        precedence = _PRECEDENCE[expression.operator]
        left = _arithmetic(expression.left, pools, precedence)
        right = _arithmetic(expression.right, pools, precedence + 1)
        # Unlike an asterisk, × is never emphasis to Discord nor a wildcard to a shell.
        text = f"{left} {expression.operator.replace('*', '×')} {right}"
        return f"({text})" if precedence < binding else text
    if isinstance(expression, Negation):
        return "-" + _arithmetic(expression.operand, pools, _TIGHTEST)
    return str(expression)


def _term(pool: Pool) -> tuple[str, str]:
    spelling = f"{pool.size}{spell_die(pool.faces)}"
    phrases = []
    for modifier, phrase in _modifiers(pool):
        spelling += modifier
        phrases.append(phrase)
    return spelling, ", ".join(phrases)


def _modifiers(pool: Pool) -> Iterator[tuple[str, str]]:
    """The spelling and the meaning of each modifier, in the order that they apply."""
    if pool.reroll:
        comparison, faces = _picked(pool.reroll, pool.faces)
        yield f"ro{comparison}", f"reroll {faces} once"
    if pool.explode:
        comparison, faces = _picked(pool.explode, pool.faces)
        yield "!" if len(pool.explode) == 1 else f"!{comparison}", f"each {faces} adds another die"
    if pool.keep_highest:
        yield f"kh{pool.keep_highest}", f"keep the highest {pool.keep_highest}"
    if pool.keep_lowest:
        yield f"kl{pool.keep_lowest}", f"keep the lowest {pool.keep_lowest}"
    if pool.drop_highest:
        yield f"dh{pool.drop_highest}", f"drop the highest {pool.drop_highest}"
    if pool.drop_lowest:
        yield f"dl{pool.drop_lowest}", f"drop the lowest {pool.drop_lowest}"
    if pool.target is not None:
        # Someone who types 2d6>=7 probably means the total, and should see why the answer is always 0.
        warning = f", which no single {spell_die(pool.faces)} can show" if pool.target > pool.faces[-1] else ""
        yield f"t{pool.target}", f"count dice of {pool.target} or more{warning}"
    if pool.failure is not None:
        yield f"f{pool.failure}", f"subtract 1 for each die of {pool.failure} or less"


def _picked(picked: range, faces: range) -> tuple[str, str]:
    """Some of a die's faces, as a comparison and in words."""
    if len(picked) == 1:
        return f"={picked[0]}", str(picked[0])
    if picked[0] == faces[0]:
        return f"<={picked[-1]}", f"{picked[-1]} or less"
    return f">={picked[0]}", f"{picked[0]} or more"
