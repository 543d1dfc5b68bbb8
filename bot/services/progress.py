"""The one path from the engine to the database: state, log, snapshots, posts, jobs and experience."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.services import aftermath, states
from bot.store import battles, people, queues
from bot.store.battles import BattleRow
from bot.store.database import Session
from bot.store.queues import JobKind, PostKind, Task
from rules.battle import rulings
from rules.battle.board import Phase
from rules.battle.engine import Progress
from rules.battle.pacing import Pacing, reminder_times
from rules.battle.record import Began, Edited, Placed, Readied, Replaced, Resealed, Surrendered, Undone
from rules.battle.resolver import Stop
from rules.battle.state import Battle, PendingOrders
from rules.battle.system import AnySystem
from rules.battle.view import AnyView, BattleStatus, view_of
from rules.frozen import Frozen
from rules.refusal import Refusal
from rules.systems import SYSTEMS


@dataclass(frozen=True)
class Loaded:
    """A battle that has begun, as it was read."""

    row: BattleRow
    system: AnySystem
    battle: Battle[Any]
    pacing: Pacing
    views: states.Views

    def but(self, pacing: Pacing) -> "Loaded":
        return replace(self, pacing=pacing)

    @property
    def seeds(self) -> tuple[str, ...]:
        return *self.pacing.earlier_seeds, self.battle.seed

    def view(self, player: str | None = None) -> AnyView:
        reader = player if player in self.battle.players else None, player in self.pacing.seeing_all
        if reader not in self.views:
            self.views[reader] = view_of(self.system, self.battle, player, gm=reader[1])
        return self.views[reader]

    def seen(self, player: str | None = None) -> BattleStatus:
        return BattleStatus(self.row.id, self.view(player), self.row.due_at, self.pacing.paused)


class Paused(Refusal):
    def __init__(self) -> None:
        super().__init__("The battle is paused, and that would move it on. /battle resume carries on.")


class Announcement(Frozen):
    """Plain text for the battle's channel."""

    text: str
    pings: tuple[str, ...] = ()
    proposal: int | None = None
    due_at: int | None = None


class Settled(Frozen):
    """What a proposal's post should say, now that its buttons have no more use."""

    message: int
    text: str
    outcome: str


def load(row: BattleRow) -> Loaded:
    parsed = states.read(row)
    return Loaded(row, SYSTEMS[row.system], parsed.battle, Pacing.model_validate_json(row.pacing), parsed.views)


async def running(session: Session, channel: int) -> Loaded:
    row = await battles.open_in(session, channel)
    if row is None:
        raise Refusal("No battle is under way here. /battle start opens one.")
    if row.state is None:
        raise Refusal("The battle has not begun. Press Begin in the lobby, or use /battle begin.")
    return load(row)


async def announce(session: Session, row: BattleRow, announcement: Announcement) -> None:
    await queues.post(session, row, PostKind.NOTICE, payload=announcement.model_dump_json())


async def close_proposal(session: Session, row: BattleRow, pacing: Pacing, outcome: str) -> Pacing:
    """Gives the pacing without its proposal, for the caller to save."""
    proposal = pacing.proposal
    if proposal and proposal.message:
        await settle_post(session, row, Settled(message=proposal.message, text=proposal.text, outcome=outcome))
    return pacing.but(proposal=None)


async def settle_post(session: Session, row: BattleRow, settled: Settled) -> None:
    await queues.post(session, row, PostKind.SETTLED, payload=settled.model_dump_json())


