"""The Traveller autopilots."""

from random import Random

from rules.battle.board import Phase
from rules.battle.parts import Plan
from rules.battle.view import View
from rules.systems.traveller.board import Space, Starship
from rules.systems.traveller.choices import prefers_broadside
from rules.systems.traveller.helm import BATTLE_RANGE
from rules.systems.traveller.orders import BatteryAim, Broadside, Flicker, Helm, Move
from rules.systems.traveller.screens import absorbed
from rules.systems.traveller.targets import can_fire_at, firepower, gap_to
from rules.tabletop.orders import BEST, NEAREST, Fire, Keep


def charge(view: View[Space], random: Random) -> Plan:
    if view.phase is Phase.FIRE:
        return _fire(view, NEAREST)
    return [(code, str(Keep(0, NEAREST))) for code in view.own_ships() if view.sight.ships[code].can_steer]


def expert(view: View[Space], random: Random) -> Plan:
    """Turns each ship's strongest arc on the enemy, and shares the side's fire out so that little is wasted."""
    if view.phase is Phase.FIRE:
        return _fire(view, BEST)
    space = view.sight
    ships = [space.ships[code] for code in view.own_ships()]
    return [(ship.code, "; ".join(map(str, [_move(space, ship), *_flicker(space, ship)]))) for ship in ships]


def _fire(view: View[Space], target: str) -> Plan:
    space = view.sight
    for ship in (space.ships[code] for code in view.own_ships()):
        if any(can_fire_at(ship, enemy) for enemy in space.enemies(ship.side)):
            yield ship.code, str(Fire((BatteryAim(target),)))


def _move(space: Space, ship: Starship) -> Move:
    if not ship.can_steer:
        return Helm()
    if not (enemies := space.enemies(ship.side)):
        return Helm(speed=0)
    marks = [enemy for enemy in enemies if enemy.code in ship.pinpointed] or enemies
    if ship.spinal:
        return Keep(0, max(marks, key=lambda enemy: enemy.design.tons).code)
    nearest = min(marks, key=lambda enemy: gap_to(ship, enemy)).code
    if prefers_broadside(ship):
        return Broadside(nearest)
    # Fighters that stand off together stay in one arc, where most of a big ship's batteries cannot reach them.
    return Keep(BATTLE_RANGE if ship.design.fighters else 0, nearest)


def _flicker(space: Space, ship: Starship) -> list[Flicker]:
    """A globe dims its own ship's fire too, so it is for when more is coming in than going out."""
    if not (step := ship.design.black_globe):
        return []
    enemies = space.enemies(ship.side)
    friends = sum(each.side == ship.side for each in space.afloat())
    incoming = sum(firepower(enemy) for enemy in enemies if ship.code in enemy.pinpointed) // friends
    outgoing = firepower(ship) if any(enemy.code in ship.pinpointed for enemy in enemies) else 0
    # About a third of a ship's batteries bear on any one target.
    has_room = ship.stored + absorbed(incoming // 3, step) <= ship.capacity
    return [Flicker(step)] if incoming > outgoing and has_room else []
