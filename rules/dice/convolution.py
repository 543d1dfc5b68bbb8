"""The arithmetic of adding dice together."""

from collections import defaultdict, deque
from collections.abc import Mapping

from rules.dice.budget import Budget

Chances = Mapping[int, float]

_BITS = 62  # Of a chance in fixed point.
_SLOT = 16  # Bytes that hold the product of two of them.


def convolve(first: Chances, second: Chances, budget: Budget) -> tuple[Chances, bool]:
    """The chances of the sum, in no order, and whether any was too small to keep."""
    if not first or not second:
        return {}, False
    narrow, wide = sorted(max(chances) - min(chances) + 1 for chances in (first, second))
    pairs = len(first) * len(second)
    by_pairs = 10 + 0.12 * pairs + 0.5 * min(pairs, narrow + wide)
    packed = 200 + 1.2 * (narrow + wide) + 0.09 * wide * narrow**0.585
    budget.spend(min(by_pairs, packed), min(pairs, narrow + wide))
    if packed < by_pairs:
        return _by_multiplying(first, second)
    sums: dict[int, float] = defaultdict(float)
    for left, left_chance in first.items():
        for right, right_chance in second.items():
            sums[left + right] += left_chance * right_chance
    return sums, 0.0 in sums.values()


def _by_multiplying(first: Chances, second: Chances) -> tuple[Chances, bool]:
    """Kronecker substitution: with each side laid out as one long integer, a single product does every pair."""
    lowest, highest = min(first) + min(second), max(first) + max(second)
    product = (_pack(first) * _pack(second)).to_bytes(_SLOT * (highest - lowest + 1), "little")
    sums = {}
    for place in range(highest - lowest + 1):
        fixed = int.from_bytes(product[_SLOT * place : _SLOT * (place + 1)], "little")
        if fixed >> _BITS:
            sums[lowest + place] = fixed / 4.0**_BITS
    return sums, min(first.values()) * min(second.values()) < 2.0 ** (1 - _BITS)


def _pack(chances: Chances) -> int:
    outcomes = range(min(chances), max(chances) + 1)
    slots = (round(chances.get(outcome, 0) * 2.0**_BITS).to_bytes(_SLOT, "little") for outcome in outcomes)
    return int.from_bytes(b"".join(slots), "little")


def plain_sum(size: int, faces: range, budget: Budget) -> Chances:
    """The total of fair dice, counted in whole numbers with one step for each total."""
    sides, span = len(faces), size * (len(faces) - 1)
    budget.spend(span * (1.2 + size * sides.bit_length() / 3500), span // 2)
    rolls = sides**size
    # The ways to make each total are the coefficients of ((1 - x^sides) / (1 - x))^size. Differentiating that
    # gives each in terms of three earlier ones. The upper half mirrors the lower.
    ways = deque([0] * sides + [1], maxlen=sides + 1)
    chances = {}
    for k in range(span // 2 + 1):
        chances[size * faces[0] + k] = chances[size * faces[-1] - k] = ways[-1] / rolls
        following = (k + size) * ways[-1] + (k + 1 - sides - size * sides) * ways[1] + (span - k + sides) * ways[0]
        ways.append(following // (k + 1))
    return chances
