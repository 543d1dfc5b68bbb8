"""What an expression could do at its most unlikely, which neither a sample nor a cut-off tail would show."""

from collections.abc import Iterator

from rules.dice.limits import MAX_DICE
from rules.dice.pool_odds import first_explodes, worth
from rules.dice.rolling import drops
from rules.dice.tree import Expression, Negation, Operation, Pool
from rules.refusal import Refusal


def parts(expression: Expression) -> Iterator[Expression]:
    yield expression
    if isinstance(expression, Operation):
        yield from parts(expression.left)
        yield from parts(expression.right)
    elif isinstance(expression, Negation):
        yield from parts(expression.operand)


def dice_needed(expression: Expression) -> tuple[float, float]:
    """The mean and the variance of the number of dice rolled."""
    mean = variance = 0.0
    for pool in parts(expression):
        if isinstance(pool, Pool):
            reroll, again = (len(faces or ()) / len(pool.faces) for faces in (pool.reroll, pool.explode))
            added = first_explodes(pool) / (1 - again)
            mean += pool.size * (1 + reroll + added)
            variance += pool.size * (reroll * (1 - reroll) + added * ((1 + again) / (1 - again) - added))
    return mean, variance


def check_divisor(divisor: Expression) -> None:
    """For a divisor whose values are not all known."""
    least, most = _bounds(divisor)
    if least <= 0 <= most:
        raise Refusal("That might divide by zero. Divide by something that stays above 0, as in 4d6/2.")


def _bounds(expression: Expression) -> tuple[int, int]:
    if isinstance(expression, Pool) and expression.compound:
        counted = expression.size - sum(drops(expression, expression.size))
        ends = [counted * worth(expression, face) for face in (expression.faces[0], MAX_DICE * expression.faces[-1])]
    elif isinstance(expression, Pool):
        sizes = expression.size, MAX_DICE if expression.explode else expression.size
        kept = [size - sum(drops(expression, size)) for size in sizes]
        ends = [number * worth(expression, expression.faces[end]) for number in kept for end in (0, -1)]
    elif isinstance(expression, Negation):
        ends = [-end for end in _bounds(expression.operand)]
    elif isinstance(expression, Operation):
        lefts, rights = _bounds(expression.left), _bounds(expression.right)
        if expression.operator == "/":
            # A quotient is largest where the divisor is nearest to zero.
            divisors = [n for n in (*rights, -1, 1) if n and rights[0] <= n <= rights[1]] or [1]
            ends = [left // right for left in lefts for right in divisors]
        elif expression.operator == "*":
            ends = [left * right for left in lefts for right in rights]
        else:
            sign = 1 if expression.operator == "+" else -1
            ends = [left + sign * right for left in lefts for right in rights]
    else:
        ends = [expression]
    return min(ends), max(ends)
