"""The one path from the engine to the database: state, log, snapshots, posts, jobs and experience."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from bot.services import aftermath
from bot.store import battles, queues
from bot.store.battles import BattleRow
from bot.store.database import Session
from bot.store.queues import PostKind
from rules.battle.engine import Progress
from rules.battle.record import Readied, read_battle
from rules.battle.state import Battle
from rules.battle.system import AnySystem
from rules.systems import SYSTEMS


def load(row: BattleRow) -> tuple[AnySystem, Battle[Any]]:
    assert row.state, "a lobby has no state yet"
    return SYSTEMS[row.system], _parsed(row.system, row.state)


# Autocomplete asks for the same state on every keystroke, and a state is immutable.
@lru_cache(maxsize=32)
def _parsed(system: str, state: str) -> Battle[Any]:
    return read_battle(SYSTEMS[system], state)


async def save(session: Session, row: BattleRow, made: Sequence[Progress]) -> None:
    battle = made[-1].battle
    state = battle.model_dump_json()
    log: list[dict[str, object]] = []
    for progress in made:
        log.append({"kind": progress.action.kind, "entry": progress.action.model_dump_json()})
        for stop in progress.stops:
            report, wait = stop.report, stop.battle.wait
            log.append({"kind": report.kind, "entry": report.model_dump_json(), "round": report.round, "wait": wait})
            await battles.snapshot(
                session, row.id, wait, state if stop.battle is battle else stop.battle.model_dump_json()
            )
            await queues.post(session, row, PostKind.REPORT, wait)
    await battles.append(session, row.id, log)

    if battle.result:
        settled = await aftermath.settle(session, row, battle)
        await battles.change(session, row, state=state, open_in=None, aftermath=settled.model_dump_json())
        await queues.post(session, row, PostKind.ENDING)
        return
    await battles.change(session, row, state=state)
    if any(progress.stops for progress in made):
        for player in battle.waiting:
            if battle.players[player].pilot:
                await queues.call_autopilot(session, row, battle.wait, player)
    elif isinstance(made[-1].action, Readied):
        await queues.post(session, row, PostKind.ROLL_CALL)
