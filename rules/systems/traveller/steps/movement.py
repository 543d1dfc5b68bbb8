"""The movement step: every ship at once, each from the board as it stood."""

from dataclasses import replace

from rules.battle.board import Fate
from rules.battle.events import OrderCut
from rules.battle.steps import Table
from rules.systems.traveller import asteroids
from rules.systems.traveller.board import Space
from rules.systems.traveller.events import Moved
from rules.systems.traveller.helm import plot
from rules.systems.traveller.hulls import rounded_up
from rules.systems.traveller.orders import COAST, Flicker
from rules.tabletop.hazards import Hazard


def move(table: Table[Space]) -> None:
    space = table.board
    orders = {ship.code: table.order_for(ship.code, COAST) for ship in space.afloat()}
    for ship in space.afloat():
        course = plot(space, ship, orders[ship.code])
        met, speed = space.cover(ship.at, course.end) if course.speed else None, course.speed
        if met == "rock":
            course = replace(course, speed=0, end=asteroids.short_of_rock(space, ship.at, course.end))
        elif met:
            course = replace(course, speed=asteroids.slowed(speed))
        flicker = table.order_for(ship.code, Flicker()).step
        drained = 0 if flicker else min(rounded_up(ship.capacity, 10), ship.stored)
        motion = {"heading": course.heading, "speed": course.speed, "flicker": flicker}
        table.put(
            ship.but(**motion, at=course.end, came_from=ship.at, stored=ship.stored - drained, swung=False, fired=())
        )
        if course.cut:
            table.tell(OrderCut(ship=ship.code, why=course.cut))
        table.tell(
            Moved(**motion, ship=ship.code, turn=course.turn, thrust=course.thrust, to=course.end, drained=drained)
        )
        if met == "rock":
            _pull_up(table, ship.code, speed)
        elif course.speed < speed:
            table.tell(Hazard(ship=ship.code, befell=f"is slowed by a field, from speed {speed} to {course.speed}"))
        if not space.ground.holds(course.end):
            table.take_out(ship.code, Fate.WITHDRAWN)


def _pull_up(table: Table[Space], code: str, speed: int) -> None:
    task = asteroids.crash_stop(table.board, table.board.ships[code], speed)
    throw = task.throw(table.dice) if task else 0
    dice = f"Pulling up ({task}): {throw}" if task else ""
    if task and not task.succeeds(throw):
        table.tell(Hazard(ship=code, befell="crashes into a rock", dice=dice))
        table.take_out(code, Fate.DESTROYED)
    else:
        table.tell(Hazard(ship=code, befell="pulls up short of a rock", dice=dice))
