"""A fleet's orders as one block of text, a line for each ship: what the form shows, and what comes back from it."""

import re
import zlib
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from rules.battle.board import Phase
from rules.battle.cancelling import unsetting
from rules.battle.orders import Receipt, commanded, review
from rules.battle.view import AnyView
from rules.names import LONGEST_NAME, key
from rules.refusal import Refusal

LONGEST_BLOCK = 4000
ALL = "all"
_CODE = r"[a-d][0-9]{1,3}[a-z]?"
_EXAMPLE = "as in “A1: close B1; fire best”"


@dataclass(frozen=True)
class Shown:
    """How many of the player's ships a form covered, and a checksum of their orders then.

    An order that is missing from the block was deleted only if the form showed it.
    """

    ships: int = 0
    checksum: int = 0


@dataclass(frozen=True)
class Reading:
    lines: Mapping[str, str]
    """The legal part of each ship's orders."""
    refused: Mapping[str, str]
    """Why, for each ship that will not take all of its orders."""
    remarks: Sequence[str]
    to_mend: str
    """The lines that were not wholly taken, as they were typed."""


@dataclass(frozen=True)
class _Line:
    ship: str
    order: str
    typed: str


def prefilled(view: AnyView, to_mend: str = "") -> tuple[str, Shown]:
    """Any lines to be mended, and then the orders of as many other ships as fit."""
    named = {line.ship for line in _read_lines(view, to_mend)[0]}
    lines, covered = to_mend.splitlines(), []
    for code in view.own_ships():
        more = [] if code in named else [f"{code}: {_written(view, code)}"]
        if len("\n".join([*lines, *more])) > LONGEST_BLOCK:
            break
        lines += more
        covered.append(code)
    return "\n".join(lines), Shown(len(covered), _checksum(view, covered))


def read(view: AnyView, block: str, shown: Shown) -> Reading:
    """A ship takes its own line whole or not at all, and then whatever that leaves open from the line for `all`."""
    found, unread = _read_lines(view, block)
    remarks = [why for _, why in unread]
    covered = view.own_ships()[: shown.ships]
    if covered and _checksum(view, covered) != shown.checksum:
        remarks.append("Your orders changed while the form was open, so deleting one there has not cancelled it.")
        covered = []
    for_all = _ForAll(view, [line.order for line in found if line.ship == ALL])
    lines, refused, retry = {}, {}, {}
    for code in view.own_ships():
        own = [line.order for line in found if line.ship == code]
        # A line that could not be read may have been meant for any ship that has none.
        replaces = code in covered and bool(own or not unread)
        try:
            taken, why = _orders_for(view, code, list(filter(None, own)), for_all, replaces)
        except Refusal as refusal:
            taken, why = [], str(refusal)
            retry[code] = for_all.left_open_by(code, own)
        if taken:
            lines[code] = "; ".join(taken)
        if why:
            refused[code] = why
    if not (lines or refused or remarks or any(line.order for line in found)):
        remarks.append(f"There were no orders in that. Write one line a ship, {_EXAMPLE}.")
    to_mend = [*(typed for typed, _ in unread), *_to_mend(view, found, refused, retry)]
    return Reading(lines, refused, remarks, "\n".join(to_mend))


class _ForAll:
    """The orders on the lines for `all`."""

    def __init__(self, view: AnyView, lines: Sequence[str]) -> None:
        self._view = view
        self.orders = _apart(lines)

    @cached_property
    def kinds(self) -> Mapping[str, set[str]]:
        """Of each order, as the first ship that could take it reads it."""
        kinds = {}
        for order in self.orders:
            for code in self._view.own_ships():
                with suppress(Refusal):
                    kinds[order] = {each.kind for each in review(self._view, {code: order}, True).accepted[code]}
                    break
        return kinds

    def left_open_by(self, code: str, own: Sequence[str]) -> list[str]:
        """Those that a ship would take once its refused line is mended. A bad order is a move unless it says fire."""
        kinds = set[str]()
        for order in _apart(own)[: 2 * len(self._view.system.first_steps)]:
            try:
                kinds |= {each.kind for each in _review(self._view, code, [order]).accepted[code]}
            except Refusal:
                kinds.add(Phase.FIRE if Phase.FIRE in key(order).split() else Phase.MOVE)
        return self.added_to(code, [], _settled(self._view, code, kinds))[0]

    def added_to(self, code: str, own: Sequence[str], settled: Collection[str]) -> tuple[list[str], str]:
        """Those that the ship can take beside its own, but none of a `settled` kind, and why it refuses any other."""
        added, why = list[str](), ""
        if len(self.orders) > len(self._view.system.first_steps):
            return added, "The line for “all” has more orders than a ship can take."
        for order in self.orders:
            try:
                checked = _review(self._view, code, [order]).accepted[code]
                if wanted := [each.order.text for each in checked if each.kind not in settled]:
                    _review(self._view, code, [*own, *added, *wanted])
                    added += wanted
            except Refusal as refusal:
                if not (order in self.kinds and self.kinds[order].issubset(settled)):
                    why = why or str(refusal)
        return added, why


