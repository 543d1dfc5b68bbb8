"""Checks what a player typed against what their side can see."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules.battle.board import Phase
from rules.battle.cancelling import Cancelled, split_off, without
from rules.battle.parts import Checked
from rules.battle.ship_names import with_codes, with_targets_coded
from rules.battle.state import TOGETHER
from rules.battle.view import AnyView
from rules.refusal import Refusal

LONGEST_ORDER = 500
LONGEST_SPELLING = 20 * LONGEST_ORDER
"""The standard spelling of a line, which is what is logged, can be longer than what was typed."""

_TOGETHER = re.compile(rf"(?i) {TOGETHER}(?= *(?:[;,]|$))")


@dataclass(frozen=True)
class Receipt:
    """The orders that each ship accepted and took back, and why any ship refused."""

    accepted: Mapping[str, Sequence[Checked]]
    cancelled: Mapping[str, Sequence[Cancelled]]
    refused: Mapping[str, str]
    standing: bool
    arranged: Sequence[str] = ()
    """What has been settled about squadrons and deployment, in sentences."""

    def spelled(self, code: str) -> str:
        """The ship's line in its standard spelling."""
        taken_back = (each.text for each in self.cancelled[code])
        return "; ".join([*taken_back, *(each.order.spelled for each in self.accepted[code])])


def review(view: AnyView, lines: Mapping[str, str], standing: bool, longest: int = LONGEST_ORDER) -> Receipt:
    """A ship takes its whole line or none of it. If no ship takes its line, the first reason is raised."""
    accepted: dict[str, Sequence[Checked]] = {}
    cancelled: dict[str, Sequence[Cancelled]] = {}
    refused: dict[str, str] = {}
    own = set(view.own_ships())
    for code, line in lines.items():
        try:
            if code not in own:
                raise Refusal(f"{code} is not yours to command.")
            line, is_together = _TOGETHER.subn("", line)
            taken_back, rest = split_off(view, code, line)
            check_length(rest, longest)
            has_orders = bool(rest) or not taken_back
            orders = _check(_after(view, code, taken_back), code, rest, standing) if has_orders else ()
            accepted[code] = [_together(view, code, each, standing) for each in orders] if is_together else orders
            cancelled[code] = taken_back
        except Refusal as refusal:
            refused[code] = str(refusal)
    if refused and not accepted:
        raise Refusal(next(iter(refused.values())))
    return Receipt(accepted, cancelled, refused, standing)


def check_length(line: str, longest: int = LONGEST_ORDER) -> None:
    if len(line) > longest:
        raise Refusal(f"That order has {len(line)} characters, and the most is {longest}.")


def takes(view: AnyView, codes: Sequence[str], line: str, standing: bool = False) -> bool:
    """Whether any of these ships would accept the line."""
    try:
        return bool(review(view, dict.fromkeys(codes, line), standing).accepted)
    except Refusal:
        return False


def _after(view: AnyView, code: str, cancelled: Sequence[Cancelled]) -> AnyView:
    """A new order need not agree with one that the same line takes back."""
    for each in cancelled:
        kinds = [kind for kind in each.kinds if not view.is_spent(code, kind)]
        standing = without(view.standing, code, kinds) if each.standing_too else view.standing
        view = replace(view, orders=without(view.orders, code, kinds), standing=standing)
    return view


def _check(view: AnyView, code: str, line: str, standing: bool) -> Sequence[Checked]:
    try:
        orders = view.check(code, with_targets_coded(view, code, line), standing)
    except Refusal:
        coded = with_codes(view, line)
        if coded == line:
            raise
        orders = view.check(code, coded, standing)
    for checked in orders:
        officer = view.officer(code, view.phase_of(checked.kind))
        if officer != view.player:
            raise Refusal(f"{view.players[officer].name} holds that station, and gives {code}'s {checked.kind} orders.")
        if not standing and view.is_spent(code, checked.kind):
            raise Refusal(
                f"It is too late for {code}'s {checked.kind} order in round {view.round}: "
                f"{_why_too_late(view, checked.kind)}. Give it next round, or now as a standing order with /act."
            )
    return orders


def _together(view: AnyView, code: str, checked: Checked, standing: bool) -> Checked:
    """A squadron takes no move that its slowest ship could not make."""
    if checked.kind != Phase.MOVE or checked.order.may_keep_station:
        return checked
    name, slowest = view.squadron_of(code), view.system.forecast.slowest(view, view.mates(code))
    if name and slowest != code and (standing or not view.is_spent(slowest, Phase.MOVE)):
        try:
            view.check(slowest, checked.order.text, standing)
        except Refusal as refusal:
            # A ship cannot steer by itself, but the rest can still gather on it.
            if slowest not in checked.order.text.split():
                raise Refusal(f"{name} moves at the pace of {slowest}. {refusal}") from None
    return replace(checked, order=checked.order.but(together=True))


def _why_too_late(view: AnyView, kind: str) -> str:
    if view.phase_of(kind) is not view.phase:
        return f"this is the {view.phase} phase"
    if view.system.first_steps[kind] < view.step:
        return "that part of the phase is over"
    return "it has already moved" if kind == Phase.MOVE else "it has already had its turn"
