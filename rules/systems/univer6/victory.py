"""When a battle ends, and who has won."""

from fractions import Fraction

from rules.battle.board import Result, Side
from rules.systems.univer6 import convoy
from rules.systems.univer6.board import Space
from rules.systems.univer6.grid import CELLS


def result(space: Space) -> Result | None:
    if cargo := convoy.tally(space):
        return convoy.result(space, cargo)
    fighting = space.fighting()
    if len(fighting) > 1:
        return None
    return Result(winner=next(iter(fighting), None), reason="No other side has a ship that can fight.")


def result_on_time(space: Space) -> Result:
    if cargo := convoy.tally(space):
        return convoy.result_on_time(cargo)
    (best, winner), (second, _), *_ = sorted(((_kept(space, side), side) for side in space.fighting()), reverse=True)
    if best == second:
        return Result(winner=None, reason="Time is up, with nothing to choose between the sides.")
    what, ours, theirs = ("cells", best[0], second[0]) if best[0] != second[0] else ("Reinforcing", best[1], second[1])
    return Result(
        winner=winner,
        reason=f"Time is up. It kept {float(ours):.1%} of its {what}, against {float(theirs):.1%}.",
    )


def _kept(space: Space, side: Side) -> tuple[Fraction, Fraction]:
    """The side's share of its starting cells and Reinforcing that is still on the map."""
    fleet = [ship for ship in space.ships.values() if ship.side == side]
    afloat = [ship for ship in fleet if ship.fate is None]
    return (
        Fraction(sum(ship.cells for ship in afloat), CELLS * len(fleet)),
        Fraction(sum(ship.reinforcing for ship in afloat), sum(ship.design.reinforcing for ship in fleet) or 1),
    )
