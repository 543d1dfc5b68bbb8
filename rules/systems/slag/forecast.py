"""What a player can expect of an order."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from rules.battle.board import Phase
from rules.battle.parts import Plotted
from rules.battle.view import View
from rules.geometry.hexes import Hex, label
from rules.geometry.legs import walk
from rules.names import counted, listed
from rules.systems.slag import arithmetic, clouds, firing_solutions, helm, launchers, victory
from rules.systems.slag.arithmetic import CLIMB, MARGIN_TO_CALL
from rules.systems.slag.board import Sight
from rules.systems.slag.boxes import Box
from rules.systems.slag.event_text import spell_drift
from rules.systems.slag.marks import Gunner, Mark, can_engage, in_sight, is_engaged, quarry
from rules.systems.slag.orders import DRONES, HOVER, INCOMING, JUMP, SILENT, SKIM, AnyOrder, Command, Move
from rules.systems.slag.pieces import Starship
from rules.systems.slag.planned_ship import PlannedShip, supposing
from rules.systems.slag.steps import beams, boarding, gunnery, hangars, impact
from rules.systems.slag.steps.upkeep import drone_spot, without_pods
from rules.tabletop.forecast import Forecast, if_hidden
from rules.tabletop.orders import BEST, NEAREST, Aim, Fire, Keep, Legs

_LONGEST = 450


class SlagForecast(Forecast[Sight, Starship]):
    def expect(self, view: View[Sight], code: str, order: AnyOrder, standing: bool) -> str:
        plan = PlannedShip(supposing(view, code, [order]), code, standing)
        if plan.now.aboard and not isinstance(order, Command):
            if not isinstance(order, Fire) and hangars.keeps_aboard(order):
                return f"stays aboard {plan.now.aboard}, unless it is told to launch"
            return f"once it is launched from {plan.now.aboard}"
        if isinstance(order, Command):
            told = _of_command(plan, order)
            if order.verb == "lose" and not standing:
                told += "; this round only, unless standing"
            return told
        told = of_fire(plan, order) if isinstance(order, Fire) else of_move(plan, order)
        if not isinstance(order, Fire) and plan.drifts_into_rock:
            told = f"a rock stops its drift; {told}"
        return told if len(told) <= _LONGEST else f"{told[:_LONGEST]}…"

    def course(self, view: View[Sight], code: str) -> Plotted:
        ship = PlannedShip(view, code).ship
        return Plotted(walk(ship.at, helm.plot(view.sight, ship, helm.course(view, code))))

    def leaves_map(self, view: View[Sight], code: str) -> bool:
        """A ship is gone once it crosses the edge, even on a course that would bring it back."""
        ship = view.sight.own(code)
        return not (ship.aboard or ship.towed_by or all(map(view.sight.ground.holds, self.course(view, code).track)))

    def why_no_shot(self, view: View[Sight], code: str, enemy: str) -> str:
        ship = view.sight.own(code)
        if ship.aboard:
            return f"it is aboard {ship.aboard}"
        return if_hidden(view.sight, code, enemy) if ship.can_shoot else "it cannot fire"

    def pace(self, view: View[Sight], code: str) -> float:
        """By its engines, so that it is the same before Thrust is declared as after."""
        ship = view.sight.own(code)
        return 0 if ship.aboard or ship.towed_by else floor(ship.figures.safe_thrust)

    def came_from(self, view: View[Sight], code: str) -> Hex:
        """Its track begins afresh in the round's first step, in which it drifts."""
        ship = view.sight.ships[code]
        return ship.track[0] if ship.track and view.step and view.phase is Phase.MOVE else ship.at

    def passage(self, view: View[Sight], code: str) -> Plotted:
        ship = view.sight.ships[code]
        is_to_come = ship.side == view.viewer and not view.is_spent(code, Phase.MOVE)
        return self.course(view, code) if is_to_come else Plotted((self.came_from(view, code), ship.at))

    def has_shot(self, view: View[Sight], ship: Starship) -> bool:
        plan = PlannedShip(view, ship.code)
        if ship.aboard or not ship.can_shoot or plan.ship.stance == "silent":
            return False
        if plan.ranges_are_known:
            return firing_solutions.would_launch(plan) or any(
                firing_solutions.would_hit(plan, mark) for mark in plan.marks
            )
        return any(firing_solutions.may_come_in_reach(plan, mark) for mark in plan.marks)


def of_move(plan: PlannedShip, order: Move) -> str:
    ship, sight = plan.ship, plan.sight
    if order == JUMP:
        return f"Thrust 0 and no Evasion; {_of_jump(plan)}"
    if ship.depth == "stuck":
        return f"stays in the clouds: {clouds.why_stuck(ship)}"
    if ship.towed_by and sight.ships[ship.towed_by].side == ship.side:
        return f"goes where {ship.towed_by} tows it"
    if order == SILENT:
        return "Thrust 0 and no fire, for 5 less Sig"
    steps = helm.plot(sight, ship, order)
    end = walk(ship.at, steps)[-1]
    if not sight.ground.holds(end):
        return "leaves the map, and the battle for good"
    told = f"ends at {label(end)}"
    if isinstance(order, Legs) and (held_up := helm.by_hand(sight, ship, order.steps)[1]):
        told = f"{held_up}, and {told}"
    if len(steps) > ship.move:
        told += f", giving up {len(steps) - ship.move} Evasion"
    if order in (SKIM, HOVER):
        if not clouds.is_over_giant(end):
            return f"{told}, short of the gas giant"
        trapped = f", and lacks the {CLIMB} Thrust to climb out again" if ship.figures.thrust < CLIMB else ""
        return f"{told}, in the clouds{trapped}"
    if isinstance(order, Keep) and (mark := helm.steer_by(sight, ship, order.target)):
        gap, is_enemy = sight.ground.distance(end, mark.at), sight.ships[mark.code].side != ship.side
        close = is_enemy and not gap and not order.range and can_engage(ship, mark.thrust)
        return f"if {mark.code} stays put, {told}, {'in Close Combat' if close else f'at range {gap}'}"
    return told


