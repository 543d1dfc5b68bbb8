"""What a ship takes home from a battle."""

from rules.battle.shipyard import BadDesign, Condition, Damage
from rules.systems.univer6 import grid
from rules.systems.univer6.board import Spacecraft
from rules.systems.univer6.design import Craft, read_design
from rules.systems.univer6.grid import CELLS


def carried(ship: Spacecraft) -> Damage | None:
    if (ship.grid, ship.reinforcing) == (ship.design.grid, ship.design.reinforcing):
        return None
    return {"grid": ship.grid, "reinforcing": ship.reinforcing}


def condition(design: Craft, damage: Damage) -> Condition:
    cells = str(damage["grid"])
    return Condition(
        f"{grid.intact(cells)}/{CELLS} cells, Reinforcing {damage['reinforcing']}/{design.reinforcing}",
        can_fight=grid.life_of(cells) > 0,
    )


def audit(design: Craft, damage: Damage | None) -> None:
    if read_design({**design.model_dump(), "grid": grid.rows(design.grid)}, {}) != design:
        raise BadDesign(["its grid is not a legal one."])
    match damage:
        case None:
            return
        case {"grid": str(cells), "reinforcing": int(left)} if len(damage) == 2:
            if cells.isascii() and cells.upper() == design.grid and 0 <= left <= design.reinforcing:
                return
    raise BadDesign(["its damage does not fit its design."])
