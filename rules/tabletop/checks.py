"""Which orders are legal now."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from rules.battle.board import Phase
from rules.battle.parts import Checked
from rules.battle.state import Order
from rules.battle.view import View
from rules.refusal import Refusal
from rules.tabletop.goals import Seek
from rules.tabletop.orders import Fire, Keep, present
from rules.tabletop.pieces import B, S, Tabletop
from rules.tabletop.stations import Follow


class Checks(ABC, Generic[B, S]):
    @abstractmethod
    def has_choice(self, public: B, code: str, phase: Phase, /) -> bool: ...

    @abstractmethod
    def check_order(self, view: View[B], ship: S, order: Any, standing: bool, /) -> None:
        """Refuses whatever breaks the system's own rules."""

    def is_complete(self, view: View[B], ship: S, order: Any, standing: bool, /) -> bool:
        """False while the order leaves something unassigned, so that table pace waits for the rest."""
        return True

    def leaves_some(self, view: View[B], ship: S, order: Fire, /) -> bool:
        return not self.is_complete(view, ship, order, False)

    def check(self, view: View[B], code: str, orders: Sequence[Any], standing: bool, /) -> Sequence[Checked]:
        ship = view.sight.ships[code]
        for order in orders:
            if view.is_spent(code, order.kind) and not standing:
                continue  # The engine refuses an order that comes too late, and that is the reason to give.
            self.check_order(view, ship, order, standing)
            if isinstance(order, Keep):
                check_steering(view.sight, code, order.target)
            elif isinstance(order, Seek):
                order.check(view.sight, ship)
        orders = [order.pinned(view, code) if standing and isinstance(order, Follow) else order for order in orders]
        return [
            Checked(order.kind, Order(text=str(order), complete=self.is_complete(view, ship, order, standing)))
            for order in orders
        ]


def check_steering(sight: B, code: str, target: str) -> None:
    if target == code:
        raise Refusal(f"{code} cannot steer by itself. Name another ship, or order “hold”.")
    present(sight, target)


def check_range(sight: Tabletop[S], ship: S, target: S | None, reach: int, whose: str) -> None:
    """Refuses a target that is beyond `reach` while others are within it. `whose` is as in “A1's longest range”."""
    if not target or (gap := sight.gap(ship, target)) <= reach:
        return
    if reachable := [enemy.code for away, enemy in sight.ranges(ship) if away <= reach]:
        raise Refusal(f"{target.code} is {gap} hexes away, and {whose} is {reach}. In range: {', '.join(reachable)}.")
