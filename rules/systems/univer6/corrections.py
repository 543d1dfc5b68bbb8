"""What a GM can change on a Univer6 board."""

import re
from collections.abc import Mapping
from typing import Any

from rules.battle.battle_setup import Entry
from rules.battle.board import Fate
from rules.dice.source import Dice
from rules.geometry.hexes import COMPASS, ORIGIN, bearing, label
from rules.names import pick
from rules.refusal import Refusal, quoted
from rules.systems.univer6 import grid
from rules.systems.univer6.board import MAP_RADIUS, Space, Spacecraft
from rules.systems.univer6.deployment import launch
from rules.systems.univer6.design import LEAST_SKILL, MOST_SKILL
from rules.tabletop.figures import read_hex, read_whole, require_free


def figures(space: Space, code: str) -> Mapping[str, str]:
    ship = space.ships[code]
    return {
        "position": label(ship.at),
        "facing": COMPASS[ship.facing],
        "reinforcing": str(ship.reinforcing),
        "lost cells": ", ".join(grid.place(cell) for cell, letter in enumerate(ship.grid) if letter.islower())
        or "none",
        "eye": str(ship.eye),
        "ace": str(ship.ace),
    }


def edit(space: Space, code: str, figure: str, value: str) -> Space:
    ship = space.ships[code]
    match figure:
        case "position":
            ship = ship.but(at=require_free(space, read_hex(value, MAP_RADIUS), code), track=())
        case "facing":
            ship = ship.but(facing=pick(value, {way: facing for facing, way in enumerate(COMPASS)}, "facing"))
        case "reinforcing":
            ship = ship.but(reinforcing=read_whole(value, 0, ship.design.reinforcing))
        case "lost cells":
            ship = _with_lost(ship, value)
        case _:
            ship = ship.but(**{figure: read_whole(value, LEAST_SKILL, MOST_SKILL)})
    if not ship.fate:
        require_free(space, ship.at, code)
    return space.with_ship(ship)


def place(space: Space, entry: Entry, common: Mapping[str, Any], at: str, dice: Dice) -> Space:
    """A newcomer faces the middle, and acts last."""
    where = require_free(space, read_hex(at, MAP_RADIUS))
    ship = launch(entry, common, where, bearing(where, ORIGIN))
    return space.with_ship(ship).but(initiative=(*space.initiative, ship.code))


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
