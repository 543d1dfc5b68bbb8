"""When a battle ends, and who has won."""

from fractions import Fraction

from rules.battle.board import Result, Side
from rules.systems.loe.board import Sea
from rules.tabletop.victory import Victory


class LoeVictory(Victory[Sea]):
    def result(self, sea: Sea) -> Result | None:
        if decided := super().result(sea):
            return decided
        return (
            None if any(ship.loaded() for ship in sea.afloat()) else self.on_score(sea, "No ship has an attack left.")
        )

    def score(self, sea: Sea, side: Side) -> Fraction:
        """The share of its starting MDP that a side still has on the map."""
        fleet = [ship for ship in sea.ships.values() if ship.side == side]
        return Fraction(sum(ship.mdp for ship in fleet if not ship.fate), sum(ship.starting_mdp for ship in fleet))

    def margin(self, best: Fraction, second: Fraction) -> str:
        return f"The winner kept {float(best):.1%} of its MDP, against {float(second):.1%}."

    def objective(self, sea: Sea) -> str:
        return "The last side with a ship on the map wins."
