"""When a battle ends, and who has won."""

from fractions import Fraction

from rules.battle.board import Result, Side
from rules.systems.traveller.board import Space
from rules.tabletop.victory import highest, last_standing


def result(space: Space) -> Result | None:
    return last_standing({ship.side for ship in space.afloat()})


def result_on_time(space: Space) -> Result:
    return highest({side: _fighting(space, side) for side in space.sides()}, "Time is up.", _margin)


def _margin(best: Fraction, second: Fraction) -> str:
    return f"{float(best):.1%} of its tonnage is still fighting, against {float(second):.1%}."


def _fighting(space: Space, side: Side) -> Fraction:
    fleet = [ship for ship in space.ships.values() if ship.side == side]
    return Fraction(
        sum(ship.design.tons * ship.craft for ship in fleet if not ship.fate),
        sum(ship.design.tons * (ship.design.fighters or 1) for ship in fleet),
    )
