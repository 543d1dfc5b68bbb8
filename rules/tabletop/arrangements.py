"""`squadron Wolf` and `deploy wedge`. They are typed like orders, but take effect at once, before any beside them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.battle import arranging
from rules.battle.engine import Progress
from rules.battle.orders import check_length
from rules.battle.selection import commanded
from rules.battle.squadrons import NO_SQUADRON
from rules.battle.state import Battle
from rules.battle.view import AnyView
from rules.names import key, listed
from rules.refusal import Refusal
from rules.tabletop.deploying import RESET, Placement

SQUADRON, DEPLOY = "squadron", "deploy"
MOST_AT_ONCE = 60

_ORDER = re.compile(rf"(?is)\s*({SQUADRON}|{DEPLOY})\b:?(.*)")
_WITHOUT_COLON = re.compile(rf"(?i)([^:]+?)\s({DEPLOY}\b[^:]*)")


@dataclass(frozen=True)
class Arrangement:
    ships: str
    verb: str
    words: str


@dataclass(frozen=True)
class Arranged:
    """What is to be logged, what to tell the player, and how things then stand."""

    made: Sequence[Progress]
    told: Sequence[str]
    view: AnyView
    battle: Battle[Any]


def split_line(ships: str, line: str) -> tuple[list[Arrangement], str]:
    """The arrangements in a line of orders, and the rest of it."""
    parts = {part: _ORDER.fullmatch(part) for part in line.split(";")}
    found = [Arrangement(ships, each[1].lower(), each[2].strip()) for each in parts.values() if each]
    return found, ";".join(part for part, each in parts.items() if part.strip() and not each) if found else line


def split_block(block: str) -> tuple[list[Arrangement], str]:
    """The same for a block, whose lines keep their numbers."""
    found, lines = list[Arrangement](), []
    for typed in block.splitlines():
        loose = _WITHOUT_COLON.fullmatch(typed)
        ships, order = loose.groups() if loose else typed.partition(":")[::2]
        arrangements, rest = split_line(ships.strip().lstrip("-*• "), order)
        found += arrangements
        lines.append(typed if not arrangements else f"{ships}:{rest}" if rest else "")
    return found, "\n".join(lines)


def arrange(view: AnyView, battle: Battle[Any], arrangements: Sequence[Arrangement]) -> Arranged:
    if len(arrangements) > MOST_AT_ONCE:
        raise Refusal(f"Give at most {MOST_AT_ONCE} orders to deploy or to form squadrons at a time.")
    made, told = [], []
    for each in arrangements:
        check_length(each.words)
        carry_out = _group if each.verb == SQUADRON else _deploy
        progress, words = carry_out(view, battle, commanded(view, each.ships), each.words)
        battle, view = progress.battle, view.with_orders_of(progress.battle)
        made.append(progress)
        told.append(words)
    return Arranged(made, told, view, battle)


def _group(view: AnyView, battle: Battle[Any], codes: Sequence[str], typed: str) -> tuple[Progress, str]:
    if not (name := typed.strip('"“” ')):
        raise Refusal(f"Give the squadron a name, as in “{SQUADRON} Wolf”, or break it up with “{SQUADRON} none”.")
    if key(name) == NO_SQUADRON:
        made = arranging.group(view, battle, "", codes)
        return made, f"{_are([code for code in codes if code in view.to_group])} in no squadron now."
    made = arranging.group(view, battle, name, codes)
    after = view.with_orders_of(made.battle)
    name = after.squadron_called(name)
    return made, f"{name} is now {listed(after.squadrons[name])}."


def _deploy(view: AnyView, battle: Battle[Any], codes: Sequence[str], words: str) -> tuple[Progress, str]:
    placement = Placement.of(view, codes)
    made = arranging.place(view, battle, placement.positions(words))
    if key(words) == RESET:
        return made, f"{_are(placement.codes)} back in the default formation."
    sight = view.with_orders_of(made.battle).sight
    if len(placement.codes) == 1:
        (code,) = placement.codes
        return made, f"{code} will start at {view.system.display.summary(sight, code).place}."
    return made, f"{_are(placement.codes)} placed. The enemy sees it once everyone is ready."


def _are(codes: Sequence[str]) -> str:
    return f"{listed(codes)} {'is' if len(codes) == 1 else 'are'}"
