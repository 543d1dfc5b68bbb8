"""Work that outlives the command that caused it: posts to send and jobs to run."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import bindparam, select

from bot.store.battles import BattleRow
from bot.store.database import Session
from bot.store.tables import jobs, outbox


class PostKind(StrEnum):
    LOBBY = "lobby"
    REPORT = "report"
    ROLL_CALL = "roll_call"
    ENDING = "ending"


@dataclass(frozen=True)
class Post:
    id: int
    battle_id: int
    kind: str
    wait: int | None


@dataclass(frozen=True)
class Job:
    id: int
    battle_id: int
    wait: int
    player_id: str


_POST = outbox.insert()
_POSTS = (
    select(outbox.c.id, outbox.c.battle_id, outbox.c.kind, outbox.c.wait)
    .where(outbox.c.channel_id == bindparam("channel"))
    .order_by(outbox.c.id)
)
_SENT = outbox.delete().where(outbox.c.id.in_(bindparam("ids", expanding=True)))
_JOB = jobs.insert()
_NEXT_JOB = (
    select(jobs.c.id, jobs.c.battle_id, jobs.c.wait, jobs.c.player_id)
    .where(jobs.c.channel_id == bindparam("channel"), jobs.c.due_at <= bindparam("now"))
    .order_by(jobs.c.id)
    .limit(1)
)
_DONE = jobs.delete().where(jobs.c.id == bindparam("id"))


async def post(session: Session, battle: BattleRow, kind: PostKind, wait: int | None = None) -> None:
    await session.sql.execute(_POST, {**_about(session, battle), "kind": kind.value, "wait": wait})


async def posts(session: Session, channel: int) -> list[Post]:
    return [Post(*row) for row in await session.sql.execute(_POSTS, {"channel": channel})]


async def remove_posts(session: Session, ids: Sequence[int]) -> None:
    await session.sql.execute(_SENT, {"ids": ids})


async def call_autopilot(session: Session, battle: BattleRow, wait: int, player: str) -> None:
    job = {"kind": "autopilot", "wait": wait, "player_id": player, "due_at": 0}
    await session.sql.execute(_JOB, {**_about(session, battle), **job})


async def next_job(session: Session, channel: int) -> Job | None:
    row = (await session.sql.execute(_NEXT_JOB, {"channel": channel, "now": session.now})).first()
    return Job(*row) if row else None


async def remove_job(session: Session, id: int) -> None:
    await session.sql.execute(_DONE, {"id": id})


async def channels_with_work(session: Session) -> Sequence[int]:
    due = select(jobs.c.channel_id).where(jobs.c.due_at <= session.now)
    return (await session.sql.scalars(select(outbox.c.channel_id).union(due))).all()


def _about(session: Session, battle: BattleRow) -> dict[str, object]:
    session.woken.add(battle.channel_id)
    return {"battle_id": battle.id, "channel_id": battle.channel_id}