async def save(session: Session, row: BattleRow, made: Sequence[Progress], pacing: Pacing) -> states.Parsed:
    battle, state = made[-1].battle, row.state
    stops = [stop for progress in made for stop in progress.stops]
    if stops:
        pacing = await close_proposal(session, row, pacing, "The battle moved on before it was agreed.")
    if stops and not isinstance(made[0].action, Began):
        pacing = pacing.but(moved_on_at=session.now)
    if isinstance(made[0].action, Undone):  # Having played this phase before, nobody need know that it is back.
        pacing = pacing.but(played_in={})
    log: list[dict[str, object]] = []
    for progress in made:
        log.append({"kind": progress.action.kind, "entry": progress.action.model_dump_json()})
        for stop in progress.stops:
            report = stop.report
            log.append({"kind": report.kind, "entry": report.model_dump_json(), "wait": report.wait})
            state, before = stored_states(stop)
            await battles.snapshot(session, row.id, report.wait, state, before)
            await queues.post(session, row, PostKind.REPORT, report.wait)
    await battles.append(session, row.id, log)

    given = battle.model_dump_json(include=set(PendingOrders.model_fields))
    changes: dict[str, object] = {"wait": battle.wait, "given": given, "pacing": pacing.model_dump_json()}
    if battle.result:
        settled = await aftermath.settle(session, row, battle)
        changes |= {"open_in": None, "due_at": None, "aftermath": settled.model_dump_json()}
        await people.dismiss(session, row.id)
        await queues.clear_jobs(session, row)
        for kind in (PostKind.REPLAY, PostKind.ENDING):
            await queues.post(session, row, kind, battle.wait)
    elif isinstance(made[0].action, Resealed):
        pass  # The deadline and its reminders stand.
    elif stops:
        if isinstance(made[0].action, Began | Replaced | Undone):
            await people.seat(session, row.id, battle.people)
        due_at = await schedule(session, row, battle, pacing, row.due_at if _is_same_wait(made[0]) else None)
        await _call_referee(session, row, stops[0].before, battle)
        changes |= {"open_in": row.channel_id, "aftermath": None, "due_at": due_at}
    else:
        if pacing.misses != Pacing.model_validate_json(row.pacing).misses:  # Someone has come back.
            await schedule(session, row, battle, pacing, row.due_at)
        if isinstance(made[-1].action, Readied):
            await queues.post(session, row, PostKind.ROLL_CALL)
    await battles.change(session, row, **changes)
    assert state, "a battle begins with a stop"
    return states.remember(state, given, battle, replacing=row.state)


def stored_states(stop: Stop) -> tuple[str, str]:
    """The battle after it and before it. A stop that play did not lead to cannot be rebuilt, so it is kept twice."""
    state = stop.battle.model_dump_json()
    return state, stop.before.model_dump_json() if stop.before else state


def _is_same_wait(made: Progress) -> bool:
    """An interruption that leaves the same people to give orders does not buy anyone more time."""
    if not (isinstance(made.action, Edited | Placed | Surrendered) and len(made.stops) == 1):
        return False
    before = made.stops[0].before
    return before is not None and {*made.battle.waiting} <= {*before.waiting}


async def _call_referee(session: Session, row: BattleRow, before: Battle[Any] | None, battle: Battle[Any]) -> None:
    system = SYSTEMS[row.system]
    why = rulings.why_referee_is_needed(system, battle)
    if battle.referee and why and not (before and rulings.why_referee_is_needed(system, before)):
        told = f"{why}, so deadlines stop. The referee can call the result with /gm end, or add a ship with /gm place."
        await announce(session, row, Announcement(text=told, pings=(battle.referee,)))


def is_unattended(loaded: Loaded) -> bool:
    """Whether the autopilot has a refereed battle to itself, and so would play for ever."""
    battle = loaded.battle
    is_alone = not any(ship.commander in battle.people for ship in battle.board.afloat())
    if is_alone and rulings.why_referee_is_needed(loaded.system, battle):
        return True
    return bool(battle.referee) and loaded.pacing.is_unattended(battle.wait)


async def change_pacing(session: Session, loaded: Loaded, pacing: Pacing, *, restart_clock: bool) -> None:
    """Saves a change that is no part of play."""
    row, battle = loaded.row, loaded.battle
    due_at = row.due_at
    if not battle.result:
        due_at = await schedule(session, row, battle, pacing, None if restart_clock else row.due_at)
        await queues.post(session, row, PostKind.ROLL_CALL)
    await battles.change(session, row, pacing=pacing.model_dump_json(), due_at=due_at)


async def stand_ins(session: Session, battle: Battle[Any], pacing: Pacing) -> set[str]:
    fighting = {battle.officer(ship, phase) for ship in battle.board.afloat() for phase in Phase} & {*battle.people}
    profiles = await people.profiles_of(session, fighting)
    return pacing.stand_ins(
        fighting, [player for player, profile in profiles.items() if profile.away_until > session.now]
    )


async def schedule(
    session: Session, row: BattleRow, battle: Battle[Any], pacing: Pacing, due_at: int | None = None
) -> int | None:
    """Replaces the battle's jobs with those of its present wait, and returns when that is due."""
    await queues.clear_jobs(session, row)
    if pacing.paused:
        return None
    absent = await stand_ins(session, battle, pacing)
    present = [player for player in battle.asked if player in battle.people and player not in absent]
    tasks = [Task(JobKind.AUTOPILOT, player) for player in battle.waiting if player not in present]
    length = None if rulings.why_referee_is_needed(SYSTEMS[row.system], battle) else pacing.deadline
    if length:
        due_at = due_at or session.now + length
        times = [at for at in reminder_times(due_at, length) if at > session.now]
        tasks += [
            Task(JobKind.DEADLINE, due_at=due_at),
            *(Task(JobKind.REMINDER, player, at) for player in present for at in times),
        ]
    await queues.add_jobs(session, row, battle.wait, tasks)
    return due_at if length else None
