"""The choices that make a random design, kept by name so that a search can change a few and leave the rest."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")

AT_EACH_END = 0.08
"""The share of figures that are at their least, and the share at their most."""


class Dials:
    def __init__(self, random: Random, settings: Mapping[str, float] | None = None) -> None:
        self._random = random
        self._settings = dict(settings or {})

    def _setting(self, name: str) -> float:
        return self._settings.setdefault(name, self._random.random())

    def share(self, name: str) -> float:
        """From 0 to 1, with extra weight on both."""
        return min(max((self._setting(name) - AT_EACH_END) / (1 - 2 * AT_EACH_END), 0), 1)

    def whole(self, name: str, least: int, most: int) -> int:
        return round(least + self.share(name) * (most - least))

    def scale(self, name: str, least: int, most: int) -> int:
        """As likely to be from 10 to 100 as from 100 to 1,000."""
        return round(float(least * (most / least) ** self.share(name)))

    def chance(self, name: str, chance: float) -> bool:
        return self._setting(name) < chance

    def choice(self, name: str, among: Sequence[T]) -> T:
        return among[int(self._setting(name) * len(among))]

    def varied(self) -> "Dials":
        """The same but for about a fifth of the settings, which are drawn again."""
        return Dials(self._random, {name: at for name, at in self._settings.items() if self._random.random() > 0.2})
