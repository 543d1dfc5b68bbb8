"""The sum of dice once the lowest and highest are dropped. Only this module uses icepool."""

import math
from collections import Counter
from collections.abc import Sequence
from threading import Lock
from typing import TypeAlias

from rules.dice.budget import Budget
from rules.dice.chances import add, certain, total, weighted
from rules.dice.odds import Odds

Kind: TypeAlias = tuple[tuple[int, int], ...]  # A die: each score, with its number of ways.

_ICEPOOL = Lock()  # It extends shared tables as it works, with no lock of its own.


def ranked_sum(dice: Sequence[tuple[Kind, int]], lowest: int, highest: int, budget: Budget) -> Odds:
    """`dice` gives how many there are of each kind."""
    kinds: Counter[Kind] = Counter()
    for kind, number in dice:
        if number:
            kinds[kind] += number
    budget.spend(20 + sum(map(len, kinds)))
    size = kinds.total()
    scores = {score for kind in kinds for score, _ in kind}
    if lowest + highest >= size:
        return certain(0)
    if len(scores) == 1:
        return certain(scores.pop() * (size - lowest - highest))
    if not lowest and not highest:
        return add(*(total(weighted(dict(kind)), n, budget=budget) for kind, n in kinds.items()), budget=budget)
    budget.spend(_price(kinds, len(scores), size - max(lowest, highest)))

    # Here, because it takes longer to load than a roll takes to answer.
    import icepool  # type: ignore[import-untyped]

    with _ICEPOOL:
        pool = icepool.Pool({icepool.Die(dict(kind)): number for kind, number in kinds.items()})
        # Its shared evaluator and tables keep all that they ever work out, and a bot runs for months.
        found = icepool.evaluator.SumEvaluator().evaluate(pool[lowest : size - highest])
        icepool.Pool.clear_cache()
        icepool.math.comb_row_cache.clear()
    rolls = found.denominator()
    return weighted({outcome: ways / rolls for outcome, ways in found.items()})


def _price(kinds: Counter[Kind], scores: int, depth: int) -> float:
    """Fitted to timings. icepool works inwards from one end, through `depth` dice, and skips the rest."""
    size = kinds.total()
    bits = math.fsum(number * math.log2(sum(ways for _, ways in kind)) for kind, number in kinds.items())
    weights = len({ways for kind in kinds for _, ways in kind})
    splits = min(*kinds.values(), depth) + 1 if len(kinds) > 1 else 1
    sums = scores * (0.05 * (scores - 2) * depth**3 + 0.4 * (scores - 1) * depth**2 + 0.6 * scores) * splits**2
    steps = scores * (depth + 1) * (20 + 4 * math.prod(number + 1 for number in kinds.values()))
    return 400 + (sums + steps + 0.15 * weights * size**2) * (1 + bits / 1500)
