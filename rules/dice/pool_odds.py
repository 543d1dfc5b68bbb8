"""The exact odds of one term of dice, with all its modifiers."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial

from rules.dice import caveats
from rules.dice.budget import Budget
from rules.dice.chances import NEGLIGIBLE, add, certain, die, mapped, mixture, total, weighted
from rules.dice.convolution import plain_sum
from rules.dice.odds import Odds
from rules.dice.pools import between
from rules.dice.ranking import Kind, ranked_sum
from rules.dice.rolling import drops, successes
from rules.dice.tree import Faces, Pool

_LEFT_OVER = 1e-8  # For each term. A roll has room for fewer than a hundred.
_WAYS = 2**48  # Ranking takes whole numbers of ways, so the chances of a compounding die are scaled by this.


def pool_odds(pool: Pool, budget: Budget) -> Odds:
    if isinstance(pool.faces, range) and pool == Pool(pool.size, pool.faces):
        chances = plain_sum(pool.size, pool.faces, budget)
        return weighted(chances, caveats.FAR_TAILS if 0.0 in chances.values() else "")
    budget.spend(50 + 3 * len(pool.faces))
    if not pool.explode:
        return ranked_sum([(_kind(pool, pool.faces, first=True), pool.size)], *drops(pool, pool.size), budget)
    if pool.compound:
        return _compounded(pool, pool.explode, budget)
    if pool.keep_highest or pool.keep_lowest or pool.drop_highest or pool.drop_lowest:
        return mixture(_ranked_explosions(pool, pool.explode, budget), caveats.ENDLESS)
    return total(_chain(pool, pool.explode, budget), pool.size, budget=budget)


def worth(pool: Pool, face: int) -> int:
    """What a kept die scores. It never falls as the face rises, so scores rank as faces do."""
    return face if pool.target is None else successes(pool, face)


def first_explodes(pool: Pool) -> float:
    """The chance that one of the first dice explodes, once it has had any reroll."""
    explode, reroll, sides = pool.explode or range(0), pool.reroll or range(0), len(pool.faces)
    both = len(between(explode, reroll[0], reroll[-1])) if reroll else 0
    return ((len(explode) - both) * sides + len(explode) * len(reroll)) / sides**2


def _kind(pool: Pool, faces: Faces, *, first: bool) -> Kind:
    """A die known to show one of `faces`. Only the first dice are rerolled."""
    reroll = pool.reroll if first and pool.reroll else range(0)
    ways: Counter[int] = Counter()
    for face in faces:
        ways[worth(pool, face)] += len(reroll) + (0 if face in reroll else len(pool.faces))
    common = math.gcd(*ways.values())
    return tuple((score, number // common) for score, number in ways.items())


def _chain(pool: Pool, explode: Faces, budget: Budget) -> Odds:
    """One first die, with all that it adds."""
    faces = pool.faces
    added = die(len(faces), lambda n: worth(pool, faces[n - 1]), lambda n: faces[n - 1] in explode, budget=budget)
    if not pool.reroll:
        return added
    low, high = (weighted(dict(_kind(pool, part, first=True))) for part in (faces[: -len(explode)], explode))
    share = first_explodes(pool)
    return mixture([(1 - share, low), (share, add(high, added, budget=budget))])


def _compounded(pool: Pool, explode: Faces, budget: Budget) -> Odds:
    """Each chain is one die, which is scored and ranked by its sum."""
    sums = _chain(pool._replace(target=None, failure=None), explode, budget)
    budget.spend(2 * len(sums.chances))
    one = mapped(sums, partial(worth, pool))
    lowest, highest = drops(pool, pool.size)
    if not lowest and not highest:
        return total(one, pool.size, budget=budget)
    # Ranking costs the square of the number of scores, so the longest chains are left out.
    scores = [score for score, share in one.at_least().items() if share >= _LEFT_OVER / pool.size]
    kind = tuple((score, math.ceil(one.chances[score] * _WAYS)) for score in scores)
    return weighted(ranked_sum([(kind, pool.size)], lowest, highest, budget).chances, caveats.ENDLESS)


def _ranked_explosions(pool: Pool, explode: Faces, budget: Budget) -> Iterator[tuple[float, Odds]]:
    """Every chain ends in one low die, and every die that exploded outranks all of those.

    So, given how many exploded, the low dice and the high dice can be ranked apart.
    """
    first_low, later_low, first_high, later_high = (
        _kind(pool, part, first=first) for part in (pool.faces[: -len(explode)], explode) for first in (True, False)
    )

    @cache
    def ranked(first: Kind, firsts: int, later: Kind, laters: int, lowest: int, highest: int) -> Odds:
        if lowest + highest >= firsts + laters:
            return certain(0)
        return ranked_sum([(first, firsts), (later, laters)], lowest, highest, budget)

    def part(first: Kind, firsts: int, later: Kind, laters: int, lowest: int, highest: int) -> Odds:
        if first == later:  # Then only their number matters, and many cases share one answer.
            firsts, laters = firsts + laters, 0
        return ranked(first, firsts, later, laters, max(lowest, 0), max(highest, 0))

    for share, chains, further in _explosions(pool, len(explode) / len(pool.faces), budget):
        exploded = chains + further
        lowest, highest = drops(pool, pool.size + exploded)
        low = part(first_low, pool.size - chains, later_low, chains, lowest, highest - exploded)
        high = part(first_high, chains, later_high, further, lowest - pool.size, highest)
        yield share, add(low, high, budget=budget)


def _explosions(pool: Pool, again: float, budget: Budget) -> Iterator[tuple[float, int, int]]:
    """A chance, how many of the first dice explode, and how many of the added dice do."""
    first = first_explodes(pool)
    starts = total(weighted({0: 1 - first, 1: first}), pool.size, budget=budget).chances
    for chains, left in starts.items():
        if left < NEGLIGIBLE:
            continue
        share, further = left * (1 - again) ** chains, 0
        while left >= _LEFT_OVER / len(starts):
            budget.spend(30 + 0.3 * len(pool.faces))
            yield share, chains, further
            left -= share
            further += 1
            share *= again * (chains + further - 1) / further  # The negative binomial distribution.
