"""The lines of a block of orders: which ships each is for, and where its orders begin."""

import re
from contextlib import suppress
from dataclasses import dataclass

from rules.battle import selection
from rules.battle.orders import takes
from rules.battle.selection import ALL, CODE, DASH, commanded
from rules.battle.view import AnyView
from rules.names import key
from rules.refusal import Refusal

EXAMPLE = "as in “A1: close B1; fire best”"
MOST_LISTS = 20

_SEPARATOR = re.compile(rf"^\s*(?!-\s*(?:[;,]|$)){DASH}+")
"""A dash between the ships and their orders. A hyphen by itself is the order to hold."""


@dataclass(frozen=True)
class Line:
    number: int
    typed: str
    ships: tuple[str, ...]
    order: str
    is_own: bool
    """Whether it is one ship's own line, and not for a list or for `all`."""
    is_for_all: bool


def read_lines(view: AnyView, block: str) -> tuple[list[Line], list[tuple[str, str]]]:
    """The lines that name ships of the player's, and the others with what is wrong."""
    found, unread, lists = [], [], 0
    for number, typed in enumerate(map(str.strip, block.splitlines()), 1):
        if not (text := typed.lstrip("-*• ")):
            continue
        ships, order = map(str.strip, _split_at_colon(view, text) if ":" in text else _split(view, text))
        is_for_all = key(ships) == ALL
        is_own = not is_for_all and selection.is_one_ship(view, ships)
        try:
            if not ships:
                raise Refusal(f"Start it with the ship, {EXAMPLE}.")
            codes = tuple(commanded(view, ships))
            if not (is_own or is_for_all):
                lists += 1
                if lists > MOST_LISTS:
                    raise Refusal(f"The form takes {MOST_LISTS} lines for lists of ships at a time.")
            found.append(Line(number, typed, codes, order, is_own, is_for_all))
        except Refusal as refusal:
            if order:
                unread.append((typed, f"Line {number}: {refusal}"))
    return found, unread


def _split_at_colon(view: AnyView, text: str) -> tuple[str, str]:
    """A name can hold a colon. A code and then a name are one ship, as the panel lists it."""
    ships, _, order = text.partition(":")
    if ":" in order:
        end = _list_end(view, text)
        if text[end:].lstrip().startswith(":"):
            ships, order = text[:end], text[end:].partition(":")[2]
    labelled = re.fullmatch(rf"(?i)({CODE})\s+(.+)", ships.strip())
    if labelled and key(labelled[2]) in view.codes_by_name and not selection.is_one_ship(view, ships):
        return labelled[1], order
    return ships, order


def _split(view: AnyView, text: str) -> tuple[str, str]:
    """With no colon, a line is for a list only if it cannot be read as an order to its first ship."""
    code = re.match(rf"(?i)({CODE}|{ALL})\b", text)
    end = max(selection.name_end(view, text), code.end() if code else 0)
    first, order = text[:end], text[end:]
    if not first or _begins_with_minus(view, order):
        return first, order
    list_end = _list_end(view, text)
    if end < list_end < len(text) and not takes(view, selection.selected(view, first), order):
        end = list_end
    order = text[end:]
    return text[:end], order if _begins_with_minus(view, order) else _SEPARATOR.sub("", order)


def _list_end(view: AnyView, text: str) -> int:
    return max((each.stop for each in selection.leading(view, text)), default=0)


def _begins_with_minus(view: AnyView, order: str) -> bool:
    """As in “A1 -2”. So does “A1-2” or “A1 - 2” in a game with such orders, where any ship can slow by 0."""
    if re.match(rf"\s+{DASH}\.?[0-9]", order):
        return True
    if re.match(rf"\s*{DASH}\s*\.?[0-9]", order):
        for code in view.own_ships():
            with suppress(Refusal):
                view.check(code, "-0", False)
                return True
    return False
