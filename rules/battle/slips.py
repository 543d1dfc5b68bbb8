"""What a player would lose by saying Ready now, and the orders that would save it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.battle.board import Phase
from rules.battle.orders import review
from rules.battle.parts import Checked
from rules.battle.state import Readiness
from rules.battle.steps import InTurn, Together
from rules.battle.view import AnyView
from rules.refusal import Refusal

_MOVES_TO_TRY = 16


@dataclass(frozen=True)
class Slips:
    idle: Mapping[str, str]
    """The ships that would waste a shot, each with the order that takes it."""
    straying: Mapping[str, str]
    """The ships that would leave the map or hit a rock, each with a safe move if one was found."""
    crashing: Collection[str] = ()
    """Those of them that are bound for a rock."""

    def __bool__(self) -> bool:
        return bool(self.idle or self.straying)

    @property
    def remedy(self) -> dict[str, str]:
        lines = {
            code: "; ".join(filter(None, [self.straying.get(code), self.idle.get(code)]))
            for code in (*self.straying, *self.idle)
        }
        return {code: line for code, line in lines.items() if line}


def slips(view: AnyView, readiness: Readiness) -> Slips:
    shots = {code: _idle_shots(view, code, readiness) for code in view.own_ships()}
    strays = straying(view, view.own_ships())
    return Slips(
        idle={code: "; ".join(orders) for code, orders in shots.items() if orders},
        straying={code: _way_to_stay(view, code) for code in strays},
        crashing=tuple(code for code in strays if view.system.forecast.may_crash(view, code)),
    )


def straying(view: AnyView, codes: Iterable[str]) -> list[str]:
    """Those of the player's ships that may hit a rock, or leave the map without having been told to flee."""

    def strays(code: str) -> bool:
        if view.result or not (view.can_order(code, Phase.MOVE) and view.has_choice(code)):
            return False
        order = view.order(code, Phase.MOVE)
        if view.system.forecast.may_crash(view, code):
            return True
        if order and _flees(order.text):
            return False
        return view.system.forecast.leaves_map(view, code) and not _takes_an_exit(view, code)

    return list(filter(strays, codes))


def _takes_an_exit(view: AnyView, code: str) -> bool:
    exits = (goal for goal in view.mission.objectives if goal.type == "exit" and not goal.at)
    edges = {goal.edge for goal in exits if view.sight.ships[code] in view.ships_in(goal)}
    if not edges:
        return False
    return None in edges or view.sight.ground.edge_beyond(view.system.forecast.course(view, code).track[-1]) in edges


def _is_in_peril(view: AnyView, code: str) -> bool:
    return view.system.forecast.may_crash(view, code) or view.system.forecast.leaves_map(view, code)


def _flees(order: str) -> bool:
    return order.partition(" ")[0] == "flee"


def _idle_shots(view: AnyView, code: str, readiness: Readiness) -> list[str]:
    orders = []
    for phase in Phase if readiness is Readiness.ROUND else [view.phase]:
        is_ordered = phase is Phase.FIRE and view.has_order(code, phase)
        if is_ordered or not view.is_open(code, phase) or (phase is view.phase and not view.has_choice(code)):
            continue
        for each in _legal(view, code, view.system.forecast.idle_shot(view, code, phase)):
            if not (view.order(code, each.kind) or _is_asked_for_later(view, each.kind, readiness)):
                orders.append(each.order.text)
    return orders


def _is_asked_for_later(view: AnyView, kind: str, readiness: Readiness) -> bool:
    """At table pace, Ready for a secret step does not pass the turns that follow it."""
    now, then = view.system.steps[view.step], view.system.steps[view.system.first_steps[kind]]
    is_secret = isinstance(now, Together) and now.secret
    return view.is_table_pace and readiness is Readiness.PHASE and is_secret and isinstance(then, InTurn)


def _way_to_stay(view: AnyView, code: str) -> str:
    for choice in view.choices(code, Phase.MOVE)[:_MOVES_TO_TRY]:
        tried = _legal(view, code, choice.text)
        is_a_move = [each.kind for each in tried] == [Phase.MOVE] and not _flees(choice.text)
        if is_a_move and not _is_in_peril(view.supposing(code, tried), code):
            return choice.text
    return ""


def _legal(view: AnyView, code: str, line: str) -> Sequence[Checked]:
    try:
        return review(view, {code: line}, standing=False).accepted[code] if line else ()
    except Refusal:
        return ()
