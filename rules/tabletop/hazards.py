"""What terrain does to a ship that has too much way on to stop for it."""

from typing import Literal

from rules.battle.events import Event, Line, Weight


class Hazard(Event):
    """`befell` follows the ship's code, as in "dodges a rock"."""

    kind: Literal["hazard"] = "hazard"
    weight = Weight.SETBACK
    ship: str
    befell: str
    dice: str = ""

    def line(self) -> Line:
        return Line(f"{self.ship} {self.befell}.", (self.ship,), self.dice)
