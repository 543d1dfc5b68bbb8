"""What happened. Reports, logs and experience all derive from these.

Events are public, so one may hold only what every side is allowed to learn.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from rules.battle.board import Fate
from rules.frozen import Frozen


@dataclass(frozen=True)
class Line:
    """An event in words. `dice` is its working, and a `headline` is kept when a report must be cut."""

    text: str
    ships: tuple[str, ...]
    dice: str = ""
    headline: bool = False


class Event(Frozen, ABC):
    """Each subclass adds a `kind` literal, by which it is stored."""

    @abstractmethod
    def line(self) -> Line: ...


class Attack(Event):
    """Both ships have taken part, whatever came of it. A craft or missile is named by the ship that it belongs to."""

    attacker: str
    target: str
    expected: float = 0
    """What its dice would score on average, for telling luck. With `scored`, it stays 0 where no dice are rolled."""
    scored: float = 0


class ShipOut(Event):
    kind: Literal["out"] = "out"
    ship: str
    fate: Fate
    by: str | None = None

    def line(self) -> Line:
        told = {Fate.WITHDRAWN: "leaves the battle", Fate.SURRENDERED: "surrenders"}
        text = f"{self.ship} {told.get(self.fate, f'is {self.fate}')}"
        if self.by:
            return Line(f"{text} by {self.by}.", (self.ship, self.by), headline=True)
        return Line(f"{text}.", (self.ship,), headline=True)


class Captured(Event):
    kind: Literal["captured"] = "captured"
    ship: str
    by: str

    def line(self) -> Line:
        return Line(f"{self.ship} is captured by {self.by}.", (self.ship, self.by), headline=True)


class OrderCut(Event):
    """An order had become impossible by its turn, and what was still legal was done instead."""

    kind: Literal["cut"] = "cut"
    ship: str
    why: str

    def line(self) -> Line:
        return Line(f"{self.ship}: {self.why}.", (self.ship,))


class Remark(Event):
    """Something that was done to the battle rather than in it, by a GM or by agreement."""

    kind: Literal["remark"] = "remark"
    text: str
    ships: tuple[str, ...] = ()

    def line(self) -> Line:
        return Line(self.text, self.ships, headline=True)


COMMON_EVENTS: tuple[type[Event], ...] = (ShipOut, Captured, OrderCut, Remark)
