"""Reads a design file."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field

from rules.battle.shipyard import BadDesign, Fields, Parts
from rules.fields import Name
from rules.frozen import Frozen
from rules.names import key, listed
from rules.refusal import Refusal, quoted
from rules.systems.loe.design import Mount, ShipClass
from rules.systems.loe.part_files import TechLevel, fit_finder, hull_named
from rules.systems.loe.parts import SLOTS, Fit, Hull, Slot, words_of
from rules.systems.loe.survey import MOST_KINDS_OF_FIT, survey

# As the source writes them, “2x +1 medium muzzleloader cannon banks” is two fits that cost one slot each.
_COUNTED = re.compile(r"(?:([0-9]{1,3}) ?(?:(?:×|x(?![a-z])) ?| ))?(?:\+([0-9]{1,2}) ?)?(.*?)(?: [x×] ?([0-9]{1,3}))?")


def _as_list(value: object) -> object:
    return [each for each in value.split(",") if each.strip()] if isinstance(value, str) else value


_Lines = Annotated[
    list[Annotated[str, Field(max_length=80)]], Field(max_length=2 * MOST_KINDS_OF_FIT), BeforeValidator(_as_list)
]


def _slot_field(*names: str) -> Any:
    spellings = (f"{name}{ending}" for name in names for ending in ("", "s", "_slots"))
    return Field([], validation_alias=AliasChoices(*spellings))


class _Written(Frozen):
    name: Name
    hull: Name
    tl: TechLevel | None = None
    gains: _Lines = ["all"]
    weapon: _Lines = _slot_field("weapon")
    engine: _Lines = _slot_field("engine")
    armour: _Lines = _slot_field("armour", "armor")
    option: _Lines = _slot_field("option")
    cargo: _Lines = _slot_field("cargo")


def read_design(fields: Fields, parts: Parts) -> ShipClass:
    written = _Written.model_validate(fields)
    try:
        hull = hull_named(written.hull, parts)
    except Refusal as refusal:
        raise BadDesign([f"hull: {refusal}"]) from None
    tl, problems = written.tl or hull.tl, list[str]()
    gains = _read_gains(written.gains, hull, tl, problems)
    named = fit_finder(parts)
    mounts = [mount for slot in SLOTS for mount in _read_mounts(getattr(written, slot), slot, named, problems)]
    design = ShipClass(name=written.name, hull=hull, tl=tl, gains=gains, mounts=mounts)
    if problems := [*problems, *survey(design)]:
        raise BadDesign(problems)
    return design


def _read_gains(lines: Sequence[str], hull: Hull, tl: int, problems: list[str]) -> list[str]:
    def spelled(text: str) -> frozenset[str]:
        return frozenset(words_of(re.sub(r"tl ?(?=[0-9])", "", key(text)))) - {"slot", "at"}

    gains = hull.all_gains()
    if list(map(key, lines)) == ["all"]:
        return hull.gains_by(tl)
    known = {spelled(name): gain for gain in gains for name in (str(gain), hull.research_name(gain))}
    taken = set()
    for line in lines if list(map(key, lines)) != ["none"] else ():
        gain = known.get(spelled(line))
        if gain is None:
            problems.append(f"gains: the {hull.name} has no gain {quoted(line)}. It has {listed(map(str, gains))}.")
        taken.add(gain)
    return [str(gain) for gain in gains if gain in taken]


def _read_mounts(lines: Sequence[str], slot: Slot, named: Callable[[str], Fit], problems: list[str]) -> list[Mount]:
    counts: Counter[Fit] = Counter()
    for line in lines:
        try:
            fit, count = read_counted(line, named)
            counts[fit] += count
        except Refusal as refusal:
            problems.append(f"{slot}: {refusal}")
    return [Mount(fit=fit, slot=slot, count=count) for fit, count in counts.items() if count]


def read_counted(line: str, named: Callable[[str], Fit]) -> tuple[Fit, int]:
    found = _COUNTED.fullmatch(key(line))
    assert found, "every part of the pattern is optional"
    before, cost, name, after = found.groups()
    if before and after:
        raise Refusal(f"{quoted(line)} has two counts. Keep one.")
    try:
        fit = named(name)
    except Refusal as refusal:
        try:
            # The number may belong to the name, as in “16 inch guns”.
            return named(line), 1
        except Refusal:
            raise refusal from None
    if cost and int(cost) != fit.slots:
        raise Refusal(f"“+{cost}” is a cost in slots, and {fit.name} takes {fit.slots}. For a count, leave out the +.")
    return fit, int(before or after or 1)
