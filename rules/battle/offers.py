"""What a player could type next, for one ship or for `all`. Everything offered would be accepted."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from rules.battle.board import Phase
from rules.battle.orders import commanded, review
from rules.battle.system import Choice
from rules.battle.view import AnyView
from rules.refusal import Refusal

_MOST_TRIED = 100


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
    if len(choices) > 1:
        choices.insert(0, Choice("all", "every ship that you command"))
    return choices


def orders(view: AnyView, ship: str, phases: Sequence[Phase]) -> Sequence[Choice]:
    return [choice for phase in phases for choice in _for(view, ship, phase, partial(view.choices, phase=phase))]


def targets(view: AnyView, ship: str) -> Sequence[Choice]:
    return _for(view, ship, Phase.FIRE, lambda code: view.system.targets(view, code))


def weapons(view: AnyView, ship: str) -> Sequence[Choice]:
    return _for(view, ship, Phase.FIRE, lambda code: view.system.weapons(view, code))


def as_typed(view: AnyView, ship: str, line: str, standing: bool) -> list[Choice]:
    """The line in its standard spelling with what it would do, if it is already a legal order."""
    if not line.strip() or view.result:
        return []
    for code in commanded(view, ship or "all"):
        try:
            receipt = review(view, {code: line}, standing)
        except Refusal:
            continue
        notes = (view.system.expect(view, code, each.order.text, standing) for each in receipt.accepted[code])
        return [Choice(receipt.spelled(code), _note(view, ship, code, "; ".join(filter(None, notes))))]
    return []


def after(view: AnyView, ship: str, earlier: str, choices: Sequence[Choice], standing: bool) -> Iterator[Choice]:
    """Picking a suggestion replaces all that was typed, so each must begin with the line's earlier orders."""
    if not earlier.strip():
        yield from choices
        return
    for choice in choices[:_MOST_TRIED]:
        line = f"{earlier}; {choice.text}"
        with suppress(Refusal):
            code = commanded(view, ship or "all")[0]
            yield Choice(review(view, {code: line}, standing).spelled(code), choice.note)


def _for(view: AnyView, ship: str, phase: Phase, offer: Callable[[str], Sequence[Choice]]) -> Sequence[Choice]:
    """An order to `all` stands if any ship takes it, so the first ship that can act speaks for them."""
    for code in commanded(view, ship or "all"):
        if _can_act(view, code, phase):
            return [Choice(choice.text, _note(view, ship, code, choice.note)) for choice in offer(code)]
    return ()


def _can_act(view: AnyView, code: str, phase: Phase) -> bool:
    return view.is_open(code, phase) and (phase is not view.phase or view.has_choice(code))


def _note(view: AnyView, ship: str, code: str, note: str) -> str:
    return f"{code}: {note}" if note and ship.lower() in ("", "all") else note
