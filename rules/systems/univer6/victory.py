"""When a battle ends, and who has won."""

from fractions import Fraction

from rules.battle.board import Result, Side
from rules.geometry.hexes import label
from rules.systems.univer6 import convoy
from rules.systems.univer6.board import Space
from rules.systems.univer6.grid import CELLS
from rules.tabletop.victory import Victory

_HAVEN = f"within {convoy.HAVEN_RADIUS} hexes of {label(convoy.HAVEN)}"


class Univer6Victory(Victory[Space]):
    def fighting(self, space: Space) -> set[Side]:
        return space.fighting()

    def has_own_goal(self, space: Space, side: Side) -> bool:
        return any(ship.side == side and convoy.carries_the_goal(space, ship) for ship in space.afloat())

    def result(self, space: Space) -> Result | None:
        cargo = convoy.tally(space)
        return convoy.result(space, cargo) if cargo else super().result(space)

    def result_on_time(self, space: Space) -> Result:
        cargo = convoy.tally(space)
        return convoy.result_on_time(cargo) if cargo else super().result_on_time(space)

    def score(self, space: Space, side: Side) -> tuple[Fraction, Fraction]:
        """The side's share of its starting cells and Reinforcing that is still on the map."""
        fleet = [ship for ship in space.ships.values() if ship.side == side]
        afloat = [ship for ship in fleet if ship.fate is None]
        return (
            Fraction(sum(ship.cells for ship in afloat), CELLS * len(fleet)),
            Fraction(sum(ship.reinforcing for ship in afloat), sum(ship.design.reinforcing for ship in fleet) or 1),
        )

    def margin(self, best: tuple[Fraction, Fraction], second: tuple[Fraction, Fraction]) -> str:
        what, part = ("cells", 0) if best[0] != second[0] else ("Reinforcing", 1)
        return f"It kept {float(best[part]):.1%} of its {what}, against {float(second[part]):.1%}."

    def objective(self, space: Space) -> str:
        if cargo := convoy.tally(space):
            return (
                f"Side {convoy.CONVOY} must bring {cargo.needed} cargo cells to {_HAVEN}, or beat the raiders: "
                f"{cargo.delivered} delivered, {cargo.under_way} under way."
            )
        return super().objective(space)

    def tally(self, space: Space) -> str:
        if cargo := convoy.tally(space):
            counts = f"{cargo.needed} needed, {cargo.delivered} delivered, {cargo.under_way} under way"
            return f"Cargo cells for the haven, {_HAVEN}: {counts}."
        return ""


VICTORY = Univer6Victory()
