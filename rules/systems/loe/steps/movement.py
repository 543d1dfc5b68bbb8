"""Initiative, and a ship's turn in the movement phase."""

from collections.abc import Iterator

from rules.battle.board import Fate
from rules.battle.events import OrderCut
from rules.battle.steps import Table
from rules.systems.loe.board import Sea
from rules.systems.loe.events import Initiative, Moved
from rules.systems.loe.helm import plot
from rules.systems.loe.rolls import D10
from rules.tabletop.initiative import roll_off
from rules.tabletop.orders import Legs


def roll_initiative(table: Table[Sea]) -> None:
    rolled = roll_off(sorted({ship.side for ship in table.board.afloat()}), D10, table.dice)
    # Last round's shots leave the map here, since a ship that they sank has no turn in which to clear its own.
    ships = {code: ship.but(fired=()) if ship.fired else ship for code, ship in table.board.ships.items()}
    table.board = table.board.but(ships=ships, initiative=tuple(side for side, _ in rolled))
    if len(rolled) > 1:
        table.tell(Initiative(rolls=rolled))


def turns(table: Table[Sea]) -> Iterator[str]:
    """A side that has come on since initiative was rolled moves last."""
    sea = table.board
    sides = dict.fromkeys((*sea.initiative, *sea.sides()))
    return (ship.code for side in sides for ship in sea.afloat() if ship.side == side)


def move(table: Table[Sea], code: str) -> None:
    ship = table.board.ships[code]
    course = plot(table.board, ship, table.order_for(code, Legs()))
    table.put(ship.but(at=course.end, track=course.track if course.steps else ()))
    if course.cut:
        table.tell(OrderCut(ship=code, why=course.cut))
    if course.steps:
        table.tell(Moved(ship=code, path=str(Legs(course.steps)), to=course.end))
    if course.withdraws:
        table.take_out(code, Fate.WITHDRAWN)
