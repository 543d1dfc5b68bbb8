"""When a battle ends, and who has won."""

from fractions import Fraction

from rules.battle.board import Result, Side
from rules.systems.univer6 import convoy
from rules.systems.univer6.board import Space
from rules.systems.univer6.grid import CELLS
from rules.tabletop.endings import highest, last_standing


def result(space: Space) -> Result | None:
    if cargo := convoy.tally(space):
        return convoy.result(space, cargo)
    return last_standing(space.fighting())


def result_on_time(space: Space) -> Result:
    if cargo := convoy.tally(space):
        return convoy.result_on_time(cargo)
    return highest({side: _kept(space, side) for side in sorted(space.fighting())}, "Time is up.", _margin)


def _margin(best: tuple[Fraction, Fraction], second: tuple[Fraction, Fraction]) -> str:
    what, part = ("cells", 0) if best[0] != second[0] else ("Reinforcing", 1)
    return f"It kept {float(best[part]):.1%} of its {what}, against {float(second[part]):.1%}."


def _kept(space: Space, side: Side) -> tuple[Fraction, Fraction]:
    """The side's share of its starting cells and Reinforcing that is still on the map."""
    fleet = [ship for ship in space.ships.values() if ship.side == side]
    afloat = [ship for ship in fleet if ship.fate is None]
    return (
        Fraction(sum(ship.cells for ship in afloat), CELLS * len(fleet)),
        Fraction(sum(ship.reinforcing for ship in afloat), sum(ship.design.reinforcing for ship in fleet) or 1),
    )
