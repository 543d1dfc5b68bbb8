"""Checks on fire orders."""

from rules.geometry.hexes import distance
from rules.names import listed
from rules.refusal import Refusal
from rules.systems.slag import launchers
from rules.systems.slag.boxes import DRIVER
from rules.systems.slag.checks.ships import check_enemy
from rules.systems.slag.marks import is_engaged, mark_of
from rules.systems.slag.orders import ALL, BEAMS, DRONES, FAST, INCOMING, MISSILES, POINTBLANK
from rules.systems.slag.pieces import Starship
from rules.systems.slag.planned_ship import PlannedShip
from rules.tabletop.orders import BEST, NEAREST, Aim, Fire


def stocks(ship: Starship, round: int) -> dict[str, int]:
    """How many shots each weapon code has ready."""
    ready = [(box.code, 1) for box in ship.figures.beams]
    ready += [(box.code, launchers.stock(ship, box, round)) for box in launchers.ready(ship, None, round)]
    return {code: sum(count for other, count in ready if other == code) for code, _ in ready}


def uses_everything(ship: Starship, order: Fire, round: int) -> bool:
    if not order.aims or any(shot.weapon in (None, ALL) for shot in order.aims):
        return True
    for code, count in stocks(ship, round).items():
        family = BEAMS if code[-1].islower() else MISSILES
        if sum(shot.count or count for shot in order.aims if shot.weapon in (code, family)) < count:
            return False
    return True


def armoury(ship: Starship) -> str:
    drivers = [box for box in ship.figures.intact if box.kind == DRIVER]
    codes = dict.fromkeys(box.code for box in (*ship.figures.beams, *ship.figures.launchers, *drivers))
    return listed(codes) if codes else "no weapons"


def check_fire(plan: PlannedShip, order: Fire) -> None:
    ship = plan.now
    for target in order.reserves:
        check_enemy(plan, target)
    for shot in order.aims:
        _check_shot(plan, shot)
    have = stocks(ship, plan.view.round)
    have[BEAMS] = len(ship.figures.beams)
    have[MISSILES] = sum(have.values()) - 2 * have[BEAMS]
    for weapon in dict.fromkeys(shot.weapon for shot in order.aims if shot.weapon not in (None, ALL)):
        shots = [shot for shot in order.aims if shot.weapon == weapon]
        if not (ready := have.get(weapon or "", 0)):
            usable = listed((code for code, count in have.items() if count and code not in (BEAMS, MISSILES)))
            raise Refusal(f"{ship.code} has no {weapon} ready to fire. Its ready weapons are: {usable}.")
        asked = sum(shot.count or 1 for shot in shots)
        if asked > ready:
            raise Refusal(
                f"That takes {asked} shots of {weapon}, and {ship.code} has {ready}. "
                f"“{Fire((Aim(shots[-1].target, weapon),))}” would use them all."
            )


def _check_shot(plan: PlannedShip, shot: Aim) -> None:
    ship, options = plan.now, plan.options
    if shot.target == INCOMING and not options.shoot_missiles:
        raise Refusal("Shooting at missiles is off. Point-defence lasers that hold their fire will meet them anyway.")
    if FAST in shot.modes and not (options.shoot_missiles and (options.sprinting or options.evasion_for_speed)):
        raise Refusal("Missiles go “fast” only with Shooting at missiles, and Sprinting or Evasion for speed. Omit it.")
    if POINTBLANK in shot.modes and not ship.figures.has["MG"]:
        raise Refusal(f"“pointblank” is for graser missiles, and {ship.code} has none. Omit it.")
    if shot.target in (INCOMING, DRONES):
        if shot.weapon not in (None, ALL) and launchers.ready(ship, shot.weapon, plan.view.round):
            raise Refusal(f"Only beams can hit missiles and drones. Try “fire {shot.target}”.")
        return
    check_enemy(plan, shot.target)
    if shot.target in (BEST, NEAREST) or not plan.ranges_are_known:
        return
    mark = mark_of(plan.sight, plan.sight.ships[shot.target], ship.design.tech)
    if not ship.can_shoot:
        raise Refusal(f"{ship.code} has nothing to fire, so it can only “hold fire”.")
    if shot.weapon == "DM" and not is_engaged(plan.sight, ship, mark.code):
        raise Refusal(f"Dogfight missiles need Close Combat. Order “close {mark.code}” next round.")
    if shot.weapon == DRIVER and mark.thrust >= launchers.HARPOON_THRUST:
        raise Refusal(f"Harpoons only catch a target under Thrust 0.1, and {mark.code} has {mark.thrust:g}. Omit MD.")
    if (shot.weapon or "").endswith("d") and (gap := distance(ship.at, mark.at)):
        raise Refusal(f"{shot.weapon} works only at range 0, and {mark.code} is at {gap}. Try “fire {mark.code}”.")
