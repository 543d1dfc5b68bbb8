"""Checks on fire orders."""

from rules.names import listed
from rules.refusal import Refusal
from rules.systems.slag import launchers
from rules.systems.slag.boxes import DRIVER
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


def _family(code: str) -> str:
    """The word for every weapon like this one. Only a beam's code ends in lower case."""
    return BEAMS if code[-1].islower() else MISSILES


def uses_everything(ship: Starship, order: Fire, round: int) -> bool:
    if not order.aims or any(aim.weapon in (None, ALL) for aim in order.aims):
        return True
    return all(
        sum(aim.count or count for aim in order.aims if aim.weapon in (code, _family(code))) >= count
        for code, count in stocks(ship, round).items()
    )


def armoury(ship: Starship) -> str:
    drivers = [box for box in ship.figures.intact if box.kind == DRIVER]
    codes = dict.fromkeys(box.code for box in (*ship.figures.beams, *ship.figures.launchers, *drivers))
    return listed(codes) if codes else "no weapons"


def check_fire(plan: PlannedShip, order: Fire) -> None:
    ship = plan.now
    for target in order.reserves:
        plan.check_enemy(target)
    for aim in order.aims:
        _check_aim(plan, aim)
    have = stocks(ship, plan.view.round)
    for weapon in dict.fromkeys(aim.weapon for aim in order.aims if aim.weapon not in (None, ALL)):
        aims = [aim for aim in order.aims if aim.weapon == weapon]
        if not (ready := sum(count for code, count in have.items() if weapon in (code, _family(code)))):
            raise Refusal(f"{ship.code} has no {weapon} ready to fire. Its ready weapons are: {listed(have)}.")
        asked = sum(aim.count or 1 for aim in aims)
        if asked > ready:
            raise Refusal(
                f"That takes {asked} shots of {weapon}, and {ship.code} has {ready}. "
                f"“{Fire((Aim(aims[-1].target, weapon),))}” would use them all."
            )


def _check_aim(plan: PlannedShip, aim: Aim) -> None:
    ship, options = plan.now, plan.options
    if aim.target == INCOMING and not options.shoot_missiles:
        raise Refusal("Shooting at missiles is off. Point-defence lasers that hold their fire will meet them anyway.")
    if FAST in aim.modes and not (options.shoot_missiles and (options.sprinting or options.evasion_for_speed)):
        raise Refusal("Missiles go “fast” only with Shooting at missiles, and Sprinting or Evasion for speed. Omit it.")
    if POINTBLANK in aim.modes and not ship.figures.has["MG"]:
        raise Refusal(f"“pointblank” is for graser missiles, and {ship.code} has none. Omit it.")
    if aim.target in (INCOMING, DRONES):
        if aim.weapon not in (None, ALL) and launchers.ready(ship, aim.weapon, plan.view.round):
            raise Refusal(f"Only beams can hit missiles and drones. Try “fire {aim.target}”.")
        return
    plan.check_enemy(aim.target)
    if aim.target in (BEST, NEAREST) or not plan.ranges_are_known:
        return
    mark = mark_of(plan.sight, plan.sight.ships[aim.target], ship.design.tech)
    if not ship.can_shoot:
        raise Refusal(f"{ship.code} has nothing to fire, so it can only “hold fire”.")
    if aim.weapon == "DM" and not is_engaged(plan.sight, ship, mark.code):
        raise Refusal(f"Dogfight missiles need Close Combat. Order “close {mark.code}” next round.")
    if aim.weapon == DRIVER and mark.thrust >= launchers.HARPOON_THRUST:
        raise Refusal(f"Harpoons only catch a target under Thrust 0.1, and {mark.code} has {mark.thrust:g}. Omit MD.")
    if (aim.weapon or "").endswith("d") and (gap := plan.range_to(mark)):
        raise Refusal(f"{aim.weapon} works only at range 0, and {mark.code} is at {gap}. Try “fire {mark.code}”.")
