"""The Univer6 autopilots."""

from random import Random

from rules.battle.board import Phase
from rules.battle.system import Plan
from rules.battle.view import View
from rules.geometry.hexes import distance
from rules.systems.univer6 import convoy
from rules.systems.univer6.board import Space, Spacecraft
from rules.systems.univer6.orders import RUN, Aim, Fire, Move, Path
from rules.systems.univer6.targets import choose
from rules.tabletop.orders import BEST, NEAREST, Dash, Keep


def charge(view: View[Space], random: Random) -> Plan:
    order = Keep(0, NEAREST) if view.phase is Phase.MOVE else Fire((Aim(NEAREST),))
    return [(ship.code, str(order)) for ship in view.ships_with_a_choice()]


def expert(view: View[Space], random: Random) -> Plan:
    """Gathers the side's fire on one enemy at a time, from just inside each ship's range."""
    ships = view.ships_with_a_choice()
    if view.phase is Phase.FIRE:
        return [(ship.code, str(Fire((Aim(BEST),)))) for ship in ships]
    return [(ship.code, str(_move(view.sight, ship))) for ship in ships]


def _move(space: Space, ship: Spacecraft) -> Move:
    if convoy.carries_the_goal(space, ship):
        return RUN
    if not ship.shots:
        return Dash("evade")
    enemies = space.enemies(ship.side)
    within_reach = [enemy for enemy in enemies if distance(ship.at, enemy.at) <= ship.range + ship.move]
    target = choose(space, ship, BEST if within_reach else NEAREST, within_reach or enemies)
    # At full range, one step by the target or one lost weapon would cost it the whole volley.
    return Keep(max(ship.range - 1, 1), target.code) if target else Path("")
