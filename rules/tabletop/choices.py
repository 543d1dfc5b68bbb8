"""The orders that are offered to a ship: by autocomplete, on menus, and to the random pilot."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import pairwise, starmap
from typing import Generic

from rules.battle.board import Phase
from rules.battle.parts import Choice, Nudge
from rules.battle.view import View
from rules.geometry.hexes import COMPASS, bearing
from rules.geometry.legs import walk
from rules.tabletop.orders import Legs
from rules.tabletop.pieces import B, S

Offer = tuple[object, str]
"""An order, and a note on what it would do."""
Nudges = Sequence[Sequence[Nudge]]
"""Rows of buttons."""

_ARROWS = {"W": "←", "NW": "↖", "NE": "↗", "E": "→", "SW": "↙", "SE": "↘"}


class Choices(ABC, Generic[B, S]):
    @abstractmethod
    def moves(self, view: View[B], ship: S, /) -> Iterable[Offer]:
        """For the move phase, the most useful first."""

    @abstractmethod
    def targets(self, view: View[B], code: str, /) -> Sequence[Choice]: ...

    def nudges(self, view: View[B], code: str, /) -> Nudges:
        """By the compass, a hex at a time. An intent is taken as the steps that it comes to."""
        order = view.order_for(code, Legs())
        if isinstance(order, Legs) and view.order(code, order.kind):
            steps = order.steps
        else:
            steps = tuple(starmap(bearing, pairwise(view.system.forecast.course(view, code).track)))

        def onward(way: str) -> Legs | None:
            move = Legs((*steps, COMPASS.index(way)))
            end = walk(view.sight.ships[code].at, move.steps)[-1]
            return None if view.sight.terrain_at(end) == "rock" else move

        ways = [Nudge(f"{arrow} {way}", onward(way)) for way, arrow in _ARROWS.items()]
        return [ways[:4], [*ways[4:], Nudge("Undo", Legs(steps[:-1]) if steps else None), Nudge("Reset", Legs())]]

    def weapons(self, view: View[B], code: str, /) -> Sequence[Choice]:
        return ()

    def attacks(self, view: View[B], ship: S, /) -> Iterable[Offer]:
        """For the fire phase, the most useful first."""
        return [*self.at_each_target(view, ship), ("hold fire", "")]

    def at_each_target(self, view: View[B], ship: S, /) -> list[Offer]:
        return [(f"fire {target.text}", target.note) for target in self.targets(view, ship.code)]

    def orders(self, view: View[B], code: str, phase: Phase, /) -> Sequence[Choice]:
        offer = self.moves if phase is Phase.MOVE else self.attacks
        notes = {str(order): note for order, note in offer(view, view.sight.ships[code])}
        return [Choice(text, note) for text, note in notes.items()]
