"""What several procedures ask for, among it a list of fits in a line of text."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Self

from pydantic import Field

from rules.ranks import Rank
from rules.reference.procedure import Crewed, Named, Rolled
from rules.reference.resolving import loosely
from rules.refusal import Refusal
from rules.systems.loe.design_file import read_counted
from rules.systems.loe.part_files import fit_named, stock_fits
from rules.systems.loe.parts import Fit, words_of
from rules.systems.loe.rolls import LEAST_BONUS, MOST_BONUS, Roll, crew_bonus
from rules.systems.loe.volleys import interception_dice

LONGEST_LIST = 300
MOST_DICE = 60
MOST_INTERCEPTORS = 20
# Bees take 1 more off the worst crew.
Bonus = Annotated[int, Field(ge=LEAST_BONUS - 1, le=MOST_BONUS)]


class ByCrew(Rolled, Crewed):
    bonus: Annotated[Bonus, Field(description="The crew bonus of the ship that rolls")] = 0

    def with_crew(self, rank: Rank, bonus: str | None) -> Self:
        return self.but(bonus=crew_bonus(rank))


@lru_cache(maxsize=64)
def read_fits(text: str) -> Mapping[Fit, int]:
    """Such as “2 heavy naval rifles, flak and 2x torpedo”."""
    fits: Counter[Fit] = Counter()
    for line in filter(str.strip, re.split(r"(?i)[,;]|\band\b", text)):
        fit, count = read_counted(line, _loosely_named)
        fits[fit] += count
    return +fits


def interceptors(held: Mapping[Fit, int], bonus: int) -> list[Roll]:
    dice = interception_dice(held, bonus - max((fit.has.scatter for fit in held), default=0))
    if len(dice) > MOST_INTERCEPTORS:
        raise Refusal(f"That is {len(dice)} interception dice, and the most is {MOST_INTERCEPTORS}. Hold fewer fits.")
    return dice


def _loosely_named(typed: str) -> Fit:
    try:
        return fit_named(typed, {})
    except Refusal:
        every_fit = Named(lambda: [fit.name for fit in stock_fits()])
        return fit_named(loosely(" ".join(words_of(typed)), every_fit, "fit"), {})
