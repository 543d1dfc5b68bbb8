"""What a GM can change on a Slag! board."""

from collections.abc import Mapping
from typing import Any

from rules.battle.board import Fate
from rules.battle.figures import read_hex, read_whole
from rules.battle.muster import Entry
from rules.dice.source import Dice
from rules.geometry.hexes import label
from rules.names import pick
from rules.refusal import Refusal, quoted
from rules.systems.slag import deployment
from rules.systems.slag.board import Sight, Space
from rules.systems.slag.boxes import LAUNCHERS, Box, capacity, read_code
from rules.systems.slag.options import MAP_RADIUS
from rules.systems.slag.pieces import Vessel


def figures(sight: Sight, code: str) -> Mapping[str, str]:
    ship = sight.ships[code]
    if not isinstance(ship, Vessel):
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
            moving = [each for each in space.ships.values() if code in (each.code, each.aboard, each.towed_by)]
            return space.but(ships={**space.ships, **{each.code: each.but(at=at, track=()) for each in moving}})
        case "identified":
            ship = ship.but(revealed=pick(value, {"yes": True, "no": False}, "answer"))
        case "lost boxes":
            ship = _with_lost(ship, value)
        case _:
            ship = _with_stock(ship, pick(figure.removesuffix(" left"), _stores(ship), "store"), value)
    if ship.fate in (None, Fate.DESTROYED) and figure == "lost boxes":
        ship = ship.but(fate=None if ship.figures.has["H"] else Fate.DESTROYED)
    return space.with_ship(ship)


def place(space: Space, entry: Entry, common: Mapping[str, Any], at: str, dice: Dice) -> Space:
    """A newcomer wins this round's ties of Initiative."""
    ship = deployment.commission(entry, common, space.options).but(at=read_hex(at, MAP_RADIUS))
    craft = deployment.craft(entry, ship, space.options, int(ship.code[1:]) + 1)
    new = {each.code: each for each in (ship, *craft)}
    return space.but(ships={**space.ships, **new}, draw=(*space.draw, *new))


def _stores(ship: Vessel) -> dict[str, list[Box]]:
    held = {kind: [box for box in ship.figures.intact if box.kind == kind] for kind in (*LAUNCHERS, "SD", "BP", "R")}
    return {kind: boxes for kind, boxes in held.items() if boxes}


def _with_stock(ship: Vessel, boxes: list[Box], typed: str) -> Vessel:
    each = capacity(boxes[0].kind, ship.design.size)
    missing = each * len(boxes) - read_whole(typed, 0, each * len(boxes))
    numbers = [box.number for box in boxes]
    spent = [number for number in numbers for _ in range(each)][:missing]
    return ship.but(spent=(*(number for number in ship.spent if number not in numbers), *spent))


def _with_lost(ship: Vessel, typed: str) -> Vessel:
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
