"""Costly slips that Ready asks about: a shot left idle, and a ship lost over the map's edge."""

from rules.battle.board import Phase
from rules.battle.view import View
from rules.geometry.hexes import distance
from rules.geometry.legs import walk
from rules.systems.slag import helm, launchers
from rules.systems.slag.board import Sight
from rules.systems.slag.marks import Gunner, Mark, hit_value
from rules.systems.slag.options import MAP_RADIUS
from rules.systems.slag.pieces import speed_of
from rules.systems.slag.planned_ship import PlannedShip
from rules.tabletop.orders import BEST, Aim, Fire


def leaves_map(view: View[Sight], code: str) -> bool:
    planned_ship = PlannedShip(view, code)
    ship = planned_ship.ship
    if ship.aboard or ship.towed_by:
        return False
    steps = helm.plot(planned_ship.sight, ship, helm.course(planned_ship.orders))
    return any(distance(at) > MAP_RADIUS for at in walk(ship.at, steps))


def idle_shot(view: View[Sight], code: str, phase: Phase) -> str:
    planned_ship = PlannedShip(view, code)
    ship = planned_ship.ship
    if phase is not Phase.FIRE or ship.aboard or ship.stance == "silent" or not ship.can_shoot:
        return ""
    if planned_ship.settled:
        bears = _would_launch(planned_ship) or any(_would_hit(planned_ship, mark) for mark in planned_ship.marks)
    else:
        bears = any(_may_come_in_reach(planned_ship, mark) for mark in planned_ship.marks)
    return str(Fire((Aim(BEST),))) if bears else ""


def _would_launch(planned_ship: PlannedShip) -> bool:
    ship, round = planned_ship.ship, planned_ship.view.round
    for box in launchers.ready(ship, None, round):
        salvo, have = launchers.one_of(ship, box), launchers.stock(ship, box, round)
        if any(launchers.allot(planned_ship.sight, ship, salvo, have, Aim(BEST), planned_ship.marks)):
            return True
    return False


def _would_hit(planned_ship: PlannedShip, mark: Mark) -> bool:
    """By itself, or combined with the friends in its sector."""
    ship, gunner = planned_ship.ship, Gunner(planned_ship.sight, planned_ship.ship)
    here = (each for each in planned_ship.sight.starships() if each.at == ship.at and each.side == ship.side)
    help = sum(bool(each.figures.beams) for each in here if not (each.fate or each.aboard)) - 1
    return any(
        gunner.margin(mark, box.short) + help >= 0 and hit_value(mark, box.strength, box.graser)
        for box in ship.figures.beams
    )


def _may_come_in_reach(planned_ship: PlannedShip, mark: Mark) -> bool:
    ship, sight = planned_ship.ship, planned_ship.sight
    salvos = [launchers.one_of(ship, box) for box in launchers.ready(ship, None, planned_ship.view.round)]
    reaches = [2 * MAP_RADIUS if each.endurance is None else each.speed * each.endurance for each in salvos]
    if ship.figures.beams:
        reaches.append(max(0, ship.sensors + mark.sig + sight.tracking))
    closing = ship.move + mark.thrust + speed_of(sight.ships[mark.code].drift)
    gap = min([distance(ship.at, mark.at), *(distance(each.at, mark.at) for each in sight.drones)])
    return any(gap <= reach + closing for reach in reaches)
