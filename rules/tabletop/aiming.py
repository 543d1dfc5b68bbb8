"""Builds a line of orders from the parts of `/fire`, adding to the ship's earlier fire where they split it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol, Self, runtime_checkable

from rules.battle.orders import check_length
from rules.battle.parts import TypedOrder
from rules.battle.ship_names import is_target_word, spelling_of, with_codes, with_targets_coded
from rules.battle.view import AnyView
from rules.names import key, listed
from rules.refusal import Refusal, quoted
from rules.tabletop.orders import BEST, HOLD, NEAREST, Aim, Fire, spelled


@runtime_checkable
class Additive(Protocol):
    """An order of a system's own that `/fire` can build up, as it does a fire order."""

    def added_to(self, earlier: Self) -> Self: ...


@dataclass(frozen=True)
class _Request:
    """What `/fire` was given."""

    target: str
    weapon: str | None
    shots: int | None

    @property
    def is_partial(self) -> bool:
        return bool(self.weapon or self.shots)

    @property
    def keeps_back(self) -> bool:
        return bool(self.weapon) and key(self.target) == HOLD

    def __str__(self) -> str:
        # Keeping a weapon back is no order by itself.
        others = f"{BEST}," if self.keeps_back else ""
        # “Shots” could be part of a weapon's name.
        shots = self.shots and f"{self.shots} dice"
        return spelled("fire", others, self.target, self.weapon and f"with {self.weapon}", shots)


def aim_each(view: AnyView, codes: Sequence[str], target: str, weapon: str | None, shots: int | None) -> dict[str, str]:
    """A line for each ship. One that cannot take the order gets it as it was typed, so that it alone is refused."""
    check_length(spelled(target, weapon))
    if weapon and ";" in weapon:
        raise Refusal(f"{quoted(weapon)} is not one weapon. /act takes a whole line of orders.")
    if _is_a_name(view, codes[0], target):
        target = view.ship(target, enemy=True).code
    request = _Request(target, weapon, shots)
    lines, refusals = {}, []
    for code in codes:
        try:
            lines[code] = _line_for(view, code, request)
        except Refusal as refusal:
            lines[code] = str(request)
            refusals.append(refusal)
    if len(refusals) == len(codes):
        raise refusals[0]
    return lines


def aim(view: AnyView, code: str, target: str, weapon: str | None = None, shots: int | None = None) -> str:
    return aim_each(view, [code], target, weapon, shots)[code]


def _is_a_name(view: AnyView, code: str, target: str) -> bool:
    """Nobody can change what `best` or `hold fire` means by giving a ship that name."""
    if key(target) not in view.codes_by_name:
        return False
    is_an_order = key(target).split()[0] in (HOLD, Fire.kind) and spelling_of(view, code, target)
    return not (is_an_order or is_target_word(view, code, target))


def _line_for(view: AnyView, code: str, request: _Request) -> str:
    verb, _, rest = key(request.target).partition(" ")
    if rest and (verb == HOLD or verb in view.system.first_steps):
        if request.is_partial:
            raise Refusal(f"{quoted(request.target)} is a whole order. With a weapon or shots, give just the target.")
        return request.target
    try:
        order, *more = _read(view, code, str(request))
    except Refusal:
        if request.is_partial:
            _find_fault(view, code, request)
        raise
    earlier = None if more else _earlier(view, code, order.kind)
    if isinstance(order, Additive) and isinstance(earlier, Additive):
        return str(order.added_to(earlier))
    if isinstance(order, Fire) and isinstance(earlier, Fire) and earlier.aims:
        if request.keeps_back:
            return str(_with_part(view, code, earlier, replace(order, aims=order.aims[1:])))
        if order.aims and all(each.is_partial for each in order.aims) and (request.is_partial or _is_one_aim(order)):
            return str(_with_part(view, code, earlier, order))
        if _is_one_aim(order):
            return str(_with_the_rest(view, code, earlier, order))
    return "; ".join(map(str, (order, *more)))


def _read(view: AnyView, code: str, line: str) -> Sequence[TypedOrder]:
    try:
        return view.read(code, with_targets_coded(view, code, line))
    except Refusal:
        return view.read(code, with_codes(view, line))


def _is_one_aim(order: Fire) -> bool:
    return bool(order.aims) and order == Fire(order.aims[:1])


def _find_fault(view: AnyView, code: str, request: _Request) -> None:
    """Refuses the target or the weapon, if it is one of them that cannot be read."""
    if not spelling_of(view, code, f"fire {request.target}"):
        view.ship(request.target, enemy=True)
    if request.weapon and not spelling_of(view, code, str(_Request(BEST, request.weapon, None))):
        weapons = [each.text for each in view.system.choices.weapons(view, code)]
        instead = f"Choose {listed(weapons, 'or')}, or leave it out" if weapons else "Leave the weapon out"
        raise Refusal(f"{code} has no {quoted(request.weapon)} to fire. {instead}.")


def _earlier(view: AnyView, code: str, kind: str) -> TypedOrder | None:
    """This round's own order. A standing one is not added to."""
    given = view.orders.get(code, {}).get(kind)
    return view.read(code, given.text)[0] if given else None


def _with_part(view: AnyView, code: str, earlier: Fire, added: Fire) -> Fire:
    """An earlier aim with no number stays only while there is something left for it."""
    kept = _still_wanted(view, code, earlier, added)
    partial = tuple(old for old in kept if old.is_partial)
    unrivalled = tuple(old for old in kept if not any(_is_rival(new, old) for new in added.aims))
    orders = {aims: _joined(view, replace(earlier, aims=aims), added) for aims in (kept, partial, unrivalled)}
    return next((order for order in orders.values() if _is_legal(view, code, order)), orders[partial])


def _with_the_rest(view: AnyView, code: str, earlier: Fire, added: Fire) -> Fire:
    """A bare target takes what earlier aims leave. If they leave nothing, it replaces them."""
    partial = tuple(old for old in _still_wanted(view, code, earlier, added) if old.is_partial)
    if not (partial and view.system.checks.leaves_some(view, view.sight.ships[code], Fire(partial))):
        return added
    order = _joined(view, replace(earlier, aims=partial), added)
    return order if _is_legal(view, code, order) else added


def _still_wanted(view: AnyView, code: str, earlier: Fire, added: Fire) -> tuple[Aim, ...]:
    # What movement has since made impossible would get the whole order refused.
    fresh = (old for old in earlier.aims if not any(_restates(new, old) for new in added.aims))
    return tuple(old for old in fresh if _is_legal(view, code, Fire((old,))))


def _joined(view: AnyView, earlier: Fire, added: Fire) -> Fire:
    bare_last = sorted((*earlier.aims, *added.aims), key=lambda each: not each.is_partial)
    afloat = tuple(each for each in earlier.reserves if each in (BEST, NEAREST) or view.sight.is_afloat(each))
    flags = tuple(dict.fromkeys((*earlier.flags, *added.flags)))
    return Fire(tuple(bare_last), added.reserves or afloat, earlier.only or added.only, flags)


def _restates(new: Aim, old: Aim) -> bool:
    return new.weapon == old.weapon and (new.target == old.target or not (new.count or old.count))


def _is_rival(new: Aim, old: Aim) -> bool:
    return new.weapon == old.weapon and not (new.count and old.count)


def _is_legal(view: AnyView, code: str, order: Fire) -> bool:
    try:
        view.system.checks.check(view, code, [order], False)
    except Refusal:
        return False
    return True
