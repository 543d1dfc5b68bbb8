"""Values as a GM types them."""

import re
from typing import Any

from rules.battle.board import Board
from rules.geometry.hexes import Hex, distance, label
from rules.geometry.plane import Point
from rules.refusal import Refusal, quoted

_NUMBER = r"[-+]?[0-9]{1,6}"


def read_whole(typed: str, least: int, most: int) -> int:
    text = typed.strip().replace("−", "-")
    if re.fullmatch(_NUMBER, text) and least <= int(text) <= most:
        return int(text)
    raise Refusal(f"{quoted(typed)} will not do. Give a whole number from {least} to {most}.")


def read_point(typed: str) -> Point:
    number = rf"({_NUMBER}(?:\.[0-9]{{1,6}})?)"
    if found := re.fullmatch(rf"\(?\s*{number}(?:\s*,\s*|\s+){number}\s*\)?", typed.strip().replace("−", "-")):
        return float(found[1]), float(found[2])
    raise Refusal(f"{quoted(typed)} is not a position. Write two numbers, as in “-3, 5”.")


def read_hex(typed: str, radius: int) -> Hex:
    q, r = read_point(typed)
    if not (q.is_integer() and r.is_integer()) or distance(at := (int(q), int(r))) > radius:
        raise Refusal(f"{quoted(typed)} is not a hex within {radius} of (0, 0). Write it as /status does.")
    return at


def require_free(board: Board[Any], at: Hex, mover: str = "") -> Hex:
    """For systems in which a hex holds one ship."""
    if other := next((ship for ship in board.afloat() if ship.at == at and ship.code != mover), None):
        raise Refusal(f"{other.code} is at {label(at)}, and two ships cannot share a hex.")
    return at
