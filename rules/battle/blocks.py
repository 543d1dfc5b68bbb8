"""A fleet's orders as one block of text, a line for each ship: what the form shows, and what comes back from it."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from rules.battle.block_lines import EXAMPLE, Line, read_lines
from rules.battle.board import Phase
from rules.battle.cancelling import unsetting
from rules.battle.orders import Receipt, review
from rules.battle.selection import in_squadrons
from rules.battle.state import TOGETHER
from rules.battle.view import AnyView
from rules.names import key
from rules.refusal import Refusal

LONGEST_BLOCK = 4000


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


def prefilled(view: AnyView, to_mend: str = "") -> tuple[str, Shown]:
    """Any lines to be mended, and then the orders of as many other ships as fit."""
    named = {line.ships[0] for line in read_lines(view, to_mend)[0] if line.is_own}
    lines, covered = to_mend.splitlines(), []
    for code in view.own_ships():
        more = [] if code in named else [f"{code}: {_written(view, code)}"]
        if len("\n".join([*lines, *more])) > LONGEST_BLOCK:
            break
        lines += more
        covered.append(code)
    return "\n".join(lines), Shown(len(covered), _checksum(view, covered))


def read(view: AnyView, block: str, shown: Shown, may_be_empty: bool = False) -> Reading:
    """A ship takes its own line whole or not at all, then what that leaves open from its lists, and then from `all`."""
    found, unread = read_lines(view, block)
    remarks = [why for _, why in unread]
    covered = view.own_ships()[: shown.ships]
    if covered and _checksum(view, covered) != shown.checksum:
        remarks.append("Your orders changed while the form was open, so deleting one there has not cancelled it.")
        covered = []
    all_shared = _shared(view, found)
    lines, refused, retry = {}, {}, {}
    for code in view.own_ships():
        own = [line.order for line in found if line.is_own and code in line.ships]
        shared = [each for each in all_shared if code in each.ships]
        # A line that could not be read may have been meant for any ship that has none.
        replaces = code in covered and bool(own or not unread)
        try:
            taken, why = _orders_for(view, code, list(filter(None, own)), shared, replaces)
        except Refusal as refusal:
            taken, why = [], str(refusal)
            retry[code] = _missed(view, code, own, shared)
        if taken:
            lines[code] = "; ".join(taken)
        if why:
            refused[code] = why
    for each in all_shared:
        if not (each.line.is_for_all or each.is_used or refused.keys() & each.ships):
            remarks.append(f"Line {each.line.number} changed nothing: other lines already order those ships.")
    if not (may_be_empty or lines or refused or remarks or any(line.order for line in found)):
        remarks.append(f"There were no orders in that. Write one line a ship, {EXAMPLE}.")
    to_mend = [*(typed for typed, _ in unread), *_to_mend(view, found, refused, retry)]
    return Reading(lines, refused, remarks, "\n".join(to_mend))


class _Shared:
    """The orders on the lines for one list of ships, or for `all`."""

    def __init__(self, view: AnyView, lines: Sequence[Line]) -> None:
        self._view = view
        self.line, self.ships = lines[-1], lines[-1].ships
        self.name = "the line for “all”" if self.line.is_for_all else f"line {self.line.number}"
        self.orders = _apart([line.order for line in lines])
        self.is_used = False
        self._together = in_squadrons(view, self.ships)

    def orders_to(self, code: str) -> list[str]:
        return [f"{order} {TOGETHER}" for order in self.orders] if code in self._together else self.orders

    @cached_property
    def kinds(self) -> Mapping[str, set[str] | None]:
        orders = self.orders[: len(self._view.system.first_steps)]
        return {order: _kinds_of(self._view, self.ships, order) for order in orders}

    def added_to(self, code: str, taken: Sequence[str], settled: set[str]) -> tuple[list[str], str]:
        """Those that the ship can take as well, but none of a `settled` kind, and why it refuses any other."""
        view, added, why = self._view, list[str](), ""
        if len(self.orders) > len(view.system.first_steps):
            return added, f"{self.name.capitalize()} has more orders than a ship can take."
        closed = settled | {kind for kind in view.system.first_steps if not view.can_order(code, kind)}
        for order, addressed in zip(self.orders, self.orders_to(code), strict=True):
            try:
                receipt = _review(view, code, [addressed])
                # With nothing settled, the ship has refused this line whole, and should not lose its orders by it.
                wanted = [each.text for each in receipt.cancelled[code] if settled and settled.isdisjoint(each.kinds)]
                wanted += [each.order.spelled for each in receipt.accepted[code] if each.kind not in closed]
                if wanted:
                    _review(view, code, [*taken, *added, *wanted])
                    added += wanted
                    self.is_used = True
            except Refusal as refusal:
                kinds = self.kinds[order]
                if kinds is None or not kinds <= closed:
                    why = why or str(refusal)
        return added, why

    def kinds_meant(self) -> set[str]:
        """What a wider line must leave alone, even in a ship that refuses these orders."""
        return {kind for order, kinds in self.kinds.items() for kind in kinds or _guessed_kinds(order)}


def _shared(view: AnyView, found: Sequence[Line]) -> list[_Shared]:
    """The most particular first: the shortest list, the later of two that are as long, and `all` last."""
    alike = defaultdict(list)
    for line in found:
        if line.order and not line.is_own:
            alike[line.is_for_all, frozenset(line.ships)].append(line)
    shared = [_Shared(view, lines) for lines in alike.values()]
    return sorted(shared, key=lambda each: (each.line.is_for_all, len(each.ships), -each.line.number))


def _orders_for(
    view: AnyView, code: str, own: Sequence[str], shared: Sequence[_Shared], replaces: bool
) -> tuple[list[str], str]:
    """What to give the ship, and why it refuses anything from a shared line. Its own line's refusal is raised."""
    given, written = _open_orders(view, code), _written(view, code)
    is_kept = written in own
    taken = [unsetting(given)] if given and replaces and not is_kept else []
    settled = _with_phases(view, set(given)) if is_kept else set()
    if typed := [order for order in own if order != written]:
        taken += typed
        settled |= _kinds_in(view, code, taken)
    elif shared and not own:
        # Its most particular line stands in for its own, if it can take that whole.
        with suppress(Refusal):
            whole = [*taken, *shared[0].orders_to(code)]
            settled = _kinds_in(view, code, whole)
            shared[0].is_used = True
            added, why = _from_shared(view, code, whole, settled, shared[1:])
            return [*whole, *added], why
    added, why = _from_shared(view, code, taken, settled, shared)
    if shared and not (own or added):
        return [], why or f"It is too late for {code} to take {shared[0].name} in round {view.round}."
    return [*taken, *added], why


