"""Which orders are legal now. `best` and `nearest` are never refused, so that one line can serve a whole fleet."""

from collections.abc import Sequence
from typing import Any

from rules.battle.parts import Checked
from rules.battle.state import Order
from rules.battle.view import View
from rules.refusal import Refusal, quoted
from rules.systems.slag.board import Sight
from rules.systems.slag.checks.commands import check_command
from rules.systems.slag.checks.fire import armoury, check_fire, is_whole
from rules.systems.slag.checks.moves import check_move
from rules.systems.slag.orders import DRONES, INCOMING, Command, read_line, read_weapon
from rules.systems.slag.planned_ship import PlannedShip
from rules.tabletop.orders import BEST, NEAREST, Fire


def check(view: View[Sight], code: str, orders: Sequence[Any], standing: bool) -> Sequence[Checked]:
    planned_ship = PlannedShip(view, code, orders, standing)
    # The engine refuses an order that comes too late, and that is the reason to give.
    for order in (order for order in orders if standing or not view.is_spent(code, order.kind)):
        if isinstance(order, Fire):
            check_fire(planned_ship, order)
        elif isinstance(order, Command):
            check_command(planned_ship, order)
        else:
            check_move(planned_ship, order)
    return [Checked(each.kind, Order(text=str(each), complete=is_whole(planned_ship, each))) for each in orders]


def aim(view: View[Sight], code: str, target: str, weapon: str | None, shots: int | None) -> str:
    if not (weapon or shots):
        return target if target.lower().startswith(("hold fire", "fire ")) else f"fire {target}"
    if target.lower() not in (BEST, NEAREST, INCOMING, DRONES):
        target = view.ship(target, enemy=True).code
    if weapon and not read_weapon(weapon.lower().split()[0] if weapon.strip() else ""):
        raise Refusal(f"{quoted(weapon)} is not a weapon. {code} has {armoury(view.sight.own(code))}.")
    added = read_line(f"fire {target} {weapon or ''} {shots or ''}")[0]
    given = view.orders.get(code, {}).get(Fire.kind)
    earlier = read_line(given.text)[0] if given else Fire()
    assert isinstance(added, Fire)
    assert isinstance(earlier, Fire)
    new = added.aims[0]
    kept = (s for s in earlier.aims if s.weapon != new.weapon or (s.count and new.count and s.target != new.target))
    return str(Fire((*kept, *added.aims), earlier.reserves, earlier.only))
