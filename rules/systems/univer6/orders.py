"""Univer6 orders as players type them, and their standard spellings."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import ClassVar

from rules.refusal import Refusal, quoted
from rules.tabletop.orders import BEST, TARGET, Dash, FireOrder, Keep, read_intent, read_target, split_orders

RUN = Dash("run")
"""Makes for a convoy's haven."""


@dataclass(frozen=True)
class Path:
    """A move of F, L and R steps."""

    kind: ClassVar[str] = "move"
    steps: str

    def __str__(self) -> str:
        runs = ((step, len(list(run))) for step, run in groupby(self.steps))
        return " ".join(f"{step}{length}" if length > 1 else step for step, length in runs) or "hold"


@dataclass(frozen=True)
class Aim:
    target: str
    shots: int | None = None

    def __str__(self) -> str:
        return f"{self.target} {self.shots}" if self.shots else self.target


class Fire(FireOrder[Aim]):
    """Aims without a number share the shots that are left."""


Move = Path | Keep | Dash

_AIM = re.compile(
    rf"(?:([0-9]{{1,3}}) (?:shots? )?at )?({TARGET})(?: [x×]?([0-9]{{1,3}})\b(?! at| shots? at)(?: shots?)?)?(?: |$)"
)
_WORD = r"forwards?|fwd|ahead|left|port|right|starboard|[flr]"
_STEPS = re.compile(rf"([0-9]{{1,3}}) ?({_WORD}) ?|({_WORD})(?:([0-9]{{1,3}})| ([0-9]{{1,3}})\b)? ?")
_STEP_LETTERS = {"f": "F", "a": "F", "l": "L", "p": "L", "r": "R", "s": "R"}


@lru_cache(maxsize=4096)
def read_line(line: str) -> tuple[Move | Fire, ...]:
    """The orders in a line, such as `F2 L; fire best`."""
    orders = tuple(map(_read, split_orders(line, ("move", "fire"))))
    if len({order.kind for order in orders}) < len(orders):
        raise Refusal("Give one move and one fire order at most, as in “F2 L F; fire B1 3, B2 4”.")
    return orders


def _read(text: str) -> Move | Fire:
    match text.removeprefix("move ").split():
        case ["hold", "fire"] | ["fire", "hold" | "none"]:
            return Fire()
        case ["fire", *words]:
            return _read_aims(" ".join(words))
        case ["hold" | "stay" | "stop" | "-"]:
            return Path("")
        case ["run"]:
            return RUN
        case words:
            return read_intent(words) or _read_path(" ".join(words))


def _read_path(text: str) -> Path:
    steps, read = "", 0
    while read < len(text):
        if not (found := _STEPS.match(text, read)):
            raise Refusal(
                f"{quoted(text)} is not a move. Use F (forward), L and R (turn) as in “F2 L F”, "
                "or “close B1”, “keep 7 B1”, “evade”, “flee” or “hold”."
            )
        steps += _STEP_LETTERS[(found[2] or found[3])[0]] * int(found[1] or found[4] or found[5] or 1)
        read = found.end()
    return Path(steps)


def _read_aims(text: str) -> Fire:
    first, *reserves = text.removeprefix("at ").removesuffix(" only").replace(" and ", " ").split(" then ")
    aims, read = [], 0
    while read < len(first):
        found = _AIM.match(first, read)
        if not found or (found[1] and found[3]):
            raise Refusal(
                f"{quoted(first[read:])} is not a target. Try “fire best”, “fire B1”, or “fire B1 3, B2 4” to split."
            )
        shots = found[1] or found[3]
        if shots and not int(shots):
            raise Refusal("Give each target at least 1 shot, or order “hold fire”.")
        aims.append(Aim(read_target(found[2]), int(shots) if shots else None))
        read = found.end()
    return Fire(tuple(aims or [Aim(BEST)]), tuple(map(read_target, reserves)), text.endswith(" only"))


class _Language:
    def read(self, line: str, ship: object) -> tuple[Move | Fire, ...]:
        return read_line(line)


LANGUAGE = _Language()
HOLD: Move = Path("")


def read_move(text: str | None) -> Move:
    """A stored move order. A ship without one stays put."""
    order = read_line(text or "hold")[0]
    assert not isinstance(order, Fire)
    return order


def read_fire(text: str | None) -> Fire:
    """A stored fire order. A ship without one holds fire."""
    order = read_line(text or "hold fire")[0]
    assert isinstance(order, Fire)
    return order