def _from_shared(
    view: AnyView, code: str, taken: Sequence[str], settled: set[str], shared: Sequence[_Shared]
) -> tuple[list[str], str]:
    added, why = list[str](), ""
    for each in shared:
        more, why_not = each.added_to(code, [*taken, *added], settled)
        added, why = [*added, *more], why or why_not
        if each is not shared[-1]:
            settled = settled | each.kinds_meant()
    return added, why


def _missed(view: AnyView, code: str, own: Sequence[str], shared: Sequence[_Shared]) -> list[str]:
    """What the ship would take from the shared lines, once its own refused line is mended."""
    settled = set[str]()
    for order in _apart(own)[: 2 * len(view.system.first_steps)]:
        settled |= _kinds_of(view, [code], order) or _guessed_kinds(order)
    return _from_shared(view, code, [], settled, shared)[0]


def _kinds_in(view: AnyView, code: str, orders: Sequence[str], standing: bool = False) -> set[str]:
    """The kinds of order that these give or cancel."""
    receipt = _review(view, code, orders, standing)
    cancelled = {kind for each in receipt.cancelled[code] if each.standing_too for kind in each.kinds}
    return _with_phases(view, {each.kind for each in receipt.accepted[code]}) | cancelled


def _kinds_of(view: AnyView, ships: Sequence[str], order: str) -> set[str] | None:
    """As the first of the ships that could take it reads it, now or in a later round."""
    for standing, code in product((False, True), ships):
        with suppress(Refusal):
            return _kinds_in(view, code, [order], standing)
    return None


def _guessed_kinds(bad_order: str) -> set[str]:
    return {Phase.FIRE if Phase.FIRE in key(bad_order).split() else Phase.MOVE}


def _with_phases(view: AnyView, kinds: set[str]) -> set[str]:
    """Any of a phase's everyday kinds stands for its move, or its fire order."""
    return kinds | {phase.value for phase in Phase if kinds.intersection(view.system.everyday_kinds[phase])}


def _apart(lines: Sequence[str]) -> list[str]:
    return [order.strip() for line in lines for order in line.split(";") if order.strip()]


def _review(view: AnyView, code: str, orders: Sequence[str], standing: bool = False) -> Receipt:
    return review(view, {code: "; ".join(orders)}, standing)


def _to_mend(
    view: AnyView, found: Sequence[Line], refused: Collection[str], retry: Mapping[str, Sequence[str]]
) -> list[str]:
    """`retry` has the ships whose own lines were refused, with what they have thereby missed of the shared lines."""
    wanted = [line for line in found if line.order and any(code in refused for code in line.ships)]
    last_own = {line.ships[0]: line for line in wanted if line.is_own}
    if all(code in retry for code in refused):
        # The shared lines stay out, or they would give again whatever is next deleted from the form.
        missed = {line: retry[code] for code, line in last_own.items()}
        return ["; ".join([line.typed, *missed.get(line, ())]) for line in wanted if line.is_own]
    # An empty line keeps the ship's older orders out of the form, where they would win over the mended shared line.
    blanks = [f"{code}:" for code in refused if code not in last_own and _written(view, code)]
    return [*(line.typed for line in wanted), *blanks]


def _open_orders(view: AnyView, code: str) -> dict[str, str]:
    return {kind: order.spelled for kind, order in view.orders.get(code, {}).items() if view.can_order(code, kind)}


def _written(view: AnyView, code: str) -> str:
    return "; ".join(_open_orders(view, code).values())


def _checksum(view: AnyView, codes: Sequence[str]) -> int:
    return zlib.crc32(repr([(code, line) for code in codes if (line := _written(view, code))]).encode())
