"""Univer6 orders as players type them, and their standard spellings."""

from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from rules.tabletop.goals import Seek
from rules.tabletop.language.reader import Language, in_a_row
from rules.tabletop.language.words import SIDES
from rules.tabletop.orders import Dash, Fire, Keep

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


Move = Path | Keep | Dash | Seek
HOLD: Move = Path("")


class Univer6Language(Language[Move | Fire]):
    grammar = """
        %extend order: steps
        %extend dash: "run"
    """
    ways = SIDES | dict.fromkeys(("forward", "forwards", "fwd", "ahead", "f"), "F")
    example = "F2 L F; fire B1 3, B2 4"
    hints = {
        "": "{} is not a move. Use F (forward), L and R (turn) as in “F2 L F”, "
        "or “close B1”, “keep 7 B1”, “evade”, “flee” or “hold”."
    }

    def on_steps(self, *steps: list[str]) -> Path:
        return Path("".join(in_a_row(steps)))


LANGUAGE = Univer6Language()
