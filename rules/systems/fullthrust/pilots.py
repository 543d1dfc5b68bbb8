"""The Full Thrust autopilots."""

from collections.abc import Iterator
from random import Random

from rules.battle.board import Phase
from rules.battle.notation import BEST, NEAREST, Keep
from rules.battle.system import Plan
from rules.battle.view import View
from rules.systems.fullthrust import hangars, salvos
from rules.systems.fullthrust.board import Group, Human, Piece, Savasku, Space
from rules.systems.fullthrust.orders import EVERYTHING, Aim, AnyOrder, Fire, Launch, Mark, Mission, Power, Salvos
from rules.systems.fullthrust.plots import HOLD, Plot
from rules.systems.fullthrust.raids import STRIKE
from rules.systems.fullthrust.tactics import Tactician


def charge(view: View[Space], random: Random) -> Plan:
    def orders(ship: Piece) -> Iterator[AnyOrder]:
        if view.phase is Phase.FIRE:
            yield Fire((Aim(NEAREST, EVERYTHING),))
        elif isinstance(ship, Group):
            yield Mission("attack", NEAREST)
        else:
            yield Keep(0, NEAREST)
            if isinstance(ship, Human) and hangars.most_launches(view.sight, ship):
                yield Launch(mission=Mission("attack", NEAREST))
            if salvos.tubes(ship):
                yield Salvos((Mark(NEAREST),))

    return _lines(view, {ship.code: list(orders(ship)) for ship in _own(view)})


def expert(view: View[Space], random: Random) -> Plan:
    """Weighs each move by the fire that it would give and take. Groups are left to their own missions."""
    ships = [ship for ship in _own(view) if not isinstance(ship, Group)]
    if view.phase is Phase.FIRE or not ships:
        return _lines(view, {ship.code: [Fire((Aim(BEST),))] for ship in ships})
    tactician = Tactician(view.sight, ships[0].side)
    plans: dict[str, list[AnyOrder]] = {ship.code: [] for ship in ships}
    for ship in ships:
        orders = plans[ship.code]
        if marks := tactician.salvo_marks(ship):
            orders.append(Salvos(marks))
        if view.is_spent(ship.code, Plot.kind):
            continue
        if isinstance(ship, Human) and tactician.should_launch(ship):
            orders += [HOLD, Launch()]
        else:
            orders.append(tactician.move(ship))
            # These replace any orders that the ship's last commander left, which the move might not agree with.
            orders += [Power()] if isinstance(ship, Savasku) else [Launch(0)] * bool(ship.bays)
    return _lines(view, plans)


def _own(view: View[Space]) -> list[Piece]:
    return [view.sight.ships[code] for code in view.own_ships()]


def _lines(view: View[Space], plans: dict[str, list[AnyOrder]]) -> Plan:
    for code, orders in plans.items():
        strikes = isinstance(view.sight.ships[code], Group) and view.phase is Phase.FIRE
        if due := [str(order) for order in orders if not view.is_spent(code, STRIKE if strikes else order.kind)]:
            yield code, "; ".join(due)
