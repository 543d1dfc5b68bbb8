"""Checks on every order that is neither a move nor fire."""

from collections.abc import Sequence
from math import ceil

from rules.battle.notation import BEST, NEAREST, present
from rules.geometry.legs import read_legs, spell_legs
from rules.names import counted, listed
from rules.refusal import Refusal
from rules.systems.slag import hangars, towing
from rules.systems.slag.checks.fire import armoury
from rules.systems.slag.checks.ships import check_enemy, own_side
from rules.systems.slag.marks import is_engaged
from rules.systems.slag.notation import (
    Command,
)
from rules.systems.slag.outlook import Outlook
from rules.systems.slag.pieces import Vessel
from rules.systems.slag.repairs import repair_rate
from rules.systems.slag.table import craft_aboard
from rules.systems.slag.upkeep import DRONE_REACH


def check_command(outlook: Outlook, order: Command) -> None:
    ship, code, has, words = outlook.ship, outlook.ship.code, outlook.ship.figures.has, order.words
    match order.verb:
        case "thrust" if words[0] != "full" and int(words[0]) > ship.figures.thrust:
            raise Refusal(f"{code}'s engines give Thrust {ship.figures.thrust:g}. Order “thrust full”, or less.")
        case "load" if outlook.view.round > 1:
            raise Refusal("Warheads are chosen in round 1, and stay as they are after that.")
        case "load" if not any(has[kind] for kind in words[1:] or ("M", "LM", "DM")):
            raise Refusal(f"{code} has no such launcher to load. It has {armoury(ship)}.")
        case "sprint":
            _check_sprint(outlook, words)
        case "engage" | "ram" | "board":
            _check_assault(outlook, order)
        case "repair" if not repair_rate(outlook.now):
            raise Refusal(f"{code} has no damage control at work. A friend's DC can help it in the same sector.")
        case "repair" if words[0] in outlook.sight.ships or words[0][1:].isdigit():
            own_side(outlook, words[0])
        case "launch":
            aboard = [code] if ship.aboard else [craft.code for craft in craft_aboard(outlook.sight, code)]
            if words != ("none",) and not (aboard and {*words} <= {*aboard}):
                raise Refusal(f"{code} can launch only the craft that are aboard it: {listed(aboard)}.")
        case "drone":
            _check_drone(outlook, words)
        case "clamp":
            _check_clamp(outlook, words[0])
        case "release" if not ship.load:
            raise Refusal(f"{code} has nothing in tow. “clamp” and a ship's code takes hold of one.")
        case "drop" if ship.dropped or not ship.design.pods:
            raise Refusal(f"{code} has no cargo pods to drop.")
        case "throw":
            _check_throw(outlook, *words)


def _check_sprint(outlook: Outlook, words: Sequence[str]) -> None:
    if not outlook.options.sprinting:
        raise Refusal(f"Sprinting is off in this battle. Move with “{' '.join(words)}” instead.")
    if outlook.ship.depth:
        raise Refusal(f"{outlook.ship.code} cannot sprint while it stays in the clouds. Give it a move first.")
    steps, thrust = read_legs(" ".join(words).lower()) or (), outlook.ship.thrust
    if len(steps) > ceil(thrust):
        raise Refusal(
            f"Each point of a sprint takes 1 Thrust, and {outlook.ship.code} has {thrust:g}. "
            f"The nearest legal order is “{'sprint ' * bool(thrust)}{spell_legs(steps[: ceil(thrust)])}”."
        )


def _check_assault(outlook: Outlook, order: Command) -> None:
    ship, named = outlook.ship, order.words[0]
    check_enemy(outlook, named)
    if order.verb == "board":
        parties = len(ship.loaded("BP"))
        if int(order.words[1] if order.words[1:] else 1) > parties:
            onward = f"“board {named}” sends them all" if parties else "Try “fire best”"
            raise Refusal(f"{ship.code} has {counted(parties, 'boarding party', 'boarding parties')}. {onward}.")
        if isinstance(target := outlook.sight.ships.get(named), Vessel) and target.design.unmanned:
            raise Refusal(f"{named} is unmanned, so it cannot be boarded. Name another ship.")
    if named not in (BEST, NEAREST) and outlook.settled and not is_engaged(outlook.sight, ship, named):
        raise Refusal(f"To {order.verb} {named}, {ship.code} must be in Close Combat. Order it in the next move phase.")


def _check_drone(outlook: Outlook, words: Sequence[str]) -> None:
    if not outlook.ship.loaded("SD"):
        raise Refusal(f"{outlook.ship.code} has no sensor drone left.")
    if (steps := read_legs(" ".join(words).lower())) is None:
        present(outlook.sight, words[0])
    elif len(steps) > DRONE_REACH:
        raise Refusal(f"A drone is placed within {DRONE_REACH} sectors. Try “drone {spell_legs(steps[:DRONE_REACH])}”.")


def _check_clamp(outlook: Outlook, named: str) -> None:
    tug, target = outlook.ship, present(outlook.sight, named)
    if not tug.figures.has["CL"] or named == tug.code:
        raise Refusal(f"{tug.code} has no clamp that can take hold of {named}. Try “close nearest”.")
    held = isinstance(target, Vessel) and target.towed_by == tug.code
    if isinstance(target, Vessel) and not held and (why := towing.too_big(outlook.sight, tug, target.figures.size)):
        raise Refusal(f"{tug.code} cannot clamp {named}: {why}. “close {named}” stays beside it.")


def _check_throw(outlook: Outlook, load: str, goal: str) -> None:
    ship = outlook.ship
    if not hangars.can_throw(ship, outlook.view.round):
        raise Refusal(f"{ship.code} has no mass driver ready. One works every second round.")
    if load != "cargo" and own_side(outlook, load).aboard != ship.code:
        raise Refusal(f"{load} is not aboard {ship.code}. Order it to “dock {ship.code}” first.")
    if load == "cargo" and (own_side(outlook, goal).code == ship.code or not ship.figures.has["C"]):
        raise Refusal(f"{ship.code} needs an intact cargo box, and a friend to throw it to.")
