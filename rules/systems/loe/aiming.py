"""Builds a fire order from the parts of one or more `/fire` commands."""

from dataclasses import replace

from rules.battle.view import View
from rules.names import key, listed
from rules.refusal import Refusal
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.checks import check_aim
from rules.systems.loe.declaration import share_out
from rules.systems.loe.orders import read_line
from rules.systems.loe.vocabulary import ALPHA
from rules.tabletop.orders import BEST, HOLD, NEAREST, Aim, Fire


def aim(view: View[Sea], code: str, target: str, weapon: str | None, shots: int | None) -> str:
    """An aim with a weapon joins the ship's earlier ones. One without takes what they leave, or else replaces them."""
    ship = view.sight.ships[code]
    typed = key(target)
    if typed.startswith(("hold fire", "fire ")):
        return target
    # A target alone may be a whole order, such as “B1 then B2”.
    is_final = typed in (BEST, NEAREST, HOLD) or target in view.sight.ships
    if not is_final and (weapon or shots or any(key(other.name) == typed for other in view.sight.ships.values())):
        target = view.ship(target, enemy=True).code
    if shots and key(weapon or ALPHA) == ALPHA:
        weapon = f"{_only_weapon(ship)} {weapon or ''}"
    line = f"fire {target} {weapon or ''}".strip()
    try:
        added = _read_added(ship, line, is_held=bool(weapon) and key(target) == HOLD)
    except Refusal:
        # `check` will refuse it again, for this ship alone, so that the rest of `all` still get their orders.
        return line
    if shots:
        added = replace(added, aims=tuple(replace(each, count=_fits(ship, each, shots)) for each in added.aims))
    return str(_merged(ship, _earlier(view, ship), added))


def _earlier(view: View[Sea], ship: Warship) -> Fire:
    """This round's order, without what movement has since made impossible, which would get the whole refused."""

    def stands(aim: Aim) -> bool:
        try:
            check_aim(view.sight, ship, aim, view.ranges_are_known())
        except Refusal:
            return False
        return True

    given = view.orders.get(ship.code, {}).get(Fire.kind)
    order = view.order_for(ship.code, Fire()) if given else Fire()
    reserves = (each for each in order.reserves if each in (BEST, NEAREST) or view.sight.is_afloat(each))
    return Fire(tuple(filter(stands, order.aims)), tuple(reserves), order.only)


def _read_added(ship: Warship, line: str, is_held: bool) -> Fire:
    # Holding a weapon is no order by itself, so it is read beside an aim, which is then dropped.
    match read_line(line.replace("fire", f"fire {BEST}", 1) if is_held else line, ship.design.armament):
        case [Fire() as order]:
            return replace(order, aims=order.aims[1:]) if is_held else order
    raise Refusal("That is more than a fire order.")


def _only_weapon(ship: Warship) -> str:
    loaded = ship.loaded()
    if len(loaded) != 1:
        raise Refusal(f"To split {ship.code}'s fire, name the weapon as well as the shots. It has {listed(loaded)}.")
    return next(iter(loaded))


def _fits(ship: Warship, aim: Aim, shots: int) -> int | None:
    if not aim.weapon:
        return None
    fit = ship.design.fits[aim.weapon]
    if shots % fit.shots:
        nearest = max(1, shots // fit.shots) * fit.shots
        raise Refusal(f"Each {fit.short} fires its {fit.shots} shots at one target. Try {nearest} shots.")
    return shots // fit.shots


def _merged(ship: Warship, earlier: Fire, added: Fire) -> Fire:
    if not added.aims:
        return added
    if any(not each.weapon for each in added.aims):
        is_partial = earlier.aims and len(list(share_out(ship, earlier))) < sum(ship.loaded().values())
        return replace(added, aims=(*earlier.aims, *added.aims)) if is_partial else added

    def is_replaced(old: Aim) -> bool:
        same = (new for new in added.aims if new.weapon == old.weapon)
        return any(not new.count or new.target == old.target for new in same)

    kept = [old for old in earlier.aims if not is_replaced(old)]
    aims = sorted((*kept, *added.aims), key=lambda each: not each.weapon)
    return replace(earlier, aims=tuple(aims))
