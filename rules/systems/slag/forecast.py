"""What a player can expect of an order."""

from collections.abc import Iterator
from math import ceil

from rules.battle.view import View
from rules.geometry.hexes import distance, label
from rules.geometry.legs import walk
from rules.names import counted, listed
from rules.systems.slag import arithmetic, beams, clouds, firing_solutions, hangars, helm, launchers, victory
from rules.systems.slag.arithmetic import CLIMB, MARGIN_TO_CALL
from rules.systems.slag.board import Sight
from rules.systems.slag.marks import Gunner, Mark, can_engage, is_engaged, quarry
from rules.systems.slag.options import GIANT, GIANT_RADIUS, MAP_RADIUS
from rules.systems.slag.orders import DRONES, HOVER, INCOMING, JUMP, SILENT, SKIM, Command, Move, read_line
from rules.systems.slag.planned_ship import PlannedShip
from rules.systems.slag.steps import boarding, gunnery, impact
from rules.systems.slag.steps.declaring import spell_drift
from rules.systems.slag.steps.upkeep import drone_spot, without_pods
from rules.tabletop.orders import BEST, NEAREST, Aim, Fire, Keep

_LONGEST = 450


def expect(view: View[Sight], code: str, text: str, standing: bool) -> str:
    (order,) = read_line(text)
    planned_ship = PlannedShip(view, code, [order], standing)
    if planned_ship.now.aboard and not isinstance(order, Command):
        if not isinstance(order, Fire) and hangars.keeps_aboard(order):
            return f"stays aboard {planned_ship.now.aboard}, unless it is told to launch"
        return f"once it is launched from {planned_ship.now.aboard}"
    if isinstance(order, Command):
        told = _of_command(planned_ship, order)
        if order.verb == "lose" and not standing:
            told += "; this round only, unless standing"
        return told
    told = "; ".join(_of_fire(planned_ship, order)) if isinstance(order, Fire) else of_move(planned_ship, order)
    return told if len(told) <= _LONGEST else f"{told[:_LONGEST]}…"


def of_move(planned_ship: PlannedShip, order: Move) -> str:
    ship, sight = planned_ship.ship, planned_ship.sight
    if order == JUMP:
        return f"Thrust 0 and no Evasion; {_of_jump(planned_ship)}"
    if ship.depth == "stuck":
        return f"stays in the clouds: {clouds.why_stuck(ship)}"
    if ship.towed_by and sight.ships[ship.towed_by].side == ship.side:
        return f"goes where {ship.towed_by} tows it"
    if order == SILENT:
        return "Thrust 0 and no fire, for 5 less Sig"
    steps = helm.plot(sight, ship, order)
    end = walk(ship.at, steps)[-1]
    if distance(end) > MAP_RADIUS:
        return "leaves the map, and the battle for good"
    told = f"ends at {label(end)}"
    if len(steps) > ship.move:
        told += f", giving up {len(steps) - ship.move} Evasion"
    if order in (SKIM, HOVER):
        if distance(end, GIANT) > GIANT_RADIUS:
            return f"{told}, short of the gas giant"
        trapped = f", and lacks the {CLIMB} Thrust to climb out again" if ship.figures.thrust < CLIMB else ""
        return f"{told}, in the clouds{trapped}"
    if isinstance(order, Keep) and (mark := helm.steer_by(sight, ship, order.target)):
        gap, is_enemy = distance(end, mark.at), sight.ships[mark.code].side != ship.side
        close = is_enemy and not gap and not order.range and can_engage(ship, mark.thrust)
        return f"if {mark.code} stays put, {told}, {'in Close Combat' if close else f'at range {gap}'}"
    return told


def _of_jump(planned_ship: PlannedShip) -> str:
    ship, now = planned_ship.ship, planned_ship.view.round
    if ship.bar_to_jump:
        return f"the jump fails while {ship.bar_to_jump}"
    has_fuel = bool(ship.loaded("R"))
    round = max(now if ship.charged or has_fuel else now + 1, planned_ship.options.first_jump)
    if round == now:
        return f"leaves at the end of round {round}"
    again = "again then" if has_fuel or round == now + 1 else f"in rounds {round - 1} and {round}"
    return f"leaves at the end of round {round}, if you order it {again}"


def _of_fire(planned_ship: PlannedShip, order: Fire) -> Iterator[str]:
    ship, sight = planned_ship.now, planned_ship.sight
    if order.aims and planned_ship.ship.stance == "silent":
        yield "it holds its fire while it runs silent"
        return
    if not order.aims:
        if ship.point_defence:
            yield f"{counted(ship.point_defence, 'hit')} of point defence"
    elif not ship.can_shoot:
        yield "it has nothing to fire"
    used: list[int] = []
    for shot in gunnery.in_sequence(order) if ship.can_shoot else ():
        guns = gunnery.free_beams(sight, ship, shot, used)
        used += (box.number for box in guns)
        tubes = gunnery.free_tubes(ship, order, shot, planned_ship.view.round)
        if shot.target in (INCOMING, DRONES):
            margins = [found[0][0].margin for box in guns if (found := beams.small_fry(sight, ship, box, shot.target))]
            yield f"{shot.target}: " + (f"best Margin {max(margins):+}" if margins else "nothing to shoot at yet")
        elif shot.target == BEST:
            yield (
                _of_best(planned_ship, shot, order)
                if planned_ship.settled
                else "whatever it can hurt once ships have moved"
            )
        elif mark := quarry(ship, shot.target, planned_ship.marks):
            parts = [
                *firing_solutions.beams_at(sight, ship, guns, mark),
                *firing_solutions.missiles_at(sight, ship, tubes, mark, shot.modes),
            ]
            sent = [f"launches {told}" for told in _launches(planned_ship, shot, order) if planned_ship.settled]
            if tubes and planned_ship.settled and not sent:
                sent = ["launches nothing"]
            yield f"{'' if planned_ship.settled else 'from here, '}at {mark.code}: {'; '.join([*parts, *sent[:1]])}"


