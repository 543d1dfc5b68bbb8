"""Which orders are legal now."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.battle.board import Phase
from rules.battle.orders import LONGEST_ORDER
from rules.battle.parts import Checked
from rules.battle.view import View
from rules.names import counted
from rules.refusal import Refusal
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.declaration import fits_wanted, share_out
from rules.systems.loe.helm import on_the_map
from rules.systems.loe.orders import FitAim, Move
from rules.systems.loe.vocabulary import ALPHA
from rules.tabletop.checks import Checks, check_range, in_the_clear
from rules.tabletop.orders import BEST, HOLD, Aim, Fire, Legs, present


class LoeChecks(Checks[Sea, Warship]):
    def has_choice(self, sea: Sea, code: str, phase: Phase) -> bool:
        ship = sea.ships[code]
        return phase is Phase.MOVE or any(sea.in_reach(ship, ship.reach))

    def check_order(self, view: View[Sea], ship: Warship, order: Move | Fire, standing: bool) -> None:
        if isinstance(order, Fire):
            _check_fire(view.sight, ship, order, view.ranges_are_known(standing))
        elif isinstance(order, Legs):
            _check_legs(view.sight, ship, order)

    def leaves_some(self, view: View[Sea], ship: Warship, order: Fire) -> bool:
        return len(list(share_out(ship, order))) < sum(ship.loaded().values())

    def check(self, view: View[Sea], code: str, orders: Sequence[Any], standing: bool) -> Sequence[Checked]:
        checked = super().check(view, code, orders, standing)
        # The log holds the standard spelling, which can be longer than what was typed, and replay must accept it.
        if len("; ".join(each.order.text for each in checked)) > LONGEST_ORDER:
            raise Refusal("That order has too many aims to write out. Name fewer, and end with “best” for the rest.")
        return checked


def _check_legs(sea: Sea, ship: Warship, order: Legs) -> None:
    legal = Legs(on_the_map(sea, ship, order.steps[: ship.design.move]))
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


def _check_fire(sea: Sea, ship: Warship, order: Fire, ranges_are_known: bool) -> None:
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
        _check_aim(sea, ship, each, ranges_are_known)


def _check_aim(sea: Sea, ship: Warship, aim: Aim, ranges_are_known: bool) -> None:
    if aim.target == HOLD:
        return
    target = present(sea, aim.target, enemy_of=ship.side)
    if ALPHA in aim.modes and not any(map(ship.alphas, [aim.weapon] if aim.weapon else ship.loaded())):
        plain = Fire((replace(aim, modes=()),))
        raise Refusal(
            f"{ship.code} has no Alpha shots for that: an Alpha weapon has them once a battle. Try “{plain}”."
        )
    if not ranges_are_known:
        return
    reach = ship.design.fits[aim.weapon].range if aim.weapon else ship.reach
    whose = f"{ship.code}'s {aim.weapon or 'longest'} range"
    if not any(sea.in_reach(ship, reach)):
        otherwise = "Try “fire best”" if any(sea.in_reach(ship, ship.reach)) else "It can only “hold fire”"
        raise Refusal(f"No enemy is within {whose} of {reach}{in_the_clear(sea)}. {otherwise}.")
    check_range(sea, ship, target, reach, whose)
