"""Odds in plain words and figures."""

from collections.abc import Iterable
from itertools import accumulate

from rules.dice.caveats import ESTIMATED
from rules.dice.odds import Odds, sum_in_order

_ROUNDING = 1e-12


def table(found: Odds, against: int | None = None) -> str:
    """The summary, a row for every outcome, and any caveat."""
    return "\n\n".join(filter(None, [summary(found, against), rows(found, found.chances), found.caveat]))


def brief(found: Odds, result: int, what: str) -> str:
    """A line for under a result. `what` is a unit, such as "damage", or for odds of 0 or 1 an event: "a hit"."""
    note = " (estimated)" if estimated(found) else ""
    if found.chances.keys() <= {0, 1}:
        return f"Chance of {what}: {_share_from(found, 1)}{note}"
    mean = f"Mean {_figure(found.mean, 1)} {what}"
    if len(found.chances) > 1 and result == min(found.chances):
        # "Or more" would always be 100%, which says nothing.
        return f"{mean}; {result:,} comes up {percent(found.chances[result], 0)} of the time{note}"
    return f"{mean}; {result:,} or more comes up {_share_from(found, result)} of the time{note}"


def estimated(found: Odds) -> bool:
    return ESTIMATED in found.caveat


def success(found: Odds, against: int) -> str:
    """The chance that a total passes a test."""
    return f"Chance of success: {_share_from(found, against, 1)}{' (estimated)' if estimated(found) else ''}."


def summary(found: Odds, against: int | None = None) -> str:
    if against is not None:
        return f"{success(found, against)} {summary(found)}"
    if len(found.chances) == 1 and not found.caveat:
        return f"Always {min(found.chances):,}."
    low, high = middle(found, 0.05)
    share = sum_in_order(chance for outcome, chance in found.chances.items() if low <= outcome <= high)
    whole = (low, high) == (min(found.chances), max(found.chances))
    likely = f"{low:,} to {high:,}" if low < high else f"{low:,}"
    mean = f"{'Estimated mean' if estimated(found) else 'Mean'} {_figure(found.mean, 2)}"
    return f"{mean}. Likely {likely} ({percent(share, 0, sure=whole)} of rolls)."


def middle(found: Odds, tail: float) -> tuple[int, int]:
    """The range that leaves out less than `tail` at each end."""

    def edge(outcomes: list[int]) -> int:
        passed = accumulate(found.chances[outcome] for outcome in outcomes)
        return next(outcome for outcome, share in zip(outcomes, passed, strict=True) if share >= tail - _ROUNDING)

    rising = list(found.chances)
    return edge(rising), edge(rising[::-1])


def rows(found: Odds, outcomes: Iterable[int]) -> str:
    """Aligned columns, for a fixed-width font."""
    at_least, least = found.at_least(), min(found.chances)
    cells = [("Result", "Exactly", "At least")]
    for outcome in outcomes:
        exactly = percent(found.chances[outcome], 2, sure=len(found.chances) == 1)
        cells.append((f"{outcome:,}", exactly, percent(at_least[outcome], 2, sure=outcome == least)))
    width = max(len(result) for result, _, _ in cells)
    return "\n".join(f"{result:>{width}}  {exactly:>7}  {or_more:>8}" for result, exactly, or_more in cells)


def percent(chance: float, places: int, *, sure: bool = False) -> str:
    """Never rounds the possible to 0%, nor anything to 100% unless it is `sure`."""
    step = 10**-places
    if 0 < 100 * chance < step:
        return f"<{step:.{places}f}%"
    if 100 * chance > 100 - step:
        return "100%" if sure and chance > 1 - _ROUNDING else f">{100 - step:.{places}f}%"
    return f"{100 * chance:.{places}f}%"


def _share_from(found: Odds, result: int, places: int = 0) -> str:
    share = found.chance_from(result)
    if not share and found.caveat:
        share = _ROUNDING  # It may lie in the tail that was cut off.
    return percent(share, places, sure=result <= min(found.chances) and not estimated(found))


def _figure(number: float, places: int) -> str:
    return f"{number:z,.{places}f}".rstrip("0").rstrip(".")
