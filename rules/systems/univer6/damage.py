"""What a ship takes home from a battle."""

from rules.battle.shipyard import Condition, Damage
from rules.systems.univer6 import grid
from rules.systems.univer6.board import Spacecraft
from rules.systems.univer6.design import Craft
from rules.systems.univer6.grid import CELLS, LIFE_SUPPORT


def carried(ship: Spacecraft) -> Damage | None:
    if (ship.grid, ship.reinforcing) == (ship.design.grid, ship.design.reinforcing):
        return None
    return {"grid": ship.grid, "reinforcing": ship.reinforcing}


def condition(design: Craft, damage: Damage) -> Condition:
    cells = str(damage["grid"])
    return Condition(
        f"{grid.intact(cells)}/{CELLS} cells, Reinforcing {damage['reinforcing']}/{design.reinforcing}",
        can_fight=cells.count(LIFE_SUPPORT.lower()) < grid.losses_to_disable(design.grid.count(LIFE_SUPPORT)),
    )
