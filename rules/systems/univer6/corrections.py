"""What a GM can change about a Univer6 ship."""

import re
from collections.abc import Mapping
from functools import partial

from rules.battle.board import Fate
from rules.geometry.hexes import COMPASS
from rules.refusal import Refusal, quoted
from rules.systems.univer6 import grid
from rules.systems.univer6.board import Space, Spacecraft
from rules.systems.univer6.design import LEAST_SKILL, MOST_SKILL
from rules.tabletop.corrections import Corrections, Figure, one_of, whole


class Univer6Corrections(Corrections[Space, Spacecraft]):
    def figures(self, space: Space, ship: Spacecraft) -> Mapping[str, Figure[Spacecraft]]:
        lost = ", ".join(grid.place(cell) for cell, letter in enumerate(ship.grid) if letter.islower())
        return {
            "facing": one_of(ship, "facing", COMPASS),
            "reinforcing": whole(ship, "reinforcing", 0, ship.design.reinforcing),
            "lost cells": Figure(lost or "none", partial(_with_lost, ship)),
            "eye": whole(ship, "eye", LEAST_SKILL, MOST_SKILL),
            "ace": whole(ship, "ace", LEAST_SKILL, MOST_SKILL),
        }


def _with_lost(ship: Spacecraft, typed: str) -> Spacecraft:
    cell = r"y ?(10|[1-9]) ?x ?(10|[1-9])\b"
    if re.sub(rf"{cell}|none|[,\s]", "", typed.lower()):
        raise Refusal(
            f"{quoted(typed)} is not a list of cells. Write every lost one, as in “Y6 X3, Y1 X10”, or “none”."
        )
    cells = ship.design.grid
    for y, x in re.findall(cell, typed.lower()):
        cells = grid.lose(cells, grid.index(int(y), int(x)))
    if ship.fate not in (None, Fate.DISABLED):
        return ship.but(grid=cells)
    return ship.but(grid=cells, fate=None if grid.life_of(cells) else Fate.DISABLED)
