"""What a player could type next, for one ship or for several. Everything offered would be accepted."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from rules.battle.board import Phase
from rules.battle.helm import steered_by
from rules.battle.orders import review, takes
from rules.battle.parts import Choice
from rules.battle.selection import ALL, DASH, commanded, is_one_ship, selected
from rules.battle.view import AnyView
from rules.names import counted, key
from rules.refusal import Refusal

_MOST_TRIED = 100
_LONGEST_LIST = 100
_BEFORE_FOLLOW = 5


def ships(view: AnyView, phases: Sequence[Phase]) -> list[Choice]:
    """The player's ships that can still act in these phases, with those that are waited on first."""
    kinds = [kind for phase in phases or Phase for kind in view.system.kinds[phase]]
    offered = []
    for code in view.own_ships() if view.result is None else ():
        if all(_can_act(view, code, phase) for phase in phases):
            given = [order.text for kind in kinds if (order := view.order(code, kind))]
            note = f"{view.sight.ships[code].name}: {'; '.join(given) or 'no order yet'}"
            offered.append((code != view.turn, bool(given), Choice(code, note)))
    offered.sort(key=lambda each: each[:2])
    choices = [choice for _, _, choice in offered]
    able = {choice.text for choice in choices}
    choices[:0] = [Choice(name, _roll_call(view, codes)) for name, codes in view.squadrons.items() if able & {*codes}]
    if len(able) > 1:
        choices.insert(0, Choice(ALL, "every ship that you command"))
    return choices


def lists(view: AnyView, typed: str, fitting: Callable[[str], Sequence[Choice]]) -> list[Choice]:
    """A list or a range as typed, and ways to go on with it. `fitting` gives the ships that a last word may mean."""
    if len(typed) > _LONGEST_LIST or view.result:
        return []
    offered = {}
    if not is_one_ship(view, typed) and key(typed) != ALL and (codes := selected(view, typed)):
        offered[typed.strip(" ,&")] = codes
    for gap in reversed(list(re.finditer(rf"(?i)(?:[\s,&]|{DASH}|\b(?:and|to)\b)+", typed))):
        if earlier := selected(view, typed[: gap.start()]):
            start = typed[: gap.end()] + (" " if gap[0][-1] in ",&" or gap[0][-1].isalpha() else "")
            for choice in fitting(typed[gap.end() :]):
                codes = selected(view, start + choice.text)
                if len(codes) > len(earlier) and codes not in offered.values():
                    offered[start + choice.text] = codes
            break
    return [Choice(text, _roll_call(view, codes)) for text, codes in offered.items()]


def orders(view: AnyView, ship: str, phases: Sequence[Phase]) -> Sequence[Choice]:
    return [choice for phase in phases for choice in _for(view, ship, phase, partial(menu, view, phase=phase))]


def menu(view: AnyView, code: str, phase: Phase) -> Sequence[Choice]:
    """One ship's orders as a player is offered them. Pilots choose among the same, but never follow."""
    choices = view.choices(code, phase)
    if phase is not Phase.MOVE or not choices:
        return choices
    return [*choices[:_BEFORE_FOLLOW], *view.system.choices.leaders(view, code), *choices[_BEFORE_FOLLOW:]]


def targets(view: AnyView, ship: str) -> Sequence[Choice]:
    return _for(view, ship, Phase.FIRE, view.targets)


def weapons(view: AnyView, ship: str) -> Sequence[Choice]:
    return _for(view, ship, Phase.FIRE, lambda code: view.system.choices.weapons(view, code))


def as_typed(view: AnyView, ship: str, line: str, standing: bool) -> list[Choice]:
    """The line in its standard spelling with what it would do, if it is already a legal order."""
    if not line.strip() or view.result:
        return []
    for code in _speakers(view, ship, view.phase):
        try:
            receipt = review(view, {code: line}, standing)
        except Refusal:
            continue
        given = view.supposing(code, receipt.accepted[code])
        notes = (given.expect(code, each.order.text, standing) for each in receipt.accepted[code])
        return [Choice(receipt.spelled(code), _note(view, ship, code, "; ".join(filter(None, notes))))]
    return []


def supposing(view: AnyView, ship: str, earlier: str, standing: bool) -> AnyView:
    """With a line's earlier orders given, so that the odds of fire follow a move that is typed before it."""
    for code in selected(view, ship or ALL) if earlier.strip() else ():
        with suppress(Refusal):
            return view.supposing(code, review(view, {code: earlier}, standing).accepted[code])
    return view


def after(view: AnyView, ship: str, earlier: str, choices: Sequence[Choice], standing: bool) -> Iterator[Choice]:
    """Picking a suggestion replaces all that was typed, so each must begin with the line's earlier orders."""
    if not earlier.strip():
        yield from choices
        return
    takers = (code for code in selected(view, ship or ALL) if takes(view, [code], earlier, standing))
    if code := next(takers, None):
        for choice in choices[:_MOST_TRIED]:
            with suppress(Refusal):
                yield Choice(review(view, {code: f"{earlier}; {choice.text}"}, standing).spelled(code), choice.note)


def _for(view: AnyView, ship: str, phase: Phase, offer: Callable[[str], Sequence[Choice]]) -> Sequence[Choice]:
    """An order to several ships stands if any ship takes it, so the first ship that can act speaks for them."""
    for code in _speakers(view, ship, phase):
        if _can_act(view, code, phase):
            return [Choice(choice.text, _note(view, ship, code, choice.note)) for choice in offer(code)]
    return ()


def _speakers(view: AnyView, ship: str, phase: Phase) -> list[str]:
    """A squadron's moves are those of its slowest ship."""
    squadron = view.squadron_called(ship)
    return steered_by(view, squadron) if squadron and phase is Phase.MOVE else commanded(view, ship or ALL)


def _roll_call(view: AnyView, codes: Sequence[str]) -> str:
    return f"{counted(len(codes), 'ship')}: {', '.join(view.sight.ships[code].name or code for code in codes)}"


def _can_act(view: AnyView, code: str, phase: Phase) -> bool:
    return view.is_open(code, phase) and (phase is not view.phase or view.has_choice(code))


def _note(view: AnyView, ship: str, code: str, note: str) -> str:
    return f"{code}: {note}" if note and not is_one_ship(view, ship) else note
