"""The orders that are offered to a ship: by autocomplete, on menus, and to the random pilot."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic

from rules.battle.board import Phase
from rules.battle.parts import Choice
from rules.battle.view import View
from rules.tabletop.pieces import B, S

Offer = tuple[object, str]
"""An order, and a note on what it would do."""


class Choices(ABC, Generic[B, S]):
    @abstractmethod
    def moves(self, view: View[B], ship: S, /) -> Iterable[Offer]:
        """For the move phase, the most useful first."""

    @abstractmethod
    def targets(self, view: View[B], code: str, /) -> Sequence[Choice]: ...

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
