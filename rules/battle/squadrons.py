"""Named groups of a side's ships. Only that side knows of them.

A move that is given to a whole squadron is marked `together`, which `tabletop/stations.py` carries out.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from rules.battle.battle_setup import BattleSetup
from rules.battle.board import Side
from rules.names import clean_name, key
from rules.refusal import Refusal, quoted

if TYPE_CHECKING:
    from rules.battle.parts import Language

LONGEST_SQUADRON_NAME = 30
NO_SQUADRON = "none"

Squadrons = Mapping[Side, Mapping[int, str]]
"""By side, and then by a ship's place among the entries. So a prize leaves its squadron, and a latecomer finds its."""

_ORDER_WORDS = (
    "all|and|to|none|best|nearest|cancel|unset|squadron|deploy|together|move|fire|hold|close|keep|follow|go|evade|flee"
)
_CODE = re.compile(r"[a-d][0-9]{1,3}[a-z]?\b")


def squadron_name(typed: str, language: Language | None = None) -> str:
    """The name tidied, or a refusal if it could be read as anything else."""
    name = clean_name(typed)
    plain = key(name)
    if len(name) > LONGEST_SQUADRON_NAME:
        raise Refusal(f"That name has {len(name)} characters. Shorten it to {LONGEST_SQUADRON_NAME}.")
    if mark := re.search(r"[,;:&]|^[-*•.]", plain):
        raise Refusal(f"A squadron's name cannot have {quoted(mark[0])} there, since orders use it. Leave it out.")
    if _CODE.match(plain):
        raise Refusal(f"{quoted(name)} looks like a ship's code. Choose another name, such as Wolf.")
    if re.fullmatch(f"{_ORDER_WORDS}|[0-9]+", plain) or (language and _is_an_order(language, plain)):
        raise Refusal(f"{quoted(name)} means something in orders. Choose another name, such as Wolf.")
    return name


def brought(battle_setup: BattleSetup) -> Squadrons:
    found: dict[Side, dict[int, str]] = {}
    for index, entry in enumerate(battle_setup.entries):
        if entry.squadron:
            found[entry.side] = dict(regrouped(found.get(entry.side, {}), entry.squadron, [index]))
    return found


def regrouped(names: Mapping[int, str], name: str, joining: Collection[int]) -> Mapping[int, str]:
    """With these ships in that squadron, or in none. Two spellings of a name are one squadron."""
    spelling = next((each for each in names.values() if key(each) == key(name)), name)
    return {entry: each for entry, each in {**names, **dict.fromkeys(joining, spelling)}.items() if each}


def _is_an_order(language: Language, name: str) -> bool:
    try:
        return bool(language.read(name, None))
    except Refusal:
        return False
