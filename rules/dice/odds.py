"""The chance of each outcome of anything that dice decide."""

import math
import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate


@dataclass(frozen=True)
class Odds:
    """`chances` is in order of outcome. `caveat` says so if they are estimated, or cut off at a tiny tail."""

    chances: Mapping[int, float]
    caveat: str = ""

    @property
    def mean(self) -> float:
        return sum_in_order(outcome * chance for outcome, chance in self.chances.items())

    def chance_from(self, least: int) -> float:
        return min(math.fsum(chance for outcome, chance in self.chances.items() if outcome >= least), 1.0)

    def at_least(self) -> dict[int, float]:
        downwards = accumulate(reversed(list(self.chances.values())))
        return dict(zip(self.chances, reversed(list(downwards)), strict=True))


def sum_in_order(terms: Iterable[float]) -> float:
    """The same in every Python, unlike `sum`. `fsum` would be too, but it is slow over a large pool's far tails."""
    return reduce(operator.add, terms, 0.0)
