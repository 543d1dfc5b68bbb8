"""Which target each weapon, number and mode of a fire order goes with.

They may follow their target (`B1 with 2 lasers`) or lead up to it (`2 lasers at B1`). So the terms between two
targets are cut in two, and the first part stays with the first.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from rules.refusal import Refusal
from rules.tabletop.orders import BEST, EVERYTHING, HOLD, Aim

_BREAKS = ("comma", "and")
_AMOUNTS = {"weapon", "count"}


class Term(NamedTuple):
    """A part of an order, named as the grammar names it."""

    kind: str
    value: Any = None


@dataclass
class _Target:
    """One with no name stands ready for weapons that are given no target."""

    name: str | None = None
    has_at: bool = False
    before: list[Term] = field(default_factory=list)
    after: list[Term] = field(default_factory=list)


@dataclass
class _Batch:
    """A weapon, its number and its modes, any of which may be missing."""

    start: int
    amounts: dict[str, Any] = field(default_factory=dict)
    modes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Leaning:
    """How a system reads a weapon that could go with either of two targets."""

    to_the_first: bool = False
    """Whether `fire B1 lasers at B2` gives the lasers to B1."""
    to_the_best: bool = False
    """Whether `fire lasers, B1` gives the lasers to the best target, and B1 the rest."""


def read_aims(terms: Sequence[Term], aim: type[Aim], leaning: Leaning) -> list[Aim]:
    targets = _targets(terms)
    for this, following, third in zip(targets, targets[1:], [*targets[2:], _Target()], strict=False):
        cut = _cut(this, following, third, aim.count_first, leaning)
        this.after, following.before = this.after[:cut], this.after[cut:]
    used = (each for each in targets if each.name or _kinds(each.before + each.after) & {*_AMOUNTS, "mode", "rest"})
    return [each for target in used for each in _aims_at(target, aim)] or [aim(BEST)]


def _targets(terms: Sequence[Term]) -> list[_Target]:
    targets, has_at = [_Target()], False
    for term, following in pairwise([*terms, Term("end")]):
        # In “all torpedoes”, the first word adds nothing, and nor does a comma after “at” or “rest”.
        is_idle = following.kind == "weapon" and (term.kind == "rest" or term.value == EVERYTHING)
        ends_the_rest = _kinds(targets[-1].after[-1:]) == {"rest"} and following.kind not in _AMOUNTS
        is_stray = term.kind in _BREAKS and (has_at or ends_the_rest)
        if term == ("target", HOLD):
            targets += [_Target(), _Target(HOLD)]
        elif term.kind == "target":
            targets.append(_Target(term.value, has_at))
        elif not (term.kind == "at" or is_idle or is_stray):
            targets[-1].after.append(term)
        has_at = term.kind == "at" or (has_at and term.kind in (*_BREAKS, "with"))
    return [*targets, _Target()]


def _cut(this: _Target, following: _Target, third: _Target, count_first: bool, leaning: Leaning) -> int:
    """How many of the terms between two targets stay with the first."""
    terms, kinds = this.after, [term.kind for term in this.after]
    everything, batches = len(terms), _batches(terms, count_first)
    last_break = _last(kinds, _BREAKS)
    if following.name == HOLD:
        return everything
    # B1 lasers, rest at B2
    if (rest := _last(kinds, ["rest"])) > last_break:
        has_some = _kinds(this.before + terms[:rest]) & _AMOUNTS
        return rest if following.name or has_some else everything
    # lasers at B1
    if not this.name:
        is_for_best = leaning.to_the_best and _stands_alone(terms, following, third)
        return everything if is_for_best or not following.name else 0
    # lasers at B1, missiles at B2
    led_by = _kinds(this.before) & _AMOUNTS
    if again := next((batch for batch in batches if led_by & batch.amounts.keys()), None):
        return again.start
    # B1 lasers B2
    if not (following.has_at or (following.name and led_by and last_break >= 0)):
        return everything
    # B1 3 4 at B2
    if [list(batch.amounts) for batch in batches] == [["count"], ["count"]]:
        return batches[1].start
    # B1 lasers, missiles at B2
    if last_break >= 0:
        return _last(kinds, ["comma"]) if "comma" in kinds and last_break < everything - 1 else last_break
    # B1 lasers at B2
    if not (batches and batches[-1].amounts):
        return everything
    has_its_own = _own_amounts(following, is_claimed=third.has_at) & batches[-1].amounts.keys()
    return everything if (leaning.to_the_first or has_its_own) and not led_by else batches[-1].start


def _stands_alone(lead: Sequence[Term], first: _Target, second: _Target) -> bool:
    """Whether what comes before the first target is apart from it: `lasers, B1` or `lasers B1 missiles`."""
    amounts = _kinds(lead) & _AMOUNTS
    if first.has_at or not amounts:
        return False
    return lead[-1].kind in _BREAKS or bool(amounts & _own_amounts(first, is_claimed=bool(second.name)))


def _own_amounts(target: _Target, is_claimed: bool) -> set[str]:
    """Those that follow it directly, unless they run on into a target that claims them."""
    own = list(takewhile(lambda term: term.kind not in _BREAKS, target.after))
    return set() if is_claimed and own == target.after else _kinds(own) & _AMOUNTS


def _batches(terms: Sequence[Term], count_first: bool) -> list[_Batch]:
    batches: list[_Batch] = []
    is_open = False
    for place, (kind, value) in enumerate(terms):
        if kind == "mode":
            batches = batches or [_Batch(place)]
            batches[-1].modes.append(value)
        elif kind in _AMOUNTS:
            if not is_open or kind in batches[-1].amounts or (count_first and kind == "count"):
                batches.append(_Batch(place))
            batches[-1].amounts[kind] = value
            is_open = True
        elif kind in _BREAKS:
            is_open = False
    return batches


def _aims_at(target: _Target, aim: type[Aim]) -> Iterator[Aim]:
    """A mode that follows no weapon is for all of them, and a number by itself joins the weapon beside it."""
    name = target.name or BEST
    for_all: list[str] = []
    batches: list[_Batch] = []
    for batch in _batches(target.before, aim.count_first) + _batches(target.after, aim.count_first):
        if not batch.amounts:
            for_all += batch.modes
        elif batches and not batches[-1].amounts.keys() & batch.amounts.keys():
            batches[-1].amounts |= batch.amounts
            batches[-1].modes += batch.modes
        else:
            batches.append(batch)
    for batch in batches or [_Batch(0)]:
        weapon, count = batch.amounts.get("weapon"), batch.amounts.get("count")
        if len(batches) > 1 and not weapon:
            raise Refusal(f"“{count}” is one number too many for {name}. Give it a target of its own, or leave it out.")
        yield aim(name, weapon, count, tuple(dict.fromkeys([*for_all, *batch.modes])))


def _kinds(terms: Iterable[Term]) -> set[str]:
    return {term.kind for term in terms}


def _last(kinds: Sequence[str], wanted: Sequence[str]) -> int:
    return max((place for place, kind in enumerate(kinds) if kind in wanted), default=-1)
