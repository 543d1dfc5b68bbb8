"""The entries of a battle's log, and how they and the state are written as JSON."""

import operator
from collections.abc import Mapping
from functools import cache, reduce
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field, SerializeAsAny

from rules.battle.board import Phase
from rules.battle.events import COMMON_EVENTS, Event
from rules.battle.muster import Muster
from rules.battle.state import Battle, Readiness
from rules.battle.system import AnySystem
from rules.frozen import Frozen

E = TypeVar("E", bound=Event)


class Began(Frozen):
    kind: Literal["began"] = "began"
    format: Literal[1] = 1
    commitment: str
    muster: Muster


class Gave(Frozen):
    kind: Literal["orders"] = "orders"
    player: str
    lines: Mapping[str, str]
    standing: bool


class Readied(Frozen):
    kind: Literal["ready"] = "ready"
    player: str
    readiness: Readiness | None


class Surrendered(Frozen):
    kind: Literal["surrender"] = "surrender"
    player: str


class Report(Frozen, Generic[E]):
    """What happened between two stops. Deployment is round 0."""

    kind: Literal["report"] = "report"
    round: int
    phase: Phase
    first_roll: int
    """The number, in the battle's dice stream, of the first die rolled after the last stop."""
    events: tuple[SerializeAsAny[E], ...]


LogEntry = Began | Gave | Readied | Surrendered | Report[Event]


@cache
def _models(system: AnySystem) -> tuple[type[Battle[Any]], type[Report[Event]]]:
    event = Annotated[reduce(operator.or_, COMMON_EVENTS + system.events), Field(discriminator="kind")]  # type: ignore[valid-type]
    return Battle[system.board_model], Report[event]  # type: ignore[name-defined, valid-type]


def battle_model(system: AnySystem) -> type[Battle[Any]]:
    return _models(system)[0]


def read_battle(system: AnySystem, text: str) -> Battle[Any]:
    return battle_model(system).model_validate_json(text)


def read_report(system: AnySystem, text: str) -> Report[Event]:
    return _models(system)[1].model_validate_json(text)
