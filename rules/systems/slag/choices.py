"""The orders that are offered to a ship: by autocomplete, on menus, and to the random pilot."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from rules.battle.board import Phase
from rules.battle.parts import Choice
from rules.battle.view import View
from rules.geometry.hexes import COMPASS, distance
from rules.refusal import Refusal
from rules.systems.slag import firing_solutions
from rules.systems.slag.board import Sight
from rules.systems.slag.boxes import describe
from rules.systems.slag.checks.fire import stocks
from rules.systems.slag.forecast import best_shots, of_assault, of_move
from rules.systems.slag.marks import Gunner, Mark, can_engage, is_engaged, mark_of
from rules.systems.slag.orders import DRONES, FIRE, INCOMING, JUMP, MOVE
from rules.systems.slag.pieces import Starship
from rules.systems.slag.planned_ship import PlannedShip
from rules.systems.slag.repairs import repairable
from rules.systems.slag.steps.impact import can_catch
from rules.systems.slag.table import craft_aboard
from rules.tabletop.orders import BEST, NEAREST, Dash, Keep, Legs

_NEAREST_FEW = 12


def has_choice(sight: Sight, code: str, phase: Phase) -> bool:
    ship = sight.ships.get(code)
    if ship is None or ship.aboard:
        return False
    if not isinstance(ship, Starship) or ship.depth:
        return True
    if phase is Phase.MOVE:
        return bool(ship.figures.thrust or ship.can_jump or ship.traveller or craft_aboard(sight, code))
    chores = ship.loaded("SD") or ship.figures.has["CL"] or craft_aboard(sight, code)
    return bool(ship.can_shoot or is_engaged(sight, ship) or chores or repairable(ship))


def choices(view: View[Sight], code: str, phase: Phase) -> Sequence[Choice]:
    # A hovering ship's moves are those that it has once it has climbed out.
    planned_ship = PlannedShip(view, code, [Legs()] if view.sight.own(code).depth and phase is Phase.MOVE else [])
    if planned_ship.now.aboard:
        launch = Choice("launch", f"leave {planned_ship.now.aboard} at the end of the round")
        return [launch] if phase is Phase.FIRE else []
    if phase is Phase.MOVE:
        plain, special = [] if view.is_spent(code, MOVE) else list(_moves(planned_ship)), _special_moves(planned_ship)
    else:
        plain, special = [] if view.is_spent(code, FIRE) else list(_attacks(planned_ship)), _chores(planned_ship)
    return [*plain, *(choice for choice in special if _is_legal(view, code, choice.text))]


def targets(view: View[Sight], code: str) -> Sequence[Choice]:
    return [] if view.is_spent(code, FIRE) else list(_targets(PlannedShip(view, code)))


def weapons(view: View[Sight], code: str) -> Sequence[Choice]:
    ship = view.sight.own(code)
    ready = {} if view.is_spent(code, FIRE) else stocks(ship, view.round)
    return [Choice(code, f"{describe(code)}, {count} ready") for code, count in ready.items()]


def _is_legal(view: View[Sight], code: str, line: str) -> bool:
    try:
        return not any(view.is_spent(code, each.kind) for each in view.check(code, line))
    except Refusal:
        return False


def _nearest(planned_ship: PlannedShip) -> list[Mark]:
    return sorted(planned_ship.marks, key=lambda mark: distance(planned_ship.ship.at, mark.at))


def _who(planned_ship: PlannedShip, mark: Mark) -> str:
    return f"{mark.ship.name if mark.ship else 'contact'}, range {distance(planned_ship.ship.at, mark.at)}"


def _targets(planned_ship: PlannedShip) -> Iterator[Choice]:
    ship, sight = planned_ship.now, planned_ship.sight
    if not ship.can_shoot or ship.aboard:
        return
    yield Choice(BEST, best_shots(planned_ship))
    for number, mark in enumerate(_nearest(planned_ship)):
        told = (
            f": {firing_solutions.everything_at(sight, ship, mark, planned_ship.view.round)}"
            if number < _NEAREST_FEW
            else ""
        )
        yield Choice(mark.code, _who(planned_ship, mark) + told)
    if ship.figures.beams and sight.options.shoot_missiles and any(each.side != ship.side for each in sight.salvos):
        yield Choice(INCOMING, "enemy missiles in flight")
    if ship.figures.beams and any(drone.side != ship.side for drone in sight.drones):
        yield Choice(DRONES, "enemy sensor drones")


def _moves(planned_ship: PlannedShip) -> Iterator[Choice]:
    ship, near = planned_ship.ship, _nearest(planned_ship)[:_NEAREST_FEW]
    if ship.move:
        yield Choice(str(Keep(0, NEAREST)), "make for Close Combat, which is +4 to hit")
        for mark in near[:3] if ship.loaded("BP") else ():
            if not (mark.ship and mark.ship.design.unmanned):
                yield Choice(f"board {mark.code}", of_assault(planned_ship, "board", mark))
        yield Choice(str(Dash("evade")), "run from missiles and enemies, but stay on the map")
        yield Choice(str(Legs((0,) * ship.move)), of_move(planned_ship, Legs((0,) * ship.move)))
    yield Choice(str(Legs()), "stay put, with full Evasion")
    if not ship.move:
        return
    gunner = Gunner(planned_ship.sight, ship)
    for mark in near:
        note = _who(planned_ship, mark)
        if not can_engage(ship, mark.thrust):
            note += ", too fast to close with"
        yield Choice(str(Keep(0, mark.code)), note)
        reach = gunner.margin(mark._replace(at=ship.at, code=""))
        if reach > 0 and any(not box.short for box in ship.figures.beams):
            yield Choice(str(Keep(int(reach), mark.code)), "the longest range at which it hits")
    for way in range(1, len(COMPASS)):
        path = Legs((way,) * ship.move)
        yield Choice(str(path), of_move(planned_ship, path))
    yield Choice(str(Dash("flee")), "make for the map's edge, and leave")


def _special_moves(planned_ship: PlannedShip) -> Iterator[Choice]:
    ship, options = planned_ship.ship, planned_ship.options
    if ship.can_jump:
        yield Choice(str(JUMP), of_move(planned_ship, JUMP))
    if not ship.known:
        if ship.throttle is not None:
            yield Choice("thrust full", "stop holding back")
        elif ship.thrust > 1:
            yield Choice(f"thrust {min(5, floor(ship.thrust) - 1)}", "pass for a slower ship")
        if ship.figures.has["EC"]:
            yield Choice(*(("ecm off", "pass for a larger ship") if ship.ecm else ("ecm on", "be harder to hit")))
        yield Choice("scan", "be identified, and add Sensors to its Initiative")
    if any(planned_ship.now.drift):
        yield Choice("brake", "spend Thrust to cancel its drift")
    for way in COMPASS if options.sprinting else ():
        yield Choice(f"sprint {way}{ceil(ship.thrust / 2) or 1}", "give up Evasion for a lasting drift")
    if options.traveller:
        yield Choice("silent", "Thrust 0 and no fire, for 5 less Sig")
    if options.gas_giant:
        yield Choice("skim", "dip into the gas giant for a round, and scoop fuel")
        yield Choice("hover", "hide in the gas giant's clouds")
    if ship.carrier:
        yield Choice(f"dock {ship.carrier}", "go back aboard")
    if ship.figures.launchers and not ship.kinetic:
        yield Choice("load kinetic", "missiles that ram, in place of nuclear ones")


def _attacks(planned_ship: PlannedShip) -> Iterator[Choice]:
    ship, sight = planned_ship.now, planned_ship.sight
    aimed = [Choice(f"fire {target.text}", target.note) for target in _targets(planned_ship)]
    yield from aimed[:1]
    if planned_ship.settled and ship.engaged and is_engaged(sight, ship):
        mark = mark_of(sight, sight.ships[ship.engaged], ship.design.tech)
        if ship.loaded("BP") and not (mark.ship and mark.ship.design.unmanned):
            yield Choice(f"board {mark.code}", of_assault(planned_ship, "board", mark))
        if can_catch(ship, mark):
            aimed.append(Choice(f"ram {mark.code}", of_assault(planned_ship, "ram", mark)))
    if ship.figures.beams:
        yield Choice("fire best; aim engines", "slow it, so that it is easy to hit and to board")
        yield Choice("fire best; aim guns", "disarm it before it can answer")
    yield from aimed[1:]
    yield Choice("hold fire", "keep its lasers for point defence" if ship.point_defence else "")


def _chores(planned_ship: PlannedShip) -> Iterator[Choice]:
    ship, sight = planned_ship.now, planned_ship.sight
    if aboard := craft_aboard(sight, ship.code):
        yield Choice("launch", "every craft aboard, at the end of the round")
        yield Choice("launch none", "keep them aboard")
    if ship.figures.has["SD"]:
        yield Choice("drone nearest", "place a sensor drone up to 4 sectors towards the enemy")
    for code in dict.fromkeys(box.code for box in repairable(ship)):
        yield Choice(f"repair {code}", "before anything else")
    for other in sight.starships() if ship.figures.has["CL"] or ship.figures.has["DC"] else ():
        if other is not ship and not (other.fate or other.aboard) and other.lost:
            if ship.figures.has["CL"] and (other.at == ship.at or not planned_ship.settled):
                yield Choice(f"clamp {other.code}", f"take {other.name} in tow")
            if other.at == ship.at and other.side == ship.side:
                yield Choice(f"repair {other.code}", f"lend its damage control to {other.name}")
    if ship.load:
        yield Choice("release", "let go of its tow")
    if ship.design.pods:
        yield Choice("drop pods", "lose the cargo, and gain Thrust")
    for craft in aboard[:1] if ship.figures.has["MD"] else ():
        yield Choice(f"throw {craft.code} E", "launch it from the mass driver, with a drift")
