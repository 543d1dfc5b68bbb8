"""Checks on every order that is neither a move nor fire."""

from collections.abc import Sequence
from math import ceil

from rules.geometry.legs import read_legs, spell_legs
from rules.names import counted, listed
from rules.refusal import Refusal
from rules.systems.slag import hangars, towing
from rules.systems.slag.checks.fire import armoury
from rules.systems.slag.checks.ships import check_enemy, own_side
from rules.systems.slag.marks import is_engaged
from rules.systems.slag.orders import (
    Command,
)
from rules.systems.slag.pieces import Starship
from rules.systems.slag.planned_ship import PlannedShip
from rules.systems.slag.repairs import repair_rate
from rules.systems.slag.steps.upkeep import DRONE_REACH
from rules.systems.slag.table import craft_aboard
from rules.tabletop.orders import BEST, NEAREST, present


def check_command(planned_ship: PlannedShip, order: Command) -> None:
    ship, code, has, words = planned_ship.ship, planned_ship.ship.code, planned_ship.ship.figures.has, order.words
    match order.verb:
        case "thrust" if words[0] != "full" and int(words[0]) > ship.figures.thrust:
            raise Refusal(f"{code}'s engines give Thrust {ship.figures.thrust:g}. Order “thrust full”, or less.")
        case "load" if planned_ship.view.round > 1:
            raise Refusal("Warheads are chosen in round 1, and stay as they are after that.")
        case "load" if not any(has[kind] for kind in words[1:] or ("M", "LM", "DM")):
            raise Refusal(f"{code} has no such launcher to load. It has {armoury(ship)}.")
        case "sprint":
            _check_sprint(planned_ship, words)
        case "engage" | "ram" | "board":
            _check_assault(planned_ship, order)
        case "repair" if not repair_rate(planned_ship.now):
            raise Refusal(f"{code} has no damage control at work. A friend's DC can help it in the same sector.")
        case "repair" if words[0] in planned_ship.sight.ships or words[0][1:].isdigit():
            own_side(planned_ship, words[0])
        case "launch":
            aboard = [code] if ship.aboard else [craft.code for craft in craft_aboard(planned_ship.sight, code)]
            if words != ("none",) and not (aboard and {*words} <= {*aboard}):
                raise Refusal(f"{code} can launch only the craft that are aboard it: {listed(aboard)}.")
        case "drone":
            _check_drone(planned_ship, words)
        case "clamp":
            _check_clamp(planned_ship, words[0])
        case "release" if not ship.load:
            raise Refusal(f"{code} has nothing in tow. “clamp” and a ship's code takes hold of one.")
        case "drop" if ship.dropped or not ship.design.pods:
            raise Refusal(f"{code} has no cargo pods to drop.")
        case "throw":
            _check_throw(planned_ship, *words)


def _check_sprint(planned_ship: PlannedShip, words: Sequence[str]) -> None:
    if not planned_ship.options.sprinting:
        raise Refusal(f"Sprinting is off in this battle. Move with “{' '.join(words)}” instead.")
    if planned_ship.ship.depth:
        raise Refusal(f"{planned_ship.ship.code} cannot sprint while it stays in the clouds. Give it a move first.")
    steps, thrust = read_legs(words), planned_ship.ship.thrust
    if len(steps) > ceil(thrust):
        legal = spell_legs(steps[: ceil(thrust)])
        if thrust:
            legal = f"sprint {legal}"
        raise Refusal(
            f"Each point of a sprint takes 1 Thrust, and {planned_ship.ship.code} has {thrust:g}. "
            f"The nearest legal order is “{legal}”."
        )


def _check_assault(planned_ship: PlannedShip, order: Command) -> None:
    ship, named = planned_ship.ship, order.words[0]
    check_enemy(planned_ship, named)
    if order.verb == "board":
        parties = len(ship.loaded("BP"))
        if int(order.words[1] if order.words[1:] else 1) > parties:
            onward = f"“board {named}” sends them all" if parties else "Try “fire best”"
            raise Refusal(f"{ship.code} has {counted(parties, 'boarding party', 'boarding parties')}. {onward}.")
        target = planned_ship.sight.ships.get(named)
        if isinstance(target, Starship) and target.design.unmanned:
            raise Refusal(f"{named} is unmanned, so it cannot be boarded. Name another ship.")
    if named not in (BEST, NEAREST) and planned_ship.settled and not is_engaged(planned_ship.sight, ship, named):
        raise Refusal(f"To {order.verb} {named}, {ship.code} must be in Close Combat. Order it in the next move phase.")


def _check_drone(planned_ship: PlannedShip, words: Sequence[str]) -> None:
    if not planned_ship.ship.loaded("SD"):
        raise Refusal(f"{planned_ship.ship.code} has no sensor drone left.")
    steps = read_legs(words)
    if not steps:
        present(planned_ship.sight, words[0])
    elif len(steps) > DRONE_REACH:
        raise Refusal(f"A drone is placed within {DRONE_REACH} sectors. Try “drone {spell_legs(steps[:DRONE_REACH])}”.")


def _check_clamp(planned_ship: PlannedShip, named: str) -> None:
    tug, target = planned_ship.ship, present(planned_ship.sight, named)
    if not tug.figures.has["CL"] or named == tug.code:
        raise Refusal(f"{tug.code} has no clamp that can take hold of {named}. Try “close nearest”.")
    held = isinstance(target, Starship) and target.towed_by == tug.code
    if (
        isinstance(target, Starship)
        and not held
        and (why := towing.too_big(planned_ship.sight, tug, target.figures.size))
    ):
        raise Refusal(f"{tug.code} cannot clamp {named}: {why}. “close {named}” stays beside it.")


def _check_throw(planned_ship: PlannedShip, load: str, goal: str) -> None:
    ship = planned_ship.ship
    if not hangars.can_throw(ship, planned_ship.view.round):
        raise Refusal(f"{ship.code} has no mass driver ready. One works every second round.")
    if load != "cargo" and own_side(planned_ship, load).aboard != ship.code:
        raise Refusal(f"{load} is not aboard {ship.code}. Order it to “dock {ship.code}” first.")
    if load == "cargo" and (own_side(planned_ship, goal).code == ship.code or not ship.figures.has["C"]):
        raise Refusal(f"{ship.code} needs an intact cargo box, and a friend to throw it to.")
