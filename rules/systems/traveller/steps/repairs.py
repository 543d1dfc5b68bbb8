"""The optional repair step: one task a ship, on one system."""

from rules.battle.events import OrderCut
from rules.battle.steps import Table
from rules.systems.traveller.board import Space, Starship
from rules.systems.traveller.events import Repaired
from rules.systems.traveller.hits import POINTS_A_LOSS, Location
from rules.systems.traveller.hulls import rounded_up
from rules.systems.traveller.orders import REPAIRABLE, Repair
from rules.systems.traveller.steps.damage import changes
from rules.systems.traveller.tasks import repair_task


def repair_points(crew: int) -> int:
    """What a success restores: one loss for each 200 crew or part of it, up to three."""
    return POINTS_A_LOSS * min(rounded_up(crew, 200), 3)


def repairable(space: Space, ship: Starship) -> list[Location]:
    """The worst hurt first, but last of all the jump drive, which is no use in a battle."""
    damaged = [where for where in REPAIRABLE if where in ship.damage and space.options.repairs]
    return sorted(damaged, key=lambda where: (where is Location.JUMP, ship.left(where) / ship.limit(where)))


def repair(table: Table[Space]) -> None:
    space = table.board
    for ship in space.afloat():
        if not (damaged := repairable(space, ship)):
            continue
        wanted = table.order_for(ship.code, Repair()).where
        where = wanted if wanted and wanted in damaged else damaged[0]
        if wanted and wanted is not where:
            table.tell(OrderCut(ship=ship.code, why=f"there is no damage to its {wanted}, so it works on its {where}"))
        task = repair_task(ship.skill, space.options.dice)
        throw = task.throw(table.dice)
        points = min(repair_points(ship.design.crew), ship.damage[where]) if task.succeeds(throw) else 0
        damage = {**ship.damage, where: ship.damage[where] - points}
        after = ship.but(damage={each: left for each, left in damage.items() if left})
        table.put(after)
        table.tell(
            Repaired(ship=ship.code, where=where, task=task, throw=throw, points=points, changes=changes(ship, after))
        )
