"""Costly slips that Ready asks about: a shot left idle, and a ship lost over the table's edge."""

from math import dist

from rules.battle.board import Phase
from rules.battle.view import View
from rules.systems.fullthrust import helm
from rules.systems.fullthrust.board import Group, Human, Space, Vessel
from rules.systems.fullthrust.declaration import declare
from rules.systems.fullthrust.firepower import reach
from rules.systems.fullthrust.forecast import for_aiming, intended
from rules.systems.fullthrust.notation import stored
from rules.systems.fullthrust.orders import Allotment, Salvos
from rules.systems.fullthrust.plots import HOLD, Flight, Plot
from rules.systems.fullthrust.steps import salvos
from rules.systems.fullthrust.steps.plotting import drive_of
from rules.tabletop.orders import BEST, Aim, Fire

_FIRE_BEST, _SALVO_BEST = Fire((Aim(BEST),)), Salvos((Allotment(BEST, None),))


def leaves_map(view: View[Space], code: str) -> bool:
    ship = view.sight.ships[code]
    return not isinstance(ship, Group) and not view.sight.holds(_flight(view, ship).end)


def idle_shot(view: View[Space], code: str, phase: Phase) -> str:
    """A group attacks by itself, so it is never idle."""
    space, ship = view.sight, view.sight.ships[code]
    if isinstance(ship, Group):
        return ""
    if phase is Phase.MOVE:
        is_to_come = not view.is_spent(code, Salvos.kind)
        places = is_to_come and isinstance(ship, Human) and salvos.declare(space, ship, _SALVO_BEST)[0]
        return str(_SALVO_BEST) if places else ""
    if view.phase is Phase.FIRE:
        return str(_FIRE_BEST) if declare(space, ship, _FIRE_BEST).batteries else ""
    return str(_FIRE_BEST) if _may_come_in_reach(view, ship) else ""


def _flight(view: View[Space], ship: Vessel) -> Flight:
    is_plotted = view.is_spent(ship.code, Plot.kind)
    move = stored(view.sight.plots.get(ship.code), HOLD) if is_plotted else intended(view, ship).move
    return helm.fly(view.sight, ship, move)


def _may_come_in_reach(view: View[Space], ship: Vessel) -> bool:
    space = for_aiming(view, ship)
    if not reach(ship) or not (isinstance(ship, Human) or space.pools_of(ship.code).attacks):
        return False
    end = _flight(view, ship).end
    return any(
        dist(end, enemy.at) <= reach(ship) + enemy.velocity + drive_of(space, enemy).thrust
        for enemy in space.hostiles(ship.side)
    )
