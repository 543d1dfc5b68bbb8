"""The one path from the engine to the database: state, log, snapshots, posts, jobs and experience."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.services import aftermath
from bot.store import battles, people, queues
from bot.store.battles import BattleRow
from bot.store.database import Session
from bot.store.queues import JobKind, PostKind, Task
from rules.battle.board import Phase
from rules.battle.conduct import Conduct, reminder_times
from rules.battle.engine import Progress
from rules.battle.record import Began, Edited, Placed, Readied, Replaced, Surrendered, Undone, read_battle
from rules.battle.state import Battle
from rules.battle.system import AnySystem
from rules.battle.view import AnyView, Seen, view_of
from rules.frozen import Frozen
from rules.refusal import Refusal
from rules.systems import SYSTEMS


class _Parsed(NamedTuple):
    battle: Battle[Any]
    views: dict[tuple[str | None, bool], AnyView]


# A state is immutable, and each order and each keystroke of autocomplete asks for the one before it.
_recent: dict[str, _Parsed] = {}
_REMEMBERED = 64


@dataclass(frozen=True)
class Loaded:
    """A battle that has begun, as it was read."""

    row: BattleRow
    system: AnySystem
    battle: Battle[Any]
    conduct: Conduct
    views: dict[tuple[str | None, bool], AnyView]

    def but(self, conduct: Conduct) -> "Loaded":
        return replace(self, conduct=conduct)

    @property
    def seeds(self) -> tuple[str, ...]:
        return *self.conduct.earlier_seeds, self.battle.seed

    def view(self, player: str | None = None) -> AnyView:
        reader = player if player in self.battle.players else None, player in self.conduct.seeing_all
        if reader not in self.views:
            self.views[reader] = view_of(self.system, self.battle, player, gm=reader[1])
        return self.views[reader]

    def seen(self, player: str | None = None) -> Seen:
        return Seen(self.row.id, self.view(player), self.row.due_at, self.conduct.paused)


class Announcement(Frozen):
    """Plain text for the battle's channel."""

    text: str
    pings: tuple[str, ...] = ()
    proposal: int | None = None
    due_at: int | None = None


def load(row: BattleRow) -> Loaded:
    assert row.state, "a lobby has no state yet"
    system, known = SYSTEMS[row.system], _recent.get(row.state)
    parsed = _remember(row.state, known.battle if known else read_battle(system, row.state))
    return Loaded(row, system, parsed.battle, Conduct.model_validate_json(row.conduct), parsed.views)


def _remember(state: str, battle: Battle[Any]) -> _Parsed:
    _recent[state] = parsed = _recent.pop(state, None) or _Parsed(battle, {})
    if len(_recent) > _REMEMBERED:
        del _recent[next(iter(_recent))]
    return parsed


async def running(session: Session, channel: int) -> Loaded:
    row = await battles.open_in(session, channel)
    if row is None:
        raise Refusal("No battle is under way here. /battle start opens one.")
    if row.state is None:
        raise Refusal("The battle has not begun. Press Begin in the lobby, or use /battle begin.")
    return load(row)


async def announce(session: Session, row: BattleRow, announcement: Announcement) -> None:
    await queues.post(session, row, PostKind.NOTICE, payload=announcement.model_dump_json())


async def save(session: Session, row: BattleRow, made: Sequence[Progress], conduct: Conduct) -> None:
    battle = made[-1].battle
    _recent.pop(row.state or "", None)
    _remember(state := battle.model_dump_json(), battle)
    log: list[dict[str, object]] = []
    for progress in made:
        log.append({"kind": progress.action.kind, "entry": progress.action.model_dump_json()})
        for stop in progress.stops:
            report = stop.report
            log.append({"kind": report.kind, "entry": report.model_dump_json(), "wait": report.wait})
            after = state if stop.battle is battle else stop.battle.model_dump_json()
            await battles.snapshot(
                session, row.id, report.wait, after, stop.before.model_dump_json() if stop.before else None
            )
            await queues.post(session, row, PostKind.REPORT, report.wait)
    await battles.append(session, row.id, log)

    changes: dict[str, object] = {"state": state, "conduct": conduct.model_dump_json()}
    if battle.result:
        settled = await aftermath.settle(session, row, battle)
        changes |= {"open_in": None, "due_at": None, "aftermath": settled.model_dump_json()}
        await people.dismiss(session, row.id)
        await queues.clear_jobs(session, row)
        for kind in (PostKind.REPLAY, PostKind.ENDING):
            await queues.post(session, row, kind, battle.wait)
    elif any(progress.stops for progress in made):
        if isinstance(made[0].action, Began | Replaced | Undone):
            await people.seat(session, row.id, battle.people)
        # An interruption that leaves the same orders to give does not buy anyone more time.
        is_same_wait = isinstance(made[0].action, Edited | Placed | Surrendered) and len(made[0].stops) == 1
        due_at = await schedule(session, row, battle, conduct, row.due_at if is_same_wait else None)
        changes |= {"open_in": row.channel_id, "aftermath": None, "due_at": due_at}
    else:
        if conduct.misses != Conduct.model_validate_json(row.conduct).misses:  # Someone has come back.
            await schedule(session, row, battle, conduct, row.due_at)
        if isinstance(made[-1].action, Readied):
            await queues.post(session, row, PostKind.ROLL_CALL)
    await battles.change(session, row, **changes)


async def reconduct(session: Session, loaded: Loaded, conduct: Conduct, *, restart_clock: bool) -> None:
    """Saves a change that is no part of play."""
    row, battle = loaded.row, loaded.battle
    due_at = row.due_at
    if not battle.result:
        due_at = await schedule(session, row, battle, conduct, None if restart_clock else row.due_at)
        await queues.post(session, row, PostKind.ROLL_CALL)
    await battles.change(session, row, conduct=conduct.model_dump_json(), due_at=due_at)


async def stand_ins(session: Session, battle: Battle[Any], conduct: Conduct) -> set[str]:
    fighting = {battle.officer(ship, phase) for ship in battle.board.afloat() for phase in Phase} & {*battle.people}
    profiles = await people.profiles_of(session, fighting)
    return conduct.stand_ins(
        fighting, [player for player, profile in profiles.items() if profile.away_until > session.now]
    )


async def schedule(
    session: Session, row: BattleRow, battle: Battle[Any], conduct: Conduct, due_at: int | None = None
) -> int | None:
    """Replaces the battle's jobs with those of its present wait, and returns when that is due."""
    await queues.clear_jobs(session, row)
    if conduct.paused:
        return None
    absent = await stand_ins(session, battle, conduct)
    present = [player for player in battle.asked if player in battle.people and player not in absent]
    tasks = [Task(JobKind.AUTOPILOT, player) for player in battle.waiting if player not in present]
    if conduct.deadline:
        due_at = due_at or session.now + conduct.deadline
        times = [at for at in reminder_times(due_at, conduct.deadline) if at > session.now]
        tasks += [
            Task(JobKind.DEADLINE, due_at=due_at),
            *(Task(JobKind.REMINDER, player, at) for player in present for at in times),
        ]
    await queues.add_jobs(session, row, battle.wait, tasks)
    return due_at if conduct.deadline else None