def _launches(planned_ship: PlannedShip, shot: Aim, order: Fire) -> Iterator[str]:
    ship, round = planned_ship.now, planned_ship.view.round
    for box in gunnery.free_tubes(ship, order, shot, round):
        have = min(launchers.stock(ship, box, round), shot.count or 99)
        salvo = launchers.one_of(ship, box, shot.modes)
        for mark, count in launchers.allot(planned_ship.sight, ship, salvo, have, shot, planned_ship.marks):
            yield f"{count} {box.code} at {mark.code}"


def _of_best(planned_ship: PlannedShip, shot: Aim, order: Fire) -> str:
    ship, gunner = planned_ship.now, Gunner(planned_ship.sight, planned_ship.now)
    guns = gunnery.free_beams(planned_ship.sight, ship, shot, ())
    picked = ((box, beams.pick_target(ship, gunner, box, BEST, planned_ship.marks)) for box in guns)
    shots = [*(f"{box.code} at {mark.code}" for box, mark in picked if mark), *_launches(planned_ship, shot, order)]
    return (
        f"as things stand, {listed(shots)}" if shots else "nothing of its own would hit, so it only joins friends' fire"
    )


def best_shots(planned_ship: PlannedShip) -> str:
    order = Fire((Aim(BEST),))
    return "; ".join(_of_fire(planned_ship, order))


def _of_command(planned_ship: PlannedShip, order: Command) -> str:
    ship, words = planned_ship.ship, order.words
    match order.verb:
        case "thrust" | "ecm":
            strain = f", costing {ship.strain} Sensors and ECM and all repairs" if ship.strain else ""
            stuck = f", and stays in the clouds: {clouds.why_stuck(ship)}" if ship.depth == "stuck" else ""
            return f"shows Sig {ship.sig()} and Thrust {ship.thrust:g}{strain}{stuck}"
        case "scan":
            return f"it is identified, and acts at its full Initiative of {ship.initiative}"
        case "sprint" | "brake":
            return f"drift {spell_drift(ship.drift)} from next round, and Evasion {ship.evasion} in this one"
        case "aim":
            return f"its picks go there, and every {MARGIN_TO_CALL} points of a beam's Margin call one box outright"
        case "lose":
            return "given up first when the pick is yours"
        case "engage" | "ram" | "board":
            return of_assault(planned_ship, order.verb, _assaulted(planned_ship, words[0]), *map(int, words[1:]))
        case "drone":
            return f"from here, at {label(drone_spot(planned_ship.sight, ship, words))}; range can be measured from it"
        case "drop":
            light = without_pods(ship).figures
            return f"becomes Size {light.size} with Thrust {light.thrust:g}; the pods count as lost"
        case "load":
            return "kinetic missiles ram, which hurts small slow ships most" if words[0] == "kinetic" else ""
        case "launch" if words == ("none",):
            return "its craft stay aboard"
        case "clamp":
            return "at the end of the round, if they share a sector"
    return "at the end of the round"


def _assaulted(planned_ship: PlannedShip, named: str) -> Mark | None:
    ship = planned_ship.ship
    if planned_ship.settled and named in (BEST, NEAREST):
        named = (is_engaged(planned_ship.sight, ship) and ship.engaged) or ""
    return quarry(ship, named, planned_ship.marks)


def of_assault(planned_ship: PlannedShip, verb: str, mark: Mark | None, parties: int | None = None) -> str:
    """`parties` is how many are to board, if not all."""
    ship = planned_ship.ship
    if not mark:
        return "nothing happens without Close Combat"
    if not (planned_ship.settled or can_engage(ship, mark.thrust, verb == "ram")):
        return f"{mark.code} is too fast to close with, unless its Thrust drops"
    closing = "" if planned_ship.settled else f"if it reaches {mark.code}, "
    if verb == "engage":
        return f"{closing}+{arithmetic.CLOSE_COMBAT} to hit it"
    if verb == "ram":
        margin = Gunner(planned_ship.sight, ship.but(at=mark.at, engaged=mark.code)).margin(mark)
        if margin < 0 or not impact.can_catch(ship, mark):
            return f"{closing}it would " + (f"miss by {-margin}" if margin < 0 else "fail, being no faster")
        dealt, taken = impact.ram_strengths(planned_ship.sight, ship, mark)
        strengths = f" at strength {dealt}, and takes {taken}" if mark.ship else ""
        double = "; if it is lost it counts double" if victory.is_suicide(ship, planned_ship.options) else ""
        return f"{closing}it hits{strengths}{double}"
    parties = parties or len(ship.loaded("BP"))
    if not mark.ship:
        return f"{closing}attack {2 * parties + ship.crew.boarding} against whoever is aboard"
    aboard = [each for each in mark.ship.boarders if each.side == ship.side]
    parties += sum(each.parties for each in aboard)
    skill = max([ship.crew.boarding, *(each.skill for each in aboard)])
    attack, defence = boarding.strengths(mark.ship, parties, skill)
    if attack <= defence:
        return f"{closing}attack {attack} against {defence}: they would be beaten back"
    to_go = arithmetic.capture_total(mark.size) - sum(each.progress for each in aboard)
    rounds = max(1, ceil(to_go / (attack - defence)))
    return f"{closing}attack {attack} against {defence}: a prize in {counted(rounds, 'round')}"
