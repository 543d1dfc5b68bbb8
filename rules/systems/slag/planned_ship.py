"""One of the reader's own ships as it will be when its orders run, so far as the side can tell."""

from collections.abc import Sequence
from functools import cached_property

from rules.battle.board import Phase
from rules.battle.view import View
from rules.systems.slag.board import Sight
from rules.systems.slag.marks import Mark, foes
from rules.systems.slag.orders import AnyOrder, Orders
from rules.systems.slag.steps.declaring import at_the_start


class PlannedShip:
    """`new` are orders that are not yet stored."""

    def __init__(self, view: View[Sight], code: str, new: Sequence[AnyOrder] = (), standing: bool = False) -> None:
        self.view, self.sight, self.options = view, view.sight, view.sight.options
        texts = {order.kind: str(order) for order in new}

        def text_of(kind: str) -> str | None:
            if kind in texts:
                return texts[kind]
            order = view.order(code, kind)
            return order.text if order else None

        self.orders = Orders(text_of)
        self.undeclared = view.step == 0 or standing
        self.settled = view.phase is Phase.FIRE and not standing
        """Whether ships will be where they are now when it fires."""
        self.now = view.sight.own(code)
        self.ship = at_the_start(self.now, self.orders, view.round) if self.undeclared else self.now

    @cached_property
    def marks(self) -> list[Mark]:
        return foes(self.sight, self.ship)
