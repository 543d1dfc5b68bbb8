"""Moves on hexes for ships with no facing: compass legs such as `E2 NE`."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby

from rules.geometry.hexes import COMPASS, Hex, ahead, bearing

_WAY = "ne|nw|se|sw|e|w"
_LEG = re.compile(rf"([0-9]{{1,2}}) ?({_WAY}) ?|({_WAY})(?:([0-9]{{1,2}})| ([0-9]{{1,2}})\b)? ?")


def read_legs(text: str) -> tuple[int, ...] | None:
    """A direction for each hex, or None if the text, in lower case, is not a list of legs."""
    text = re.sub(r"(north|south)[ -]?(?=east|west)|east|west", lambda found: found[0][0], text)
    steps: list[int] = []
    read = 0
    while read < len(text):
        if not (found := _LEG.match(text, read)):
            return None
        steps += [COMPASS.index((found[2] or found[3]).upper())] * int(found[1] or found[4] or found[5] or 1)
        read = found.end()
    return tuple(steps)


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
