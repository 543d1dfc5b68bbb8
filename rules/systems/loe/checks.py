"""Which orders are legal now."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.battle.board import Phase
from rules.battle.orders import LONGEST_ORDER
from rules.battle.parts import Checked
from rules.battle.state import Order
from rules.battle.view import View
from rules.geometry.hexes import distance
from rules.names import counted
from rules.refusal import Refusal
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.declaration import fits_wanted
from rules.systems.loe.helm import on_the_map
from rules.systems.loe.orders import FitAim, Move
from rules.systems.loe.vocabulary import ALPHA
from rules.tabletop.orders import BEST, HOLD, Aim, Fire, Keep, Legs, present


def has_choice(sea: Sea, code: str, phase: Phase) -> bool:
    if phase is Phase.MOVE:
        return True
    ship = sea.ships[code]
    reach = ship.reach
    return any(distance(ship.at, enemy.at) <= reach for enemy in sea.enemies(ship.side))


def ranges_are_known(view: View[Sea], standing: bool = False) -> bool:
    return view.phase is Phase.FIRE and not standing


def check(view: View[Sea], code: str, orders: Sequence[Any], standing: bool) -> Sequence[Checked]:
    ship = view.sight.ships[code]
    for order in orders:
        if isinstance(order, Fire):
            _check_fire(view.sight, ship, order, ranges_are_known(view, standing))
        else:
            _check_move(view.sight, ship, order)
    # The log holds the standard spelling, which can be longer than what was typed and must be accepted on replay.
    if len("; ".join(map(str, orders))) > LONGEST_ORDER:
        raise Refusal("That order has too many aims to write out. Name fewer, and end with “best” for the rest.")
    return [Checked(order.kind, Order(text=str(order))) for order in orders]


def _check_move(sea: Sea, ship: Warship, order: Move) -> None:
    if isinstance(order, Legs):
        legal = Legs(on_the_map(ship.at, order.steps[: ship.design.move]))
        if len(order.steps) > ship.design.move:
            raise Refusal(
                f"That is {counted(len(order.steps), 'hex', 'hexes')}, and {ship.code}'s Move is {ship.design.move}. "
                f"The nearest legal order is “{legal}”."
            )
        if legal != order:
            raise Refusal(
                f"That would leave the map. The nearest legal order is “{legal}”. "
                "To withdraw, order “flee”: a ship leaves when it begins its move on the rim."
            )
    elif isinstance(order, Keep):
        if order.target == ship.code:
            raise Refusal(f"{ship.code} cannot steer by itself. Name another ship, or order “hold”.")
        present(sea, order.target)


def _check_fire(sea: Sea, ship: Warship, order: Fire, settled: bool) -> None:
    if not order.aims:
        return
    if not (loaded := ship.loaded()):
        raise Refusal(f"{ship.code} has no weapon left that can attack, so it can only “hold fire”.")
    for weapon, wanted in fits_wanted(order).items():
        if weapon not in loaded:
            raise Refusal(f"{ship.code}'s {weapon} is Single Shot, and has fired. “fire best” uses the rest.")
        if wanted > loaded[weapon]:
            raise Refusal(
                f"That takes {wanted} {weapon}, and {ship.code} has {loaded[weapon]}: each fit has one target. "
                f"“{Fire((FitAim(BEST, weapon),))}” would use all that it has."
            )
    for target in order.reserves:
        present(sea, target, enemy_of=ship.side)
    for each in order.aims:
        check_aim(sea, ship, each, settled)


def check_aim(sea: Sea, ship: Warship, aim: Aim, settled: bool) -> None:
    if aim.target == HOLD:
        return
    target = present(sea, aim.target, enemy_of=ship.side)
    if ALPHA in aim.modes and not any(map(ship.alphas, [aim.weapon] if aim.weapon else ship.loaded())):
        plain = Fire((replace(aim, modes=()),))
        raise Refusal(
            f"{ship.code} has no Alpha shots for that: an Alpha weapon has them once a battle. Try “{plain}”."
        )
    if not settled:
        return
    reach = ship.design.fits[aim.weapon].range if aim.weapon else ship.reach
    if any(distance(ship.at, enemy.at) <= reach for enemy in ([target] if target else sea.enemies(ship.side))):
        return
    whose = f"{ship.code}'s {aim.weapon or 'longest'} range"
    reachable = [enemy.code for gap, enemy in sea.ranges(ship) if gap <= reach]
    if target and reachable:
        gap = distance(ship.at, target.at)
        raise Refusal(f"{target.code} is {gap} hexes away, and {whose} is {reach}. In range: {', '.join(reachable)}.")
    otherwise = "Try “fire best”" if has_choice(sea, ship.code, Phase.FIRE) else "It can only “hold fire”"
    raise Refusal(f"No enemy is within {whose} of {reach}. {otherwise}.")
