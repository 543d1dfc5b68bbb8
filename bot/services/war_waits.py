"""Whom a war waits for, and the jobs that this needs."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.services import timekeeping
from bot.store import fronts, queues
from bot.store.database import Session
from bot.store.fronts import FrontRow
from bot.store.queues import JobKind, Task
from bot.store.wars import WarRow
from bot.war_status import Way
from rules.battle.pacing import DAY, Pacing
from rules.war.state import Letter, Stage, War

IDLE_LOBBY = 7 * DAY


@dataclass(frozen=True)
class Attendance:
    war: War
    absent: Collection[str]
    fronts: Sequence[FrontRow]
    """This turn's battles that have no result yet."""

    def present(self, faction: Letter) -> list[str]:
        """With nobody, the faction is the autopilot's."""
        return [player.id for player in self.war.factions[faction].players if player.id not in self.absent]

    def rivals_of(self, member: str) -> list[tuple[str, ...]]:
        """The people of each other faction. Someone who has not played has no rivals."""
        own = self.war.sworn.get(member)
        teams = (tuple(self.present(each)) for each in self.war.factions if own not in (None, each))
        return list(filter(None, teams))

    def voters(self, front: FrontRow) -> list[Letter]:
        return [each for each in self.war.clash_at(front.front.world).factions if self.present(each)]

    def way(self, front: FrontRow) -> Way | None:
        """How it is being fought, once that is settled."""
        if front.battle_id:
            return Way.CHAT
        votes = {front.front.votes.get(faction) for faction in self.voters(front)}
        if front.front.by_autopilot or not votes:
            return Way.AUTOPILOT
        return votes.pop() if len(votes) == 1 else None

    @property
    def unsettled(self) -> list[FrontRow]:
        return [front for front in self.fronts if not self.way(front)]

    @property
    def awaited(self) -> list[str]:
        silent = (each for front in self.unsettled for each in self.voters(front) if each not in front.front.votes)
        return [player for faction in dict.fromkeys([*self.war.waiting, *silent]) for player in self.present(faction)]

    @property
    def can_move_on(self) -> bool:
        return not (self.awaited or self.fronts)


def people_of(war: War) -> list[str]:
    return [player.id for faction in war.factions.values() for player in faction.players]


async def attendance(session: Session, war_id: int, war: War, pacing: Pacing) -> Attendance:
    contested = {clash.world for clash in war.open_clashes}
    rows = await fronts.since(session, war_id, war.turn) if contested else []
    absent = await timekeeping.stand_ins(session, people_of(war), pacing)
    return Attendance(war, absent, [each for each in rows if each.front.world in contested])


async def schedule(session: Session, row: WarRow, war: War, pacing: Pacing, due_at: int | None) -> int | None:
    """Replaces the war's jobs with those of its present wait, and returns when that is due."""
    await queues.clear_jobs(session, row)
    if war.stage is Stage.LOBBY:
        await queues.add_jobs(session, row, war.wait, [Task(JobKind.EXPIRY, due_at=session.now + IDLE_LOBBY)])
    if pacing.paused or war.stage in (Stage.LOBBY, Stage.OVER):
        return None
    here = await attendance(session, row.id, war, pacing)
    for front in here.fronts:
        if here.way(front) is Way.AUTOPILOT:
            await queues.add_jobs(session, row, front.id, [Task(JobKind.FIGHT)])
    if here.can_move_on:
        await queues.add_jobs(session, row, war.wait, [Task(JobKind.TURN)])
        return due_at  # Someone may yet take their Ready back.
    if not (pacing.deadline and (here.awaited or here.unsettled)):
        return None
    due_at = due_at or session.now + pacing.deadline
    tasks = timekeeping.deadline_tasks(session, due_at, pacing.deadline, here.awaited)
    await queues.add_jobs(session, row, war.wait, tasks)
    return due_at
