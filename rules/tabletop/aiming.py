"""Builds a line of orders from the parts of `/fire`, adding to the ship's earlier fire where they split it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol, Self, runtime_checkable

from rules.battle.parts import TypedOrder
from rules.battle.view import AnyView
from rules.names import key, listed
from rules.refusal import Refusal, quoted
from rules.tabletop.orders import BEST, HOLD, NEAREST, Aim, Fire, spelled


@runtime_checkable
class Additive(Protocol):
    """An order of a system's own that `/fire` can build up, as it does a fire order."""

    def added_to(self, earlier: Self) -> Self: ...


def aim_each(view: AnyView, codes: Sequence[str], target: str, weapon: str | None, shots: int | None) -> dict[str, str]:
    """A line for each ship. One that cannot take the order gets it as it was typed, so that it alone is refused."""
    if weapon and ";" in weapon:
        raise Refusal(f"{quoted(weapon)} is not one weapon. /act takes a whole line of orders.")
    if key(target) in view.codes_by_name and key(target) not in (BEST, NEAREST, HOLD):
        target = view.ship(target, enemy=True).code
    lines, refusals = {}, []
    for code in codes:
        try:
            lines[code] = _line_for(view, code, target, weapon, shots)
        except Refusal as refusal:
            lines[code] = _as_typed(target, weapon, shots)
            refusals.append(refusal)
    if refusals and len(refusals) == len(codes):
        raise refusals[0]
    return lines


def aim(view: AnyView, code: str, target: str, weapon: str | None = None, shots: int | None = None) -> str:
    return aim_each(view, [code], target, weapon, shots)[code]


def _as_typed(target: str, weapon: str | None, shots: int | None) -> str:
    # Keeping a weapon back is no order by itself.
    others = f"{BEST}," if weapon and key(target) == HOLD else ""
    # “Shots” could be part of a weapon's name.
    return spelled("fire", others, target, weapon and f"with {weapon}", shots and f"{shots} dice")


def _line_for(view: AnyView, code: str, target: str, weapon: str | None, shots: int | None) -> str:
    verb, _, rest = key(target).partition(" ")
    if rest and (verb == HOLD or verb in view.system.first_steps):
        return target
    line = _as_typed(target, weapon, shots)
    try:
        order, *more = view.read(code, line)
    except Refusal:
        if not (weapon or shots):
            return line  # It may be a whole order that has ships' names in it.
        _find_fault(view, code, target, weapon)
        raise
    earlier = _earlier(view, code, order.kind)
    if more or not earlier:
        return "; ".join(map(str, (order, *more)))
    if isinstance(order, Additive) and isinstance(earlier, Additive):
        return str(order.added_to(earlier))
    if not (isinstance(order, Fire) and isinstance(earlier, Fire) and earlier.aims):
        return str(order)
    if weapon or shots:
        return str(_joined(view, code, earlier, order.aims[1:] if key(target) == HOLD else order.aims))
    is_one_aim = order.aims and order == Fire(order.aims[:1])
    return str(_joined(view, code, earlier, order.aims) if is_one_aim else order)


def _find_fault(view: AnyView, code: str, target: str, weapon: str | None) -> None:
    """Refuses the target or the weapon, if it is one of them that cannot be read."""
    if not _is_readable(view, code, f"fire {target}"):
        view.ship(target, enemy=True)
    if weapon and not _is_readable(view, code, _as_typed(BEST, weapon, None)):
        weapons = [each.text for each in view.system.choices.weapons(view, code)]
        instead = f"Choose {listed(weapons, 'or')}, or leave it out" if weapons else "Leave the weapon out"
        raise Refusal(f"{code} has no {quoted(weapon)} to fire. {instead}.")


def _is_readable(view: AnyView, code: str, line: str) -> bool:
    try:
        view.read(code, line)
    except Refusal:
        return False
    return True


def _earlier(view: AnyView, code: str, kind: str) -> TypedOrder | None:
    """This round's own order. A standing one is not added to."""
    given = view.orders.get(code, {}).get(kind)
    return view.read(code, given.text)[0] if given else None


def _joined(view: AnyView, code: str, earlier: Fire, added: tuple[Aim, ...]) -> Fire:
    # What movement has since made impossible would get the whole order refused.
    kept = tuple(
        old
        for old in earlier.aims
        if not any(_restates(new, old) for new in added) and _is_legal(view, code, Fire((old,)))
    )
    partial = tuple(old for old in kept if old.is_partial)
    reserves = tuple(each for each in earlier.reserves if each in (BEST, NEAREST) or view.sight.is_afloat(each))

    def after(aims: tuple[Aim, ...]) -> Fire:
        bare_last = sorted((*aims, *added), key=lambda each: not each.is_partial)
        return replace(earlier, aims=tuple(bare_last), reserves=reserves)

    if all(new.is_partial for new in added):
        # An earlier aim with no number stays only while there is something left for it.
        unrivalled = tuple(old for old in kept if not any(_is_rival(new, old) for new in added))
        orders = (after(aims) for aims in dict.fromkeys((kept, partial, unrivalled)))
        return next((order for order in orders if _is_legal(view, code, order)), after(partial))
    leaves_some = partial and view.system.checks.leaves_some(view, view.sight.ships[code], Fire(partial))
    return after(partial) if leaves_some and _is_legal(view, code, after(partial)) else Fire(added)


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
