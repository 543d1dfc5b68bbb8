"""What a GM can change on a Slag! board."""

from collections.abc import Mapping
from typing import Any

from rules.battle.battle_setup import Entry
from rules.battle.board import Fate
from rules.dice.source import Dice
from rules.geometry.hexes import Hex, distance, label
from rules.names import pick
from rules.refusal import Refusal, quoted
from rules.systems.slag import deployment
from rules.systems.slag.board import Sight, Space
from rules.systems.slag.boxes import LAUNCHERS, Box, capacity, read_code
from rules.systems.slag.options import GIANT, GIANT_RADIUS, MAP_RADIUS
from rules.systems.slag.pieces import Starship
from rules.systems.slag.table import craft_aboard, in_tow, load_of
from rules.tabletop.figures import read_hex, read_whole


def figures(sight: Sight, code: str) -> Mapping[str, str]:
    ship = sight.ships[code]
    if not isinstance(ship, Starship):
        return {"position": label(ship.at)}
    return {
        "position": label(ship.at),
        "lost boxes": " ".join(ship.design.boxes[number].code for number in ship.lost) or "none",
        "identified": "yes" if ship.revealed else "no",
        **{f"{kind} left": str(sum(map(ship.left, boxes))) for kind, boxes in _stores(ship).items()},
    }


def edit(space: Space, code: str, figure: str, value: str) -> Space:
    ship = space.ships[code]
    match figure:
        case "position":
            at = read_hex(value, MAP_RADIUS)
            if at != ship.at and (holder := ship.aboard or ship.towed_by):
                raise Refusal(f"{code} goes where {holder} does. Set the position of {holder}.")
            return _moved(space, code, at)
        case "identified":
            ship = ship.but(revealed=pick(value, {"yes": True, "no": False}, "answer"))
        case "lost boxes":
            return _settled(space, _with_lost(ship, value))
        case _:
            ship = _with_stock(ship, pick(figure.removesuffix(" left"), _stores(ship), "store"), value)
    return space.with_ship(ship)


def place(space: Space, entry: Entry, common: Mapping[str, Any], at: str, dice: Dice) -> Space:
    """A newcomer wins this round's ties of Initiative."""
    ship = deployment.commission(entry, common, space.options).but(at=read_hex(at, MAP_RADIUS), latecomer=True)
    craft = deployment.coded(deployment.craft(entry, ship, space.options), int(ship.code[1:]) + 1, space.options, dice)
    new = {each.code: each for each in (ship, *craft)}
    return space.but(ships={**space.ships, **new}, draw=(*space.draw, *new))


def _moved(space: Space, code: str, at: Hex) -> Space:
    ship = space.ships[code]
    depth = ship.depth if distance(at, GIANT) <= GIANT_RADIUS else None
    space = space.with_ship(ship.but(at=at, track=(), depth=depth))
    for held in (*craft_aboard(space, code), *in_tow(space, code)):
        space = _moved(space, held.code, at)
    return space


def _settled(space: Space, ship: Starship) -> Space:
    """With the fate that the ship's boxes give it, and what follows for its craft, its tow and its drones."""
    was = space.ships[ship.code]
    if was.fate not in (None, Fate.DESTROYED):
        return space.with_ship(ship)
    ship = ship.but(fate=None, rammed=False) if ship.figures.has["H"] else ship.but(fate=Fate.DESTROYED)
    if ship.aboard and not ship.fate and not _holds(space.ships[ship.aboard], ship):
        ship = ship.but(aboard=None, bay=None, flown=True)
    for craft in [each for each in space.ships.values() if each.aboard == ship.code]:
        if _holds(ship, craft) != _holds(was, craft):
            is_whole = _holds(ship, craft) and craft.figures.has["H"]
            space = space.with_ship(craft.but(fate=None if is_whole else Fate.DESTROYED))
    if not ship.fate:
        return space.with_ship(ship)
    for held in in_tow(space, ship.code):
        space = space.with_ship(held.but(towed_by=None))
    space = space.with_ship(ship.but(towed_by=None, load=0))
    if tug := ship.towed_by:
        space = space.with_ship(space.ships[tug].but(load=load_of(space, tug)))
    return space.but(drones=tuple(drone for drone in space.drones if drone.ship != ship.code))


def _holds(carrier: Starship, craft: Starship) -> bool:
    return not carrier.fate and craft.bay not in carrier.lost


def _stores(ship: Starship) -> dict[str, list[Box]]:
    held = {kind: [box for box in ship.figures.intact if box.kind == kind] for kind in (*LAUNCHERS, "SD", "BP", "R")}
    return {kind: boxes for kind, boxes in held.items() if boxes}


def _with_stock(ship: Starship, boxes: list[Box], typed: str) -> Starship:
    each = capacity(boxes[0].kind, ship.design.size)
    missing = each * len(boxes) - read_whole(typed, 0, each * len(boxes))
    numbers = [box.number for box in boxes]
    spent = [number for number in numbers for _ in range(each)][:missing]
    return ship.but(spent=(*(number for number in ship.spent if number not in numbers), *spent))


def _with_lost(ship: Starship, typed: str) -> Starship:
    """Where it has several boxes of a code, those that were lost already stay the lost ones."""
    boxes = sorted(ship.design.boxes, key=lambda box: box.number not in ship.lost)
    lost = []
    for word in [] if typed.strip().lower() == "none" else typed.replace(",", " ").split() or [typed]:
        if not (box := next((box for box in boxes if box.code == read_code(word)), None)):
            raise Refusal(
                f"{ship.code} has no further box {quoted(word)}. List every lost one, as in “H AM”, or “none”."
            )
        boxes.remove(box)
        lost.append(box.number)
    dropped = ship.dropped and {*ship.design.pod_boxes} <= {*lost}
    return ship.but(lost=tuple(sorted(lost)), dropped=dropped)
