"""Checks on every order that is neither a move nor fire."""

from collections.abc import Sequence
from math import ceil

from rules.geometry.legs import read_legs, spell_legs
from rules.names import counted, listed
from rules.refusal import Refusal
from rules.systems.slag.checks.fire import armoury
from rules.systems.slag.marks import is_engaged
from rules.systems.slag.orders import Command
from rules.systems.slag.pieces import Starship
from rules.systems.slag.planned_ship import PlannedShip
from rules.systems.slag.steps import hangars, towing
from rules.systems.slag.steps.repairs import repair_rate
from rules.systems.slag.steps.upkeep import DRONE_REACH
from rules.tabletop.orders import BEST, NEAREST, present


def check_command(plan: PlannedShip, order: Command) -> None:
    ship, code, has, words = plan.ship, plan.ship.code, plan.ship.figures.has, order.words
    match order.verb:
        case "thrust" if words[0] != "full" and int(words[0]) > ship.figures.thrust:
            raise Refusal(f"{code}'s engines give Thrust {ship.figures.thrust:g}. Order “thrust full”, or less.")
        case "load" if plan.view.round > 1:
            raise Refusal("Warheads are chosen in round 1, and stay as they are after that.")
        case "load" if not any(has[kind] for kind in words[1:] or ("M", "LM", "DM")):
            raise Refusal(f"{code} has no such launcher to load. It has {armoury(ship)}.")
        case "sprint":
            _check_sprint(plan, words)
        case "engage" | "ram" | "board":
            _check_assault(plan, order)
        case "repair" if not repair_rate(plan.now):
            raise Refusal(f"{code} has no damage control at work. A friend's DC can help it in the same sector.")
        case "repair" if words[0] in plan.sight.ships or words[0][1:].isdigit():
            plan.friend(words[0])
        case "launch":
            aboard = [code] if ship.aboard else [craft.code for craft in plan.sight.craft_aboard(code)]
            if words != ("none",) and not (aboard and {*words} <= {*aboard}):
                raise Refusal(f"{code} can launch only the craft that are aboard it: {listed(aboard)}.")
        case "drone":
            _check_drone(plan, words)
        case "clamp":
            _check_clamp(plan, words[0])
        case "release" if not ship.load:
            raise Refusal(f"{code} has nothing in tow. “clamp” and a ship's code takes hold of one.")
        case "drop" if ship.dropped or not ship.design.pods:
            raise Refusal(f"{code} has no cargo pods to drop.")
        case "throw":
            _check_throw(plan, *words)


def _check_sprint(plan: PlannedShip, words: Sequence[str]) -> None:
    if not plan.options.sprinting:
        raise Refusal(f"Sprinting is off in this battle. Move with “{' '.join(words)}” instead.")
    if plan.ship.depth:
        raise Refusal(f"{plan.ship.code} cannot sprint while it stays in the clouds. Give it a move first.")
    steps, thrust = read_legs(words), plan.ship.thrust
    if len(steps) > ceil(thrust):
        legal = spell_legs(steps[: ceil(thrust)])
        if thrust:
            legal = f"sprint {legal}"
        raise Refusal(
            f"Each point of a sprint takes 1 Thrust, and {plan.ship.code} has {thrust:g}. "
            f"The nearest legal order is “{legal}”."
        )


def _check_assault(plan: PlannedShip, order: Command) -> None:
    ship, named = plan.ship, order.words[0]
    plan.check_enemy(named)
    if order.verb == "board":
        parties = len(ship.loaded("BP"))
        if int(order.words[1] if order.words[1:] else 1) > parties:
            onward = f"“board {named}” sends them all" if parties else "Try “fire best”"
            raise Refusal(f"{ship.code} has {counted(parties, 'boarding party', 'boarding parties')}. {onward}.")
        target = plan.sight.ships.get(named)
        if isinstance(target, Starship) and target.design.unmanned:
            raise Refusal(f"{named} is unmanned, so it cannot be boarded. Name another ship.")
    if named not in (BEST, NEAREST) and plan.ranges_are_known and not is_engaged(plan.sight, ship, named):
        raise Refusal(f"To {order.verb} {named}, {ship.code} must be in Close Combat. Order it in the next move phase.")


def _check_drone(plan: PlannedShip, words: Sequence[str]) -> None:
    if not plan.ship.loaded("SD"):
        raise Refusal(f"{plan.ship.code} has no sensor drone left.")
    steps = read_legs(words)
    if not steps:
        present(plan.sight, words[0])
    elif len(steps) > DRONE_REACH:
        raise Refusal(f"A drone is placed within {DRONE_REACH} sectors. Try “drone {spell_legs(steps[:DRONE_REACH])}”.")


def _check_clamp(plan: PlannedShip, named: str) -> None:
    tug, target = plan.ship, present(plan.sight, named)
    if not tug.figures.has["CL"] or named == tug.code:
        raise Refusal(f"{tug.code} has no clamp that can take hold of {named}. Try “close nearest”.")
    if not isinstance(target, Starship) or target.towed_by == tug.code:
        return
    if why := towing.too_big(plan.sight, tug, target.figures.size):
        raise Refusal(f"{tug.code} cannot clamp {named}: {why}. “close {named}” stays beside it.")


def _check_throw(plan: PlannedShip, load: str, goal: str) -> None:
    ship = plan.ship
    if not hangars.can_throw(ship, plan.view.round):
        raise Refusal(f"{ship.code} has no mass driver ready. One works every second round.")
    if load != "cargo" and plan.friend(load).aboard != ship.code:
        raise Refusal(f"{load} is not aboard {ship.code}. Order it to “dock {ship.code}” first.")
    if load == "cargo" and (plan.friend(goal).code == ship.code or not ship.figures.has["C"]):
        raise Refusal(f"{ship.code} needs an intact cargo box, and a friend to throw it to.")
