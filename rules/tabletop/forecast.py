"""What a player can expect of an order, and what Ready should ask about first."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, cast

from rules.battle.board import Phase
from rules.battle.parts import Plotted, TypedOrder
from rules.battle.view import View
from rules.tabletop import stations
from rules.tabletop.chart import Chart
from rules.tabletop.orders import BEST
from rules.tabletop.pieces import B, S


class Forecast(ABC, Generic[B, S]):
    @abstractmethod
    def expect(self, view: View[B], code: str, order: Any, standing: bool, /) -> str: ...

    @abstractmethod
    def course(self, view: View[B], code: str, /) -> Plotted: ...

    @abstractmethod
    def has_shot(self, view: View[B], ship: S, /) -> bool:
        """Whether a weapon bears or, before ships have moved, may bear once they have."""

    def after_move(self, view: View[B], code: str, /) -> B:
        sight = view.sight
        if view.is_spent(code, Phase.MOVE):
            return sight
        return sight.with_ship(sight.ships[code].but(at=self.course(view, code).track[-1]))

    def pace(self, view: View[B], code: str, /) -> float:
        """Where speed carries over, a system gives the ship's thrust instead."""
        return float(view.sight.ships[code].vitals.pace)

    def slowest(self, view: View[B], codes: Sequence[str], /) -> str:
        return stations.slowest(view, codes)

    def came_from(self, view: View[B], code: str, /) -> Any:
        is_under_way = view.phase is Phase.MOVE and view.is_spent(code, Phase.MOVE)
        return self.passage(view, code).track[0] if is_under_way else view.sight.ships[code].at

    def passage(self, view: View[B], code: str, /) -> Plotted:
        chart, ship = cast(Chart[B, S], view.system.chart), view.sight.ships[code]
        if not chart.has_moved(view, ship):
            return self.course(view, code)
        token = chart.token(view.sight, ship)
        return Plotted(token.track or (ship.at,), token.heading)

    def steered(self, view: View[B], code: str, order: TypedOrder, /) -> TypedOrder:
        return stations.steered(view, code, order)

    def station_note(self, view: View[B], code: str, order: TypedOrder, /) -> str:
        return stations.note(view, code, order)

    def without_order(self, view: View[B], code: str, /) -> str:
        if self.leaves_map(view, code):
            return "will drift off the map"
        sight, end = view.sight, self.course(view, code).track[-1]
        return "will stay put" if end == sight.ships[code].at else f"will carry on to {self.place(sight, end)}"

    def why_no_steering(self, view: View[B], code: str, /) -> str:
        return ""

    def why_no_shot(self, view: View[B], code: str, enemy: str, /) -> str:
        return ""

    def place(self, sight: B, at: Any, /) -> str:
        return sight.ground.label(at)

    def leaves_map(self, view: View[B], code: str, /) -> bool:
        return not view.sight.ground.holds(self.course(view, code).track[-1])

    def may_crash(self, view: View[B], code: str, /) -> bool:
        return False

    def idle_shot(self, view: View[B], code: str, phase: Phase, /) -> str:
        return f"fire {BEST}" if phase is Phase.FIRE and self.has_shot(view, view.sight.ships[code]) else ""


def if_blocked(sight: B, code: str, end: Any) -> str:
    """A warning to add to a move that would end where another ship is now."""
    other = sight.taken(code).get(end)
    return f", or stops short if {other} is still there" if other else ""


def if_hidden(sight: B, code: str, enemy: str) -> str:
    """Why there is no shot, if a rock is the reason."""
    ship, target = sight.ships[code], sight.ships[enemy]
    return sight.cover_in_words(ship, target) if sight.blocked(ship.at, target.at) else ""


def why_lost(sight: B, code: str, enemy: str) -> str:
    """What has become of a target that the ship cannot fire at, as it would follow that target's code."""
    return f"is {if_hidden(sight, code, enemy) or 'out of range'}" if sight.is_afloat(enemy) else "is gone"


def may_reach(view: View[B], ship: S, reach: float, move: Callable[[S], float]) -> bool:
    """Whether an enemy is within `reach` or, before ships have moved, would be if both made straight for each other."""
    if view.ranges_are_known():
        return any(view.sight.in_reach(ship, reach))
    return any(gap <= reach + move(ship) + move(enemy) for gap, enemy in view.sight.ranges(ship))
