"""What happens in a Univer6 battle, and how it is told."""

from collections import Counter
from typing import Literal

from rules.battle.events import Attack, Blow, Event, Line, Weight
from rules.frozen import Frozen
from rules.geometry.hexes import COMPASS, Hex, label
from rules.names import counted
from rules.systems.univer6 import grid
from rules.systems.univer6.shots import is_under


class Initiative(Event):
    kind: Literal["initiative"] = "initiative"
    order: tuple[str, ...]
    tie_breaks: dict[str, tuple[int, ...]]

    def line(self) -> Line:
        rolls = "; ".join(f"{code} {' '.join(map(str, dice))}" for code, dice in self.tie_breaks.items())
        return Line(
            f"Ships act in this order: {', '.join(self.order)}.",
            self.order,
            rolls and f"d10 for ties: {rolls}",
        )


class Moved(Event):
    kind: Literal["moved"] = "moved"
    weight = Weight.ON_THE_MAP
    ship: str
    path: str
    to: Hex
    facing: int

    def line(self) -> Line:
        return Line(f"{self.ship} moves {self.path}: {label(self.to)} facing {COMPASS[self.facing]}.", (self.ship,))


class Delivered(Event):
    kind: Literal["delivered"] = "delivered"
    weight = Weight.TURNING_POINT
    ship: str
    cargo: int

    def line(self) -> Line:
        text = f"{self.ship} reaches the haven with {counted(self.cargo, 'cargo cell')}."
        return Line(text, (self.ship,), headline=True)


class Critical(Frozen):
    picks: tuple[int, ...]
    """The cells that the dice named. All but the last were lost already."""
    letter: str
    goods: str | None = None


class Volley(Attack):
    """One ship's shots at one target. Each shot on target has a dodge roll, if the target can dodge."""

    kind: Literal["volley"] = "volley"
    range: int
    eye: int
    ace: int | None
    eye_rolls: tuple[int, ...]
    ace_rolls: tuple[int, ...]
    hits: int
    damage: int
    reinforcing: tuple[int, int]
    criticals: tuple[Critical, ...]
    wasted: int
    """Shots that were declared, but had nothing left to hit."""

    def blows(self) -> list[Blow]:
        return [Blow(self.attacker, self.target, self.hits * self.damage)]

    def line(self) -> Line:
        effects = [f"{counted(self.hits, 'hit')} of {self.damage}" if self.hits else "no hits"]
        before, after = self.reinforcing
        if before != after:
            effects.append(f"Reinforcing {before} → {after}")
        if lost := Counter(hit.goods or grid.kind(hit.letter) for hit in self.criticals):
            effects.append("destroys " + ", ".join(f"{count} {what}" for what, count in lost.items()))
        shots = counted(len(self.eye_rolls) + self.wasted, "shot")
        text = f"{self.attacker} fires {shots} at {self.target}, range {self.range}: {'; '.join(effects)}."
        return Line(text, (self.attacker, self.target), self._dice())

    def _dice(self) -> str:
        parts = [f"Eye under {self.eye}: {_marked(self.eye_rolls, self.eye)}"]
        if self.ace and self.ace_rolls:
            parts.append(f"dodge under {self.ace}: {_marked(self.ace_rolls, self.ace)}")
        if self.criticals:
            cells = (grid.picked(hit.picks) for hit in self.criticals)
            parts.append(f"cells: {', '.join(cells)}")
        if self.wasted:
            parts.append(f"{self.wasted} not needed")
        return " · ".join(parts)


def _marked(rolls: tuple[int, ...], under: int) -> str:
    return " ".join(f"{roll}✓" if is_under(roll, under) else str(roll) for roll in rolls)


class Unarmed(Event):
    kind: Literal["unarmed"] = "unarmed"
    weight = Weight.TURNING_POINT
    ship: str

    def line(self) -> Line:
        return Line(f"{self.ship} has too few Weapons cells left to fire.", (self.ship,), headline=True)


EVENTS = (Initiative, Moved, Delivered, Volley, Unarmed)