def _of_jump(plan: PlannedShip) -> str:
    ship, now = plan.ship, plan.view.round
    if ship.bar_to_jump:
        return f"the jump fails while {ship.bar_to_jump}"
    has_fuel = bool(ship.loaded("R"))
    round = max(now if ship.charged or has_fuel else now + 1, plan.options.first_jump)
    if round == now:
        return f"leaves at the end of round {round}"
    again = "again then" if has_fuel or round == now + 1 else f"in rounds {round - 1} and {round}"
    return f"leaves at the end of round {round}, if you order it {again}"


def of_fire(plan: PlannedShip, order: Fire) -> str:
    ship = plan.now
    if not order.aims:
        return f"{counted(ship.point_defence, 'hit')} of point defence" if ship.point_defence else ""
    if plan.ship.stance == "silent":
        return "it holds its fire while it runs silent"
    if not ship.can_shoot:
        return "it has nothing to fire"
    told, used = [], list[int]()
    for aim in gunnery.in_sequence(order):
        guns = gunnery.free_beams(plan.sight, ship, aim, used)
        used += (box.number for box in guns)
        told.append(_of_aim(plan, aim, order, guns))
    return "; ".join(filter(None, told))


def _of_aim(plan: PlannedShip, aim: Aim, order: Fire, guns: Sequence[Box]) -> str:
    ship, sight = plan.now, plan.sight
    if aim.target in (INCOMING, DRONES):
        margins = [found[0][0].margin for box in guns if (found := beams.small_fry(sight, ship, box, aim.target))]
        return f"{aim.target}: " + (f"best Margin {max(margins):+}" if margins else "nothing to shoot at yet")
    if aim.target == BEST:
        return _of_best(plan, aim, order) if plan.ranges_are_known else "whatever it can hurt once ships have moved"
    if not (mark := quarry(ship, aim.target, in_sight(sight, ship, plan.marks))):
        return f"as things stand, {aim.target} is behind a rock" if quarry(ship, aim.target, plan.marks) else ""
    tubes = gunnery.free_tubes(ship, order, aim, plan.view.round)
    parts = [
        *firing_solutions.beams_at(sight, ship, guns, mark),
        *firing_solutions.missiles_at(sight, ship, tubes, mark, aim.modes),
    ]
    if tubes and plan.ranges_are_known:
        parts.append(f"launches {next(_launches(plan, aim, order), 'nothing')}")
    judged = "after its move, " if plan.view.phase is Phase.MOVE else "" if plan.ranges_are_known else "from here, "
    return f"{judged}at {mark.code}: {'; '.join(parts)}"


def _launches(plan: PlannedShip, aim: Aim, order: Fire) -> Iterator[str]:
    ship, round = plan.now, plan.view.round
    for box in gunnery.free_tubes(ship, order, aim, round):
        have = min(launchers.stock(ship, box, round), aim.count or 99)
        salvo = launchers.one_of(ship, box, aim.modes)
        for mark, count in launchers.allot(plan.sight, ship, salvo, have, aim, plan.marks):
            yield f"{count} {box.code} at {mark.code}"


def _of_best(plan: PlannedShip, aim: Aim, order: Fire) -> str:
    ship, gunner = plan.now, Gunner(plan.sight, plan.now)
    guns = gunnery.free_beams(plan.sight, ship, aim, ())
    picked = ((box, beams.pick_target(ship, gunner, box, BEST, plan.marks)) for box in guns)
    shots = [*(f"{box.code} at {mark.code}" for box, mark in picked if mark), *_launches(plan, aim, order)]
    if not shots:
        return "it cannot hit alone, so it adds its fire to a friend's"
    return f"as things stand, {listed(shots)}"


def _of_command(plan: PlannedShip, order: Command) -> str:
    ship, words = plan.ship, order.words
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
            return of_assault(plan, order.verb, _assaulted(plan, words[0]), *map(int, words[1:]))
        case "drone":
            return f"at {label(drone_spot(plan.sight, ship, words))}; range can be measured from it"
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


def _assaulted(plan: PlannedShip, named: str) -> Mark | None:
    ship = plan.ship
    if plan.ranges_are_known and named in (BEST, NEAREST):
        named = (is_engaged(plan.sight, ship) and ship.engaged) or ""
    return quarry(ship, named, plan.marks)


def of_assault(plan: PlannedShip, verb: str, mark: Mark | None, parties: int | None = None) -> str:
    """`parties` is how many are to board, if not all."""
    ship = plan.ship
    if not mark:
        return "nothing happens without Close Combat"
    if not (plan.ranges_are_known or can_engage(ship, mark.thrust, verb == "ram")):
        return f"{mark.code} is too fast to close with, unless its Thrust drops"
    closing = "" if plan.ranges_are_known else f"if it reaches {mark.code}, "
    if verb == "engage":
        return f"{closing}+{arithmetic.CLOSE_COMBAT} to hit it"
    if verb == "ram":
        margin = Gunner(plan.sight, ship.but(at=mark.at, engaged=mark.code)).margin(mark)
        if margin < 0 or not impact.can_catch(ship, mark):
            return f"{closing}it would " + (f"miss by {-margin}" if margin < 0 else "fail, being no faster")
        dealt, taken = impact.ram_strengths(plan.sight, ship, mark)
        strengths = f" at strength {dealt}, and takes {taken}" if mark.ship else ""
        double = "; if it is lost it counts double" if victory.is_suicide(ship, plan.options) else ""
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
