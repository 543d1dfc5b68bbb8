"""The words that every system's orders share."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rules.battle.board import Board, S, Side
from rules.refusal import Refusal, quoted

A = TypeVar("A")

BEST, NEAREST = "best", "nearest"
TARGET = rf"[a-d][0-9]{{1,3}}[a-z]?|{BEST}|{NEAREST}"


@dataclass(frozen=True)
class Keep:
    """Get as near as it can to a range from another ship. Range 0 is `close`."""

    kind: ClassVar[str] = "move"
    range: int
    target: str

    def __str__(self) -> str:
        return f"keep {self.range} {self.target}" if self.range else f"close {self.target}"


@dataclass(frozen=True)
class Dash:
    """`evade` gets away from the enemy but stays on the map, and `flee` leaves it. Systems may add others."""

    kind: ClassVar[str] = "move"
    way: str

    def __str__(self) -> str:
        return self.way


@dataclass(frozen=True)
class FireOrder(Generic[A]):
    """`reserves` take over from a target that is lost, and after them the best one left, unless it is `only`."""

    kind: ClassVar[str] = "fire"
    aims: tuple[A, ...] = ()
    reserves: tuple[str, ...] = ()
    only: bool = False

    def __str__(self) -> str:
        if not self.aims:
            return "hold fire"
        reserves = "".join(f" then {target}" for target in self.reserves)
        only = " only" if self.only else ""
        return f"fire {', '.join(map(str, self.aims))}{reserves}{only}"

    def fallbacks(self, others: Iterable[str] = ()) -> tuple[str, ...]:
        """Whom to try, in turn, when a target is lost. `others` are the order's other targets."""
        named = (*self.reserves, *others)
        return named if self.only else (*named, BEST)


def split_orders(line: str, verbs: Sequence[str]) -> list[str]:
    """The orders in a line, in lower case and without commas. One ends at `;`, a new line, or the next verb."""
    # The comma is all that tells “hold, fire” from “hold fire”.
    tidy = re.sub(r"(?:[^\S\n]|,|\.(?![0-9]))+", " ", line.lower().replace("hold,", "hold;").replace("−", "-"))
    between = rf"[;\n]|(?:\b(?:and|then) )?(?<!hold )(?=\b(?:hold fire|{'|'.join(verbs)})\b)"
    if parts := [part.strip() for part in re.split(between, tidy) if part.strip()]:
        return parts
    raise Refusal("The order is empty. Try “close nearest” or “fire best”.")


def read_intent(words: Sequence[str]) -> Keep | Dash | None:
    match words:
        case ["evade" | "flee" as way]:
            return Dash(way)
        case ["close", *rest]:
            return Keep(0, read_target(" ".join(rest).removeprefix("on ").removeprefix("with ") or NEAREST))
        case ["keep", *rest]:
            if found := re.fullmatch(r"([0-9]{1,3})(?: from)?(?: (.+))?", " ".join(rest)):
                return Keep(int(found[1]), read_target(found[2] or NEAREST))
            raise Refusal("“keep” takes a range and then a ship, as in “keep 7 B1”.")
    return None


def read_target(text: str) -> str:
    if not re.fullmatch(TARGET, text):
        raise Refusal(f"{quoted(text)} is not a ship. Give a code such as B1, a name, “best” or “nearest”.")
    return text if text in (BEST, NEAREST) else text.capitalize()


def present(sight: Board[S], target: str, *, enemy_of: Side | None = None) -> S | None:
    """The ship that an order names, or None for `best` and `nearest`, which are chosen later."""
    if target in (BEST, NEAREST):
        return None
    ship = sight.ships.get(target)
    if ship is None:
        raise Refusal(f"There is no {target} in this battle. /status lists the ships.")
    if ship.fate:
        raise Refusal(f"{target} is out of the battle ({ship.fate}). Name another ship, or “best”.")
    if ship.side == enemy_of:
        raise Refusal(f"{target} is on your own side. Name an enemy, or “best”.")
    return ship
