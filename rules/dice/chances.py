"""Builds the odds of a rule from the odds of its parts. Parts are independent, and their caveats carry through."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from rules.dice import caveats
from rules.dice.budget import UNLIMITED, Budget
from rules.dice.convolution import convolve
from rules.dice.enumeration import enumerate_rolls
from rules.dice.odds import Odds, sum_in_order

__all__ = ["add", "certain", "chance", "die", "enumerate_rolls", "mapped", "mixture", "then", "total", "weighted"]

NEGLIGIBLE = 1e-12  # Left of one die's chain, so that even a great many dice leave under one in a million.


def weighted(weights: Mapping[int, float], *notes: str) -> Odds:
    """Odds in proportion to `weights`, with `notes` as their caveat."""
    whole = sum_in_order(weights.values())
    chances = {outcome: weights[outcome] / whole for outcome in sorted(weights) if weights[outcome]}
    return Odds(chances, caveats.merged(*notes))


def certain(outcome: int) -> Odds:
    return Odds({outcome: 1.0})


def chance(probability: float) -> Odds:
    """1 with this probability, or else 0."""
    # Chances that were added up can overshoot by a rounding error.
    if not -1e-9 <= probability <= 1 + 1e-9:
        raise ValueError(f"{probability} is not a probability")
    return weighted({0: max(1 - probability, 0), 1: max(probability, 0)})


def die(
    sides: int,
    score: Callable[[int], int] = int,
    again: Callable[[int], bool] | None = None,
    *,
    budget: Budget = UNLIMITED,
) -> Odds:
    """One die's score. A face for which `again` is true scores, and adds a further die of the same kind."""
    budget.spend(2 * sides, sides)
    stopping: dict[int, float] = defaultdict(float)
    going: dict[int, float] = defaultdict(float)
    for face in range(1, sides + 1):
        (going if again and again(face) else stopping)[int(score(face))] += 1 / sides
    if not stopping:
        raise ValueError("a die needs a face that does not roll again")
    if not going:
        return weighted(stopping)
    # The scores of the dice before the last, over chains of every length.
    before: dict[int, float] = defaultdict(float)
    chains: Mapping[int, float] = {0: 1.0}
    while sum_in_order(chains.values()) >= NEGLIGIBLE:
        for outcome, share in chains.items():
            before[outcome] += share
        chains, _ = convolve(chains, going, budget)
    return add(weighted(before, caveats.ENDLESS), weighted(stopping), budget=budget)


def add(*odds: Odds, budget: Budget = UNLIMITED) -> Odds:
    found = odds[0] if odds else certain(0)
    for other in odds[1:]:
        sums, cut = convolve(found.chances, other.chances, budget)
        found = weighted(sums, found.caveat, other.caveat, caveats.FAR_TAILS if cut else "")
    return found


def total(odds: Odds, count: int, *, budget: Budget = UNLIMITED) -> Odds:
    """The sum of `count` separate tries."""
    if count < 0:
        raise ValueError(f"cannot add up {count} tries")
    if count <= 1:
        return odds if count else certain(0)
    half = total(odds, count // 2, budget=budget)
    return add(half, half, *[odds] * (count % 2), budget=budget)


def mapped(odds: Odds, function: Callable[[int], int]) -> Odds:
    weights: dict[int, float] = defaultdict(float)
    for outcome, share in odds.chances.items():
        weights[int(function(outcome))] += share
    return weighted(weights, odds.caveat)


def then(odds: Odds, function: Callable[[int], Odds]) -> Odds:
    """The odds of a second step, which `function` gives for each outcome of the first."""
    return mixture(((share, function(outcome)) for outcome, share in odds.chances.items()), odds.caveat)


def mixture(cases: Iterable[tuple[float, Odds]], caveat: str = "") -> Odds:
    """Exactly one of several cases, each given with its chance."""
    weights: dict[int, float] = defaultdict(float)
    notes = [caveat]
    for share, odds in cases:
        notes.append(odds.caveat)
        for outcome, within in odds.chances.items():
            weights[outcome] += share * within
    return weighted(weights, *notes)
