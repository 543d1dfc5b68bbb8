"""The jobs that a battle's present wait needs: the autopilot's turns, the deadline and its reminders."""

from typing import Any

from bot.store import people, queues
from bot.store.battles import BattleRow
from bot.store.database import Session
from bot.store.queues import JobKind, Task
from rules.battle import rulings
from rules.battle.board import Phase
from rules.battle.pacing import Pacing, reminder_times
from rules.battle.state import Battle
from rules.systems import SYSTEMS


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
