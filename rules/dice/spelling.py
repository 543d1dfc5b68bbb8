"""Writes a syntax tree back out: in its one canonical spelling, and its modifiers in plain words."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.dice.tree import DIGIT_DICE, FATE_FACES, Expression, Faces, Negation, Notation, Operation, Pool

_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}
_TIGHTEST = 3
_DIGITS = {36: "two d6 read as tens and units", 216: "three d6 read as hundreds, tens and units"}


class Reading(NamedTuple):
    spelling: str
    words: str  # Empty where the spelling needs no explaining.
    arithmetic: str  # The expression with {} in place of each pool, from left to right.


@lru_cache(maxsize=1024)
def reading(notation: Notation) -> Reading:
    pools: list[Pool] = []
    notes: list[str] = []
    arithmetic = _arithmetic(notation.expression, pools, notes)
    terms = []
    for pool in pools:
        term, words = _term(pool)
        terms.append(term)
        if words:
            notes.append(f"{term}: {words}" if len(pools) > 1 else words)
    if "/" in arithmetic:
        notes.append("division rounds down")
    spelling = arithmetic.format(*terms)
    if notation.against is not None:
        spelling += f" vs {notation.against}"
        notes.append(f"a total of {notation.against} or more succeeds")
    if notation.repeats:
        spelling = f"{notation.repeats}#{spelling}"
        notes.insert(0, "rolled once" if notation.repeats == 1 else f"rolled {notation.repeats} times")
    return Reading(spelling, "; ".join(dict.fromkeys(notes)), arithmetic)


def spell_die(faces: Faces) -> str:
    if faces == FATE_FACES:
        return "dF"
    top = str(faces[-1])
    # A leading zero tells a die with 66 sides from tens and units.
    return f"d0{top}" if top in DIGIT_DICE and isinstance(faces, range) else f"d{top}"


def _arithmetic(expression: Expression, pools: list[Pool], notes: list[str], binding: int = 0) -> str:
    """Brackets the expression if it binds less tightly than `binding`, and adds to `pools` and `notes`."""
    if isinstance(expression, Pool):
        pools.append(expression)
        return "{}"
    if isinstance(expression, Operation):
        precedence = _PRECEDENCE[expression.operator]
        left = _arithmetic(expression.left, pools, notes, precedence)
        right = _arithmetic(expression.right, pools, notes, precedence + 1)
        # Unlike an asterisk, × is never emphasis to Discord nor a wildcard to a shell.
        text = f"{left} {expression.operator.replace('*', '×')} {right}"
        return f"({text})" if precedence < binding else text
    if isinstance(expression, Negation):
        negated = expression.operand
        if isinstance(negated, Pool) and negated == Pool(1, negated.faces):
            # On other bots -d20 is the worse of two dice.
            die = spell_die(negated.faces)
            notes.append(f"-{die} is read as a negative roll: for disadvantage, write 2{die}kl1")
        return "-" + _arithmetic(negated, pools, notes, _TIGHTEST)
    return str(expression)


def _term(pool: Pool) -> tuple[str, str]:
    spelling = f"{pool.size}{spell_die(pool.faces)}"
    phrases = [_DIGITS[len(pool.faces)]] if isinstance(pool.faces, tuple) else []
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
        sign, effect = ("!!", "rolls again and adds to the same die") if pool.compound else ("!", "adds another die")
        yield sign if len(pool.explode) == 1 else sign + comparison, f"each {faces} {effect}"
    if pool.keep_highest:
        yield f"kh{pool.keep_highest}", f"keep the highest {pool.keep_highest}"
    if pool.keep_lowest:
        yield f"kl{pool.keep_lowest}", f"keep the lowest {pool.keep_lowest}"
    if pool.drop_highest:
        yield f"dh{pool.drop_highest}", f"drop the highest {pool.drop_highest}"
    if pool.drop_lowest:
        yield f"dl{pool.drop_lowest}", f"drop the lowest {pool.drop_lowest}"
    if pool.target is not None:
        yield f"t{pool.target}", f"count dice of {pool.target} or more{_out_of_reach(pool, pool.target)}"
    if pool.failure is not None:
        yield f"f{pool.failure}", f"subtract 1 for each die of {pool.failure} or less"


def _out_of_reach(pool: Pool, target: int) -> str:
    """Someone who types 2d6>=8 probably means the total, and should see why the answer is always 0."""
    if target <= pool.faces[-1] or pool.compound:
        return ""
    summed, _ = _term(pool._replace(target=None, failure=None))
    return f", which no single {spell_die(pool.faces)} can show: to test the total, write {summed} vs {target}"


def _picked(picked: Faces, faces: Faces) -> tuple[str, str]:
    """Some of a die's faces, as a comparison and in words."""
    if len(picked) == 1:
        return f"={picked[0]}", str(picked[0])
    if picked[0] == faces[0]:
        return f"<={picked[-1]}", f"{picked[-1]} or less"
    return f">={picked[0]}", f"{picked[0]} or more"
