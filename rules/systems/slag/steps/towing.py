"""Clamps."""

from rules.systems.slag.arithmetic import clamps_needed
from rules.systems.slag.board import AnySky
from rules.systems.slag.events import Did
from rules.systems.slag.orders import MOVE, Command
from rules.systems.slag.pieces import Starship
from rules.systems.slag.steps.table import SlagTable, cast_off, change, cut, reveal


def too_big(sky: AnySky, tug: Starship, size: int) -> str | None:
    """Why the tug's clamps cannot hold a ship of this Size, if they cannot."""
    if not size:
        return "a Size 0 ship is too small to clamp"
    free = tug.figures.has["CL"] - sum(clamps_needed(held.figures.size) for held in sky.in_tow(tug.code))
    if clamps_needed(size) > free:
        return f"a Size {size} ship takes {clamps_needed(size)} clamps, and it has {free} free"
    return None


def work_clamps(table: SlagTable, code: str) -> None:
    tug, order = table.board.ships[code], table.order_for(code, Command("clamp"))
    clamps = 0 if order.verb == "release" else tug.figures.has["CL"]
    for held in table.board.in_tow(code) if tug.load else ():
        clamps -= clamps_needed(held.figures.size)
        if clamps < 0:
            cast_off(table, held.code)
            change(table, held.code, drift=tug.drift)
            table.tell(Did(ship=code, deed="release", others=(held.code,)))
    if order.words and table.board.ships[order.words[0]].towed_by != code:
        _clamp(table, table.board.ships[code], table.board.ships[order.words[0]])


def _clamp(table: SlagTable, tug: Starship, ship: Starship) -> None:
    if ship.at != tug.at and not (ship.fate or table.order(tug.code, MOVE)):
        return  # It is still on its way.
    if not ship.is_flying or ship.at != tug.at:
        why: str | None = f"{ship.code} is not in its sector"
    elif ship.depth and not tug.depth:
        why = f"{ship.code} is in the clouds, and it is above them"
    elif ship.side != tug.side and ship.thrust:
        why = f"{ship.code} is an enemy under Thrust"
    elif ship.towed_by or ship.load or tug.towed_by:
        why = "one of the two is already part of a tow"
    else:
        reveal(table, tug.code, ship.code)
        why = too_big(table.board, tug, ship.figures.size)
    if why:
        cut(table, tug.code, f"it cannot clamp: {why}")
        return
    change(table, ship.code, towed_by=tug.code, drift=(0, 0))
    change(table, tug.code, load=max(tug.load, ship.figures.size))
    table.tell(Did(ship=tug.code, deed="clamp", others=(ship.code,)))
