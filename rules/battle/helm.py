"""Plotting a move a tap at a time."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rules.battle.board import Phase
from rules.battle.orders import review
from rules.battle.parts import Nudge
from rules.battle.steps import InTurn
from rules.battle.view import AnyView
from rules.refusal import Refusal


def nudges(view: AnyView, code: str) -> Sequence[Sequence[Nudge]]:
    """The rows of the ship's helm, if it has a move to plot. An illegal or needless nudge has no order."""
    if not (view.is_open(code, Phase.MOVE) and view.has_choice(code)):
        return ()
    rows = [[_vetted(view, code, nudge) for nudge in row] for row in view.system.choices.nudges(view, code)]
    return rows if any(nudge.order for row in rows for nudge in row) else ()


def steered_by(view: AnyView, ship: str) -> list[str]:
    """The ships that a code or a squadron's name stands for. The first is the one whose helm is shown."""
    codes = view.squadrons.get(ship)
    if not codes:
        return [ship]
    to_move = [code for code in codes if view.is_open(code, Phase.MOVE)]
    return list(dict.fromkeys([view.system.forecast.slowest(view, to_move or codes), *codes]))


def could_run_at_once(view: AnyView, code: str, move: str) -> bool:
    """Whether the move, once given, might be made with no further word from the player, and so while half plotted."""
    (checked,) = review(view, {code: move}, standing=False).accepted[code]
    step = view.system.steps[view.system.first_steps[checked.kind]]
    return view.player not in view.waiting or (view.is_table_pace and isinstance(step, InTurn))


def is_in_force(view: AnyView, code: str, move: str) -> bool:
    """Whether the ship has this very order already, as it does after a double tap."""
    given = view.orders.get(code, {})
    return any(order.text == move and view.can_order(code, kind) for kind, order in given.items())


def _vetted(view: AnyView, code: str, nudge: Nudge) -> Nudge:
    if nudge.order and not is_in_force(view, code, str(nudge.order)):
        with suppress(Refusal):
            (checked,) = view.system.checks.check(view, code, [nudge.order], False)
            if view.can_order(code, checked.kind):
                return nudge
    return replace(nudge, order=None)
