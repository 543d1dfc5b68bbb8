"""Reading a procedure's parameters, and carrying it out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from types import NoneType
from typing import Any, get_args

from pydantic import ValidationError
from rapidfuzz import fuzz, process, utils

from rules.dice.odds import Odds
from rules.dice.source import Dice
from rules.fields import problems_in
from rules.names import counted, listed
from rules.reference.procedure import Named, Procedure, Resolution, Rolled
from rules.refusal import Refusal, quoted

MOST_HAND_DICE = 1000


@dataclass(frozen=True)
class Parameter:
    name: str
    type: type
    about: str
    required: bool
    default: object
    least: float | None
    most: float | None
    """For text, its length."""
    names: Named | None


@dataclass(frozen=True)
class Resolved:
    procedure: Procedure
    resolution: Resolution
    odds: Odds | None


def parameters(procedure: type[Procedure]) -> list[Parameter]:
    """The required ones first."""
    found = []
    for name, field in procedure.model_fields.items():
        limits = {
            bound: getattr(each, bound)
            for each in field.metadata
            for bound in ("ge", "le", "max_length")
            if hasattr(each, bound)
        }
        kind: Any = next((each for each in get_args(field.annotation) if each is not NoneType), field.annotation)
        assert kind in (int, float, bool, str), f"{procedure.name}'s {name} is not of a type that both interfaces have"
        found.append(
            Parameter(
                name=name,
                type=kind,
                about=field.description or "",
                required=field.is_required(),
                default=None if field.is_required() else field.default,
                least=limits.get("ge"),
                most=limits.get("le", limits.get("max_length")),
                names=next((each for each in field.metadata if isinstance(each, Named)), None),
            )
        )
    return sorted(found, key=lambda each: not each.required)


def read_procedure(procedure: type[Procedure], given: Mapping[str, object]) -> Procedure:
    values = {name: value for name, value in given.items() if value is not None}
    for each in parameters(procedure):
        if each.names and each.name in values:
            values[each.name] = loosely(str(values[each.name]), each.names, each.name)
    try:
        return procedure.model_validate(values)
    except ValidationError as error:
        raise Refusal(" ".join(problem.removeprefix(": ") for problem in problems_in(error))) from None


def loosely(typed: str, among: Named, what: str) -> str:
    """The one name that the words stand for, whatever their case and punctuation. They may be cut short."""
    names = {" ".join(utils.default_process(name).split()): name for name in among.names()}
    wanted = utils.default_process(typed[:100]).split()
    if exact := names.get(" ".join(wanted)):
        return exact
    fits = [
        name
        for words, name in names.items()
        if wanted and all(any(word.startswith(part) for word in words.split()) for part in wanted)
    ]
    if len(fits) == 1:
        return fits[0]
    if fits:
        raise Refusal(f"{quoted(typed)} could be {listed(fits[:6], 'or')}. Say which.")
    near = process.extractOne(" ".join(wanted), list(names), scorer=fuzz.WRatio)
    raise Refusal(f"There is no {what.replace('_', ' ')} called {quoted(typed)}. Did you mean {names[near[0]]}?")


def resolve(procedure: Procedure, dice: Dice, thrown: str | None = None) -> Resolved:
    """`thrown` is dice from a real table, which are used in place of `dice` and must be exactly enough."""
    hand = HandDice(thrown) if thrown else None
    resolution = procedure.resolve(hand or dice)
    if hand:
        hand.finish()
    return Resolved(procedure, resolution, procedure.odds() if isinstance(procedure, Rolled) else None)


class HandDice:
    def __init__(self, thrown: str) -> None:
        faces = re.split(r"[\s,;]+", thrown.strip(" ,;"), maxsplit=MOST_HAND_DICE)
        if not all(re.fullmatch("[0-9]{1,3}", face) for face in faces):
            raise Refusal(f"Give up to {MOST_HAND_DICE} dice as numbers with commas between them, like 4,6,2.")
        self._faces = list(map(int, faces))
        self._used = 0

    def roll(self, sides: int) -> int:
        if self._used == len(self._faces):
            given = counted(self._used, "die", "dice")
            raise Refusal(
                f"That is too few: after {given} the rule needs a d{sides}. Rerolls come after the first dice."
            )
        face = self._faces[self._used]
        self._used += 1
        # A d10 is marked 0 for ten, and two of them 00 for a hundred.
        face = sides if face == 0 and sides in (10, 100) else face
        if not 1 <= face <= sides:
            raise Refusal(f"Die {self._used} is a d{sides}, so it cannot show {face}.")
        return face

    def finish(self) -> None:
        if self._used < len(self._faces):
            raise Refusal(
                f"That is too many: the rule used {counted(self._used, 'die', 'dice')} of the {len(self._faces)} given."
            )
