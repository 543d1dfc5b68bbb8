"""Plays a battle's logged actions again, to check an export or to rebuild a damaged snapshot."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from rules.battle import arranging, engine, rulings
from rules.battle.engine import Progress
from rules.battle.orders import LONGEST_SPELLING
from rules.battle.record import (
    Action,
    Began,
    Gave,
    Grouped,
    Positioned,
    Readied,
    Resealed,
    Surrendered,
    Undone,
    Withdrew,
)
from rules.battle.resolver import Stop, resolve
from rules.battle.state import Battle
from rules.battle.system import AnySystem
from rules.refusal import Refusal


@cache
def _reader() -> TypeAdapter[Action]:
    return TypeAdapter(Annotated[Action, Field(discriminator="kind")])


def actions(log: Sequence[dict[str, Any]]) -> Iterator[Action]:
    return (_reader().validate_python(entry) for entry in log if entry["kind"] != "report")


def again(system: AnySystem, battle: Battle[Any], action: Action) -> Progress:
    match action:
        case Gave():
            _, made = engine.give(
                system, battle, action.player, action.lines, standing=action.standing, longest=LONGEST_SPELLING
            )
            return made
        case Grouped():
            return arranging.group(engine.seat(system, battle, action.player), battle, action.name, action.ships)
        case Positioned():
            return arranging.place(engine.seat(system, battle, action.player), battle, action.positions)
        case Readied():
            return engine.set_ready(system, battle, action.player, action.readiness)
        case Surrendered():
            return engine.surrender(system, battle, action.player)
        case Withdrew():
            return engine.break_off(system, battle, action)
        case Began() | Undone() | Resealed():
            raise Refusal("That needs a seed, or the battle's past.")
    return rulings.apply(system, battle, action)


def rebuilt(
    system: AnySystem, battle: Battle[Any], log: Sequence[dict[str, Any]]
) -> tuple[list[Stop], Battle[Any]] | None:
    """The stops in the `log` that follows a snapshot, and where it leaves the battle.

    None unless each report comes out as it was logged, which it may not if the rules have changed since.
    """
    logged = [entry for entry in log if entry["kind"] == "report"]
    # One action can lead to several stops, and the snapshot may be any of them.
    stops = resolve(system, battle) if log and log[0]["kind"] == "report" else []
    battle = stops[-1].battle if stops else battle
    try:
        for action in actions(log):
            made = again(system, battle, action)
            stops, battle = [*stops, *made.stops], made.battle
    except Refusal:
        return None
    stops = stops[: len(logged)]
    return (stops, battle) if [json.loads(stop.report.model_dump_json()) for stop in stops] == logged else None
