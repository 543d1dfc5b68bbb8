"""When a battle ends, and who has won."""

from fractions import Fraction

from rules.battle.board import Result, Side
from rules.systems.loe.board import Sea
from rules.tabletop.victory import highest, last_standing


def result(sea: Sea) -> Result | None:
    if decided := last_standing({ship.side for ship in sea.afloat()}):
        return decided
    return None if any(ship.loaded() for ship in sea.afloat()) else _on_mdp(sea, "No ship has an attack left.")


def result_on_time(sea: Sea) -> Result:
    return _on_mdp(sea, "Time is up.")


def kept(sea: Sea, side: Side) -> Fraction:
    """The share of its starting MDP that a side still has on the map."""
    fleet = [ship for ship in sea.ships.values() if ship.side == side]
    return Fraction(sum(ship.mdp for ship in fleet if not ship.fate), sum(ship.starting_mdp for ship in fleet))


def _on_mdp(sea: Sea, why: str) -> Result:
    return highest(
        {side: kept(sea, side) for side in sea.sides()},
        why,
        lambda best, second: f"The winner kept {float(best):.1%} of its MDP, against {float(second):.1%}.",
    )
