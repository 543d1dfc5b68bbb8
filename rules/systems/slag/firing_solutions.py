"""What would hit from here, and what it would take to hit otherwise."""

from collections.abc import Iterator, Sequence

from rules.names import counted, listed
from rules.systems.slag import launchers
from rules.systems.slag.arithmetic import CLOSE_COMBAT
from rules.systems.slag.board import Sight
from rules.systems.slag.boxes import Box
from rules.systems.slag.marks import Gunner, Mark, can_engage, hit_value
from rules.systems.slag.pieces import Starship, speed_of
from rules.systems.slag.planned_ship import PlannedShip
from rules.tabletop.orders import BEST, Aim

_LIKELY_GROUP = 4
"""Combined fire is suggested only if it takes this many ships or fewer."""


def beams_at(sight: Sight, ship: Starship, boxes: Sequence[Box], mark: Mark) -> Iterator[str]:
    gunner = Gunner(sight, ship)
    for box in {box.code: box for box in boxes}.values():
        count = sum(other.code == box.code for other in boxes)
        beams = f"{count}× {box.code}" if count > 1 else box.code
        yield f"{beams} {_beam_at(gunner, ship, box, mark)}"


def _beam_at(gunner: Gunner, ship: Starship, box: Box, mark: Mark) -> str:
    working = gunner.working(mark, box.short)
    if working and working.margin >= 0:
        through = " through a field" if working.field else ""
        return f"hits at {working.margin:+}{through}{_damage(mark, box.strength, box.graser)}"
    beside = gunner.working(mark._replace(at=ship.at), box.short)
    assert beside
    best = beside.margin - beside.close
    if best >= 0:
        ways = ["range 0" if box.short else f"range {best}"]
    elif best + CLOSE_COMBAT >= 0 and can_engage(ship, mark.thrust) and not beside.close:
        ways = ["Close Combat"]
    else:
        ways = []
    if not working:
        return f"needs {ways[0]}" if ways else f"would miss by {-best} even at range 0"
    if working.margin > -_LIKELY_GROUP:
        ways.append(f"{1 - working.margin} ships combined")
    miss = f"would miss by {-working.margin}"
    return f"{miss}: needs {listed(ways, 'or')}" if ways else miss


def _damage(mark: Mark, strength: int, graser: bool) -> str:
    """Nothing is promised about a ship that is unidentified."""
    if not mark.ship:
        return ""
    boxes = mark.boxes_lost_to(strength, graser)
    if not boxes:
        return ", burning 1 AA" if mark.is_burnt_by(strength) else ", but cannot pierce"
    told = f" for {counted(boxes, 'box', 'boxes')}"
    return f"{told} (a kill)" if boxes >= mark.stamina else told


def missiles_at(
    sight: Sight, ship: Starship, boxes: Sequence[Box], mark: Mark, modes: Sequence[str] = ()
) -> Iterator[str]:
    for box in {box.code: box for box in boxes}.values():
        salvo = launchers.one_of(ship, box, modes)
        if not launchers.can_launch(sight, ship, salvo, mark):
            yield "dogfight missiles need Close Combat" if box.kind == "DM" else "MD needs a target that cannot move"
        elif launchers.is_outrun(sight, salvo, mark):
            yield f"{box.code} is too slow to ram it"
        elif not mark.ship:
            group = launchers.to_hit(sight, salvo, mark)
            yield f"{box.code} takes {group} to hit" if group > 1 else f"{box.code} hits unless stopped"
        elif counts := launchers.needed(sight, salvo, mark):
            to_get_through, to_kill = counts
            if to_get_through > 1:
                yield f"{box.code} takes {to_get_through} to get through and {to_kill} to kill"
            else:
                yield f"{box.code} takes {to_kill} to kill"
        else:
            yield f"{box.code} cannot harm it"


def everything_at(sight: Sight, ship: Starship, mark: Mark, round: int) -> str:
    """Whatever would hit comes first, since a suggestion shows only the start of this."""
    if sight.blocked(ship.at, mark.at):
        return "no shot (behind a rock)"
    gunner = Gunner(sight, ship)
    hitting = [box for box in ship.figures.beams if gunner.margin(mark, box.short) >= 0]
    missing = [box for box in ship.figures.beams if box not in hitting]
    launched = missiles_at(sight, ship, launchers.ready(ship, None, round), mark)
    return "; ".join([*beams_at(sight, ship, hitting, mark), *launched, *beams_at(sight, ship, missing, mark)])


def would_launch(plan: PlannedShip) -> bool:
    ship, round = plan.ship, plan.view.round
    for box in launchers.ready(ship, None, round):
        salvo, have = launchers.one_of(ship, box), launchers.stock(ship, box, round)
        if any(launchers.allot(plan.sight, ship, salvo, have, Aim(BEST), plan.marks)):
            return True
    return False


def would_hit(plan: PlannedShip, mark: Mark) -> bool:
    """By itself, or combined with the friends in its sector."""
    ship, gunner = plan.ship, Gunner(plan.sight, plan.ship)
    here = (each for each in plan.sight.starships() if each.at == ship.at and each.side == ship.side)
    helpers = sum(bool(each.figures.beams) for each in here if each.is_flying) - 1
    return any(
        gunner.margin(mark, box.short) + helpers >= 0 and hit_value(mark, box.strength, box.graser)
        for box in ship.figures.beams
    )


def may_come_in_reach(plan: PlannedShip, mark: Mark) -> bool:
    ship, sight = plan.ship, plan.sight
    salvos = [launchers.one_of(ship, box) for box in launchers.ready(ship, None, plan.view.round)]
    reaches = [2 * sight.ground.radius if each.endurance is None else each.speed * each.endurance for each in salvos]
    if ship.figures.beams:
        reaches.append(max(0, ship.sensors + mark.sig + sight.tracking))
    closing = ship.move + mark.thrust + speed_of(sight.ships[mark.code].drift)
    gap = min(sight.ground.distance(at, mark.at) for at in (ship.at, *(drone.at for drone in sight.drones)))
    return any(gap <= reach + closing for reach in reaches)
