"""Splits a typed line into orders, and says what kind of word each is."""

import re
from collections.abc import Callable, Iterator, Sequence

from rules.geometry.hexes import COMPASS
from rules.tabletop.orders import BEST, NEAREST

Kind = Callable[[str], object]
"""What a word means as one kind of word, or None if it is not of that kind."""

Armament = tuple[tuple[str, str], ...]
"""The short and full names of a ship's weapons, in a system where designs name their own."""

_POINTS = str.maketrans({"N": "north", "S": "south", "E": "east", "W": "west"})
COMPASS_WAYS = {word: way for way, name in enumerate(COMPASS) for word in (name.lower(), name.translate(_POINTS))}
_COORDINATE = r"[-+]?[0-9]{1,4}(?:\.[0-9]{1,6})?"
PLACE_PHRASES = (
    (
        re.compile(rf"\b(?:go(?: ?to)?|move to|(?:make|head) for) ?\(? ?({_COORDINATE})[ ,]+({_COORDINATE})(?: ?\))?"),
        r"go \1 \2",
    ),
    (
        re.compile(r"\b(?:flee|withdraw|leave|exit)(?: to| by| off)?(?: the)? (north|east|south|west)\b(?: edge)?"),
        r"flee \1",
    ),
)
"""Other ways to say `go` and `flee east`."""
SIDES = {"left": "L", "port": "L", "l": "L", "p": "L", "right": "R", "starboard": "R", "stbd": "R", "r": "R", "s": "R"}


def ship(word: str) -> str | None:
    return word.capitalize() if re.fullmatch("[a-d][0-9]{1,3}[a-z]?", word) else None


def target(word: str) -> str | None:
    return word if word in (BEST, NEAREST) else ship(word)


def one_of(*words: str) -> Kind:
    return {word: word for word in words}.get


def number(pattern: str) -> Kind:
    """Words of this shape, whose first group is a whole number."""
    return lambda word: int(found[1]) if (found := re.fullmatch(pattern, word)) else None


def coordinate(word: str) -> float | None:
    return round(float(word), 2) if re.fullmatch(_COORDINATE, word) else None


def with_points_joined(words: Sequence[str]) -> list[str]:
    """With `north east` and `north-east` as one word."""
    return re.sub(r"\b(north|south)[ ,-]+(east|west)", r"\1\2", " ".join(words)).split()


def split_orders(line: str, verbs: Sequence[str]) -> Iterator[list[str]]:
    """The words of each order, with commas as words. An order ends at `;`, a new line, or the next verb."""
    # The comma is all that tells “hold, fire” from “hold fire”.
    line = re.sub(r"(?: ?(?:,|\.(?![0-9])))+ ?", " , ", line.replace("hold,", "hold;")).replace("hold , ", "hold ")
    between = rf"[;\n]|(?:\b(?:and|then) (?:, )?)?(?<!hold )(?=\b(?:{'|'.join(verbs)})\b)"
    for order in re.split(between, line):
        if words := order.strip(" ,").removeprefix("move ").strip(" ,").split():
            yield words


_FASTER, _SLOWER = "accelerate|speed up|faster", "brake|decelerate|slow down|slower"
SPEED_PHRASES = {
    f"(?:{_FASTER})(?: by)?[ ,]*([0-9]+)": r"+\1",
    f"(?:{_SLOWER})(?: by)?[ ,]*([0-9]+)": r"-\1",
    _FASTER: "+1",
    _SLOWER: "-1",
}
"""For a system in which speed carries over."""
