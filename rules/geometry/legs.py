"""Moves on hexes for ships with no facing: compass legs such as `E2 NE`."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from string import digits

from rules.geometry.hexes import COMPASS, Hex, ahead, bearing


def read_legs(words: Sequence[str]) -> tuple[int, ...]:
    """A direction for each hex of legs in their standard spelling. Other words give none."""
    legs = ((word.rstrip(digits), word.lstrip("NSEW")) for word in words)
    return tuple(COMPASS.index(way) for way, length in legs if way in COMPASS for _ in range(int(length or 1)))


def spell_legs(steps: Sequence[int]) -> str:
    runs = ((COMPASS[way], len(list(run))) for way, run in groupby(steps))
    return " ".join(f"{way}{length}" for way, length in runs) or "hold"


def walk(at: Hex, steps: Sequence[int]) -> tuple[Hex, ...]:
    """Every hex on the way, starting with the first."""
    return tuple(accumulate(steps, ahead, initial=at))


def legs_between(at: Hex, to: Hex) -> tuple[int, ...]:
    """A shortest way, in at most two legs."""
    steps = []
    while at != to:
        steps.append(bearing(at, to))
        at = ahead(at, steps[-1])
    return tuple(sorted(steps, key=steps.index))
