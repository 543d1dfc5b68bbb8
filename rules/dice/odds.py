"""The chance of each outcome of anything that dice decide."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate


@dataclass(frozen=True)
class Odds:
    """`chances` is in order of outcome. `caveat` says so if they are estimated, or cut off at a tiny tail."""

    chances: Mapping[int, float]
    caveat: str = ""

    @property
    def mean(self) -> float:
        return math.fsum(outcome * chance for outcome, chance in self.chances.items())

    def chance_from(self, least: int) -> float:
        return min(math.fsum(chance for outcome, chance in self.chances.items() if outcome >= least), 1.0)

    def at_least(self) -> dict[int, float]:
        downwards = accumulate(reversed(list(self.chances.values())))
        return dict(zip(self.chances, reversed(list(downwards)), strict=True))
