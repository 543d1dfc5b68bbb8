"""The chance of each outcome of anything that dice decide."""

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
        return sum(outcome * chance for outcome, chance in self.chances.items())

    def at_least(self) -> dict[int, float]:
        downwards = accumulate(reversed(list(self.chances.values())))
        return dict(zip(self.chances, reversed(list(downwards)), strict=True))
