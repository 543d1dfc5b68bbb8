"""Checks what a player typed against what their side can see."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.battle.system import Checked
from rules.battle.view import AnyView
from rules.names import key
from rules.refusal import Refusal

LONGEST_ORDER = 500
LONGEST_SPELLING = 20 * LONGEST_ORDER
"""The standard spelling of a line, which is what is logged, can be longer than what was typed."""
CANCEL = "cancel"


@dataclass(frozen=True)
class Receipt:
    """The orders that each ship accepted, none if they were cancelled, and why any ship refused."""

    accepted: Mapping[str, Sequence[Checked]]
    refused: Mapping[str, str]
    standing: bool


def commanded(view: AnyView, typed: str) -> list[str]:
    """The player's own ships that a code, a name or `all` stands for."""
    own = view.own_ships()
    if not own:
        raise Refusal("You have no ships left in this battle. /status shows how it stands.")
    if key(typed) == "all":
        return own
    ship = view.ship(typed)
    if ship.code in own:
        return [ship.code]
    why = f"is out of the battle ({ship.fate})" if ship.commander == view.player else "is not your ship"
    raise Refusal(f"{ship.code} {why}. You command {', '.join(own)}.")


def review(view: AnyView, lines: Mapping[str, str], standing: bool, longest: int = LONGEST_ORDER) -> Receipt:
    """A ship takes its whole line or none of it. If no ship takes its line, the first reason is raised."""
    accepted: dict[str, Sequence[Checked]] = {}
    refused: dict[str, str] = {}
    own = set(view.own_ships())
    for code, line in lines.items():
        try:
            if code not in own:
                raise Refusal(f"{code} is not yours to command.")
            accepted[code] = _check(view, code, line, standing, longest)
        except Refusal as refusal:
            refused[code] = str(refusal)
    if refused and not accepted:
        raise Refusal(next(iter(refused.values())))
    return Receipt(accepted, refused, standing)


def _check(view: AnyView, code: str, line: str, standing: bool, longest: int) -> Sequence[Checked]:
    if len(line) > longest:
        raise Refusal(f"That order has {len(line)} characters, and the most is {longest}.")
    if key(line) == CANCEL:
        return ()
    try:
        orders = view.system.check(view, code, line, standing)
    except Refusal:
        # Names are tried second, so that a ship called Left cannot change what "left" means.
        if (coded := _with_codes(view, line)) == line:
            raise
        orders = view.system.check(view, code, coded, standing)
    for checked in orders:
        if (officer := view.officer(code, view.phase_of(checked.kind))) != view.player:
            raise Refusal(f"{view.players[officer].name} holds that station, and gives {code}'s {checked.kind} orders.")
        if not standing and view.is_spent(code, checked.kind):
            raise Refusal(
                f"It is too late for {code}'s {checked.kind} order in round {view.round}: this is the "
                f"{view.phase} phase. Give it next round, or now as a standing order with /act."
            )
    return orders


def _with_codes(view: AnyView, line: str) -> str:
    """The line with ships' names changed to their codes."""
    spelled = key(line)
    codes = {name: code for name, code in view.codes_by_name.items() if name in spelled}
    if not codes:
        return line
    names = "|".join(map(re.escape, sorted(codes, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: codes[found[0]], spelled)
