"""The movement step: every ship at once, each from the board as it stood."""

from rules.battle.board import Fate
from rules.battle.events import OrderCut
from rules.battle.steps import Table
from rules.systems.traveller.board import Space
from rules.systems.traveller.events import Moved
from rules.systems.traveller.helm import plot
from rules.systems.traveller.hulls import rounded_up
from rules.systems.traveller.orders import COAST, Flicker


def move(table: Table[Space]) -> None:
    space = table.board
    orders = {ship.code: table.order_for(ship.code, COAST) for ship in space.afloat()}
    for ship in space.afloat():
        course = plot(space, ship, orders[ship.code])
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
        if not space.ground.holds(course.end):
            table.take_out(ship.code, Fate.WITHDRAWN)
