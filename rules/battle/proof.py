"""A finished battle as a file that anyone can check."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from rules.battle import engine, replay, rulings
from rules.battle.engine import Progress
from rules.battle.events import Event
from rules.battle.log_file import LogFile, not_a_battle
from rules.battle.record import Began, Placed, Report, ReportHeader, Resealed, Undone
from rules.battle.shipyard import BadDesign
from rules.battle.state import Battle
from rules.battle.system import AnySystem
from rules.dice.limits import MAX_NUMBER
from rules.dice.stream import DiceStream, commitment
from rules.fields import problems_in
from rules.frozen import Frozen
from rules.refusal import Refusal

Log = Sequence[dict[str, Any]]


class BattleExport(Frozen):
    format: Literal["quarterdeck-battle"]
    version: Literal[1]
    system: str
    seeds: tuple[str, ...]
    """More than one if the battle's end was undone, or it was restored from a backup."""
    log: Annotated[tuple[dict[str, Any], ...], Field(min_length=2)]


class Mismatch(Exception):
    """The first way in which an export differs from what its seed and orders give."""


def export(system: str, seeds: Sequence[str], entries: Sequence[str]) -> BattleExport:
    return BattleExport(
        format="quarterdeck-battle", version=1, system=system, seeds=seeds, log=list(map(json.loads, entries))
    )


def read_export(content: bytes, is_gzipped: bool = False) -> BattleExport:
    """Its log stays in the file, so damage further on is refused only when that is read."""
    log = LogFile(content, is_gzipped)
    try:
        return BattleExport(**log.heading(), log=list(islice(log, 2))).but(log=log)
    except ValidationError:
        raise not_a_battle() from None


def digest(log: Log) -> str:
    """Of the log in one fixed spelling, so that reformatting the file changes nothing."""
    return hashlib.sha256(json.dumps(list(log), sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def verify(system: AnySystem, battle: BattleExport, posted_digest: str | None = None) -> bool:
    """Raises `Mismatch`. False means that it was fought under other rules, so only its dice were checked."""
    try:
        versions = _check_dice(battle)
        if replayed := versions == {system.version}:
            _replay(system, battle)
    except ValidationError as error:
        raise Mismatch(f"The log is not one that Quarterdeck wrote. {problems_in(error)[0]}") from None
    except (ValueError, LookupError, TypeError, AttributeError, BadDesign) as error:
        raise Mismatch(f"The log is not one that Quarterdeck wrote: {' '.join(str(error).split())[:200]}") from None
    if posted_digest and (found := digest(battle.log)) != posted_digest.strip().lower():
        raise Mismatch(f"The log's SHA-256 is {found}, which is not the one that was posted.")
    return replayed


def _seed_for(battle: BattleExport, sealed: str) -> str:
    for seed in battle.seeds:
        if commitment(seed) == sealed:
            return seed
    raise Mismatch(f"No seed in the file has the SHA-256 {sealed}, to which the battle was committed.")


def _check_dice(battle: BattleExport) -> set[int]:
    """Returns the versions of the rules that its reports were made under."""
    stream, versions = DiceStream(_seed_for(battle, battle.log[0]["commitment"])), set()
    for number, entry in enumerate(battle.log, 1):
        if entry.get("commitment"):
            stream = DiceStream(_seed_for(battle, entry["commitment"]), stream.rolled)
        if entry["kind"] != "report":
            continue
        told = ReportHeader.model_validate(entry)
        versions.add(told.version)
        if told.first_roll != stream.rolled + 1:
            raise Mismatch(f"Entry {number} starts at die {told.first_roll}, but the next die was {stream.rolled + 1}.")
        for sides, face in told.dice:
            if not 1 <= sides <= MAX_NUMBER:
                raise Mismatch(f"Entry {number} has a die that no game uses.")
            due = stream.roll(sides)
            if due != face:
                raise Mismatch(
                    f"Die {stream.rolled}, in round {told.round}, is logged as {face}. The seed gives {due}."
                )
    if not versions:
        raise Mismatch("The log has no report, so there is nothing to check.")
    return versions


def _replay(system: AnySystem, battle: BattleExport) -> None:
    replayed = _entries(system, battle)
    for number, logged in enumerate(battle.log, 1):
        try:
            expected = next(replayed, None)
        except Refusal as refusal:
            raise Mismatch(f"Entry {number} is not legal. {refusal}") from None
        if difference := _difference(logged, expected, ""):
            raise Mismatch(f"Entry {number}{difference}.")
    if next(replayed, None) is not None:
        raise Mismatch("The log stops short of the battle's end.")


def _entries(system: AnySystem, battle: BattleExport) -> Iterator[Any]:
    """The log that its actions give, with one entry too many if they do not finish the battle."""
    state: Any = None
    reports: list[Report[Event]] = []
    befores: dict[int, Battle[Any]] = {}
    for action in replay.actions(battle.log):
        # An edited design could make the replay crash or hang.
        for ship in (
            action.muster.entries if isinstance(action, Began) else [action.entry] if isinstance(action, Placed) else ()
        ):
            system.shipyard.audit(system.shipyard.design_model.model_validate(ship.design), ship.damage)
        made: Progress
        match action:
            case Began():
                made = engine.begin(system, action.muster, _seed_for(battle, action.commitment))
            case Undone():
                waits = rulings.stops_to_undo(reports, state.origin, action.phases)
                seed = _seed_for(battle, action.commitment) if action.commitment else state.seed
                lost = rulings.overruled(reports, state.origin, waits[0])
                made = rulings.undo(system, state, action, [befores[wait] for wait in waits], seed, lost)
            case Resealed():
                made = rulings.reseal(system, state, _seed_for(battle, action.commitment))
            case _:
                made = replay.again(system, state, action)
        state = made.battle
        reports += [stop.report for stop in made.stops]
        befores |= {stop.report.wait: stop.before for stop in made.stops if stop.before}
        yield from (json.loads(entry.model_dump_json()) for entry in made.entries)
    if state.result is None:
        yield {}


def _difference(logged: Any, expected: Any, path: str) -> str:
    if logged == expected:
        return ""
    if isinstance(logged, dict) and isinstance(expected, dict):
        return next(
            filter(
                None,
                (_difference(logged.get(key), expected.get(key), f"{path}, {key}") for key in {**expected, **logged}),
            ),
            f"{path} has other fields",
        )
    if isinstance(logged, list) and isinstance(expected, list) and len(logged) == len(expected):
        return next(
            filter(
                None,
                (_difference(a, b, f"{path} {n}") for n, (a, b) in enumerate(zip(logged, expected, strict=True), 1)),
            )
        )
    return (
        f"{path} is logged as {json.dumps(logged)[:80]}, but playing the battle again gives {json.dumps(expected)[:80]}"
    )
