"""A line of orders as players type it. Fire orders have their own words, in `aims`."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from rules.geometry.legs import read_legs, spell_legs
from rules.refusal import Refusal, quoted
from rules.systems.loe.aims import HOLD, VERBS, Armament, Fire, is_order_word, read_aims
from rules.tabletop.orders import Dash, Keep, read_intent, split_orders

EVADE, FLEE = Dash("evade"), Dash("flee")


@dataclass(frozen=True)
class Legs:
    """A move by the compass, with a direction for each hex."""

    kind: ClassVar[str] = "move"
    steps: tuple[int, ...] = ()

    def __str__(self) -> str:
        return spell_legs(self.steps)


Move = Legs | Keep | Dash


@lru_cache(maxsize=4096)
def read_line(line: str, armament: Armament) -> tuple[Move | Fire, ...]:
    """The orders in a line, such as `E2 NE; fire best`. A `hold flak` anywhere in it joins the fire order."""
    moves: list[Move | Fire] = []
    firing: list[list[str]] = []
    for part in split_orders(_with_short_names(line, armament), VERBS):
        match part.removeprefix("move ").split():
            case ["move"]:
                pass
            case ["hold" | "stay" | "stop" | "-"] | ["hold", "position"]:
                moves.append(Legs())
            case ["hold", "fire"] | ["fire", "hold" | "none"]:
                firing.append([HOLD])
            case ["fire", *words] | (["hold", *_] as words):
                firing.append(words)
            case ["withdraw"]:
                moves.append(FLEE)
            case words:
                moves.append(read_intent(words) or _read_legs(" ".join(words)))
    aiming = [words for words in firing if words[:1] != [HOLD] or len(words) == 1]
    if len(moves) > 1 or len(aiming) > 1 or not (moves or firing):
        raise Refusal("Give one move and one fire order at most, as in “E2 NE; fire B1, B2”.")
    if not firing:
        return tuple(moves)
    words = [word for each in (*aiming, *(each for each in firing if each not in aiming)) for word in each]
    return (*moves, Fire() if aiming == [[HOLD]] else read_aims(words, armament))


def _with_short_names(line: str, armament: Armament) -> str:
    """A full name can hold a word of the order itself, as Greek fire projectors do, so it is changed first."""
    for short, name in sorted(armament, key=lambda weapon: -len(weapon[1])):
        for spelling in (name, *re.findall(r"^.+ fire\b", name, re.IGNORECASE)):
            words = spelling.lower().split()
            if len(words) > 1 and not all(map(is_order_word, words)):
                pattern = r"[\s-]+".join(map(re.escape, words))
                line = re.sub(rf"(?<![\w-]){pattern}(?![\w-])", short, line, flags=re.IGNORECASE)
    return line


def _read_legs(text: str) -> Legs:
    steps = read_legs(text)
    if steps is None:
        raise Refusal(
            f"{quoted(text)} is not a move. Use E, NE, NW, W, SW and SE, as in “E2 NE”, "
            "or “close B1”, “keep 7 B1”, “evade”, “flee” or “hold”."
        )
    return Legs(steps)


def read_move(text: str | None) -> Move:
    """A stored move order. A ship without one stays put."""
    order = read_line(text or "hold", ())[0]
    assert not isinstance(order, Fire)
    return order


def read_fire(text: str | None, armament: Armament) -> Fire:
    """A stored fire order. A ship without one holds fire."""
    order = read_line(text or "hold fire", armament)[0]
    assert isinstance(order, Fire)
    return order