def _orders_for(
    view: AnyView, code: str, own: Sequence[str], for_all: _ForAll, replaces: bool
) -> tuple[list[str], str]:
    """What to give the ship, and why it refuses anything from the line for `all`. Its own line's refusal is raised."""
    given, written = _open_orders(view, code), _written(view, code)
    is_kept = written in own
    deleted = [unsetting(given)] if given and replaces and not is_kept else []
    typed = [order for order in own if order != written]
    if not own:
        with suppress(Refusal):
            if whole := [*deleted, *for_all.orders]:
                _review(view, code, whole)
            return whole, ""

    kinds, cancelled = set(given) if is_kept else set(), set()
    if typed:
        receipt = _review(view, code, [*deleted, *typed])
        kinds |= {each.kind for each in receipt.accepted[code]}
        cancelled = {kind for each in receipt.cancelled[code] if each.standing_too for kind in each.kinds}
    added, why = for_all.added_to(code, [*deleted, *typed], _settled(view, code, kinds) | cancelled)
    if not (own or added):
        return [], why or f"It is too late for {code} to take the line for “all” in round {view.round}."
    return [*deleted, *typed, *added], why


def _settled(view: AnyView, code: str, given: set[str]) -> set[str]:
    """The kinds of order that the line for `all` must leave alone, in a ship that has been given these."""
    stood_for = {phase.value for phase in Phase if given.intersection(view.system.everyday_kinds[phase])}
    return given | stood_for | {kind for kind in view.system.first_steps if not view.can_order(code, kind)}


def _apart(lines: Sequence[str]) -> list[str]:
    return [order.strip() for line in lines for order in line.split(";") if order.strip()]


def _review(view: AnyView, code: str, orders: Sequence[str]) -> Receipt:
    return review(view, {code: "; ".join(orders)}, standing=False)


def _to_mend(
    view: AnyView, found: Sequence[_Line], refused: Collection[str], retry: Mapping[str, Sequence[str]]
) -> list[str]:
    """`retry` has the ships whose own lines were refused, with what they have thereby missed of the line for `all`."""
    if all(code in retry for code in refused):
        # The line for `all` stays out, or it would give again whatever is next deleted from the form.
        own = [line for line in found if line.order and line.ship in retry]
        last = {line.ship: line for line in own}
        return ["; ".join([line.typed, *retry[line.ship]]) if line is last[line.ship] else line.typed for line in own]
    wanted = [line for line in found if line.order and (line.ship == ALL or line.ship in refused)]
    named = {line.ship for line in wanted}
    # An empty line keeps the ship's older orders out of the form, where they would win over the mended `all`.
    blanks = [f"{code}:" for code in refused if code not in named and _written(view, code)]
    return [*(line.typed for line in wanted), *blanks]


def _read_lines(view: AnyView, block: str) -> tuple[list[_Line], list[tuple[str, str]]]:
    """The lines that name a ship of the player's, and the others with what is wrong."""
    found, unread = [], []
    for number, typed in enumerate(map(str.strip, block.splitlines()), 1):
        if not (line := typed.lstrip("-*• ")):
            continue
        ship, order = _split(view, line)
        try:
            if not ship:
                raise Refusal(f"Start it with the ship, {_EXAMPLE}.")
            found.append(_Line(ALL if key(ship) == ALL else commanded(view, ship)[0], order.strip(), typed))
        except Refusal as refusal:
            if order.strip():
                unread.append((typed, f"Line {number}: {refusal}"))
    return found, unread


def _split(view: AnyView, line: str) -> tuple[str, str]:
    """A line's ship and its orders. A name can begin like a code or like `all`, and can hold a colon."""
    for gap in reversed(list(re.finditer(":" if ":" in line else r"\s", line[: 2 * LONGEST_NAME]))):
        if key(line[: gap.start()]) in view.codes_by_name:
            return line[: gap.start()], line[gap.end() :]
    head, colon, order = line.partition(":")
    if colon:
        listed = re.fullmatch(rf"(?i)({_CODE})\s+(.+)", head)
        return listed[1] if listed and key(listed[2]) in view.codes_by_name else head, order
    bare = re.fullmatch(rf"(?i)({_CODE}|{ALL})\b(.*)", line)
    return (bare[1], bare[2]) if bare else ("", line)


def _open_orders(view: AnyView, code: str) -> dict[str, str]:
    return {kind: order.text for kind, order in view.orders.get(code, {}).items() if view.can_order(code, kind)}


def _written(view: AnyView, code: str) -> str:
    return "; ".join(_open_orders(view, code).values())


def _checksum(view: AnyView, codes: Sequence[str]) -> int:
    return zlib.crc32(repr([(code, line) for code in codes if (line := _written(view, code))]).encode())
