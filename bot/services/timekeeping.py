"""Deadlines, reminders and stand-ins, which are the same in a battle and in a war."""

from collections.abc import Collection, Sequence

from bot.store import people, queues
from bot.store.database import Session
from bot.store.queues import Job, JobKind, Owner, Task
from rules.battle.pacing import REMINDERS_A_PHASE, SHORTEST_REMINDER_GAP, Pacing, reminder_times
from rules.names import listed


async def stand_ins(session: Session, players: Collection[str], pacing: Pacing) -> set[str]:
    profiles = await people.profiles_of(session, players)
    return pacing.stand_ins(players, [player for player, each in profiles.items() if each.away_until > session.now])


def deadline_tasks(session: Session, due_at: int, length: int, present: Sequence[str]) -> list[Task]:
    times = [at for at in reminder_times(due_at, length) if at > session.now]
    return [
        Task(JobKind.DEADLINE, due_at=due_at),
        *(Task(JobKind.REMINDER, player, at) for player in present for at in times),
    ]


def deadline_passed(missing: Sequence[str], present: Sequence[str], quiet: Sequence[str]) -> str:
    """By name: those who did nothing, those who only did not say Ready, and those who have now gone quiet."""
    told = f"The deadline has passed for {listed(missing)}." if missing else "The deadline has passed."
    if present:
        told += f" The orders from {listed(present)} count without Ready."
    if quiet:
        told += f" The autopilot stands in for {listed(quiet)} until they give an order or press Ready."
    return told


async def remind(session: Session, row: Owner, job: Job, phase: str, told: str) -> Pacing | None:
    """For a player who is awaited. If they are reminded now, gives the pacing for the caller to save."""
    pacing, player = row.pacing, job.player_id
    profile = await people.profile_of(session, player)
    reminded = pacing.reminded if pacing.reminded_in == phase else ()
    if not (profile.reminders and row.due_at) or reminded.count(player) >= REMINDERS_A_PHASE:
        return None
    if (waking := profile.next_waking(session.now)) > session.now:
        if waking < row.due_at:
            await queues.drop_reminders(session, row, player, until=waking)
            await queues.add_jobs(session, row, job.wait, [Task(JobKind.REMINDER, player, waking)])
        return None
    # One that was held back, by quiet hours or an outage, does for the next as well.
    await queues.drop_reminders(session, row, player, until=session.now + SHORTEST_REMINDER_GAP - 1)
    await queues.announce(session, row, f"{told} /profile mutes these reminders.", pings=(player,), due_at=row.due_at)
    return pacing.but(reminded_in=phase, reminded=(*reminded, player))
