"""Battles, their snapshots and their logs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, case, func, select

from bot.store.database import Session
from bot.store.tables import battles, log, snapshots, team_threads
from rules.refusal import Refusal


@dataclass(frozen=True)
class BattleRow:
    id: int
    campaign_id: int
    channel_id: int
    open_in: int | None
    system: str
    revision: int
    message_id: int | None
    message_wait: int | None
    due_at: int | None
    pacing: str
    lobby: str
    aftermath: str | None
    wait: int | None
    given: str | None
    state: str | None = None
    """The snapshot of its latest stop. Only a lobby has none."""


class Snapshot(NamedTuple):
    wait: int
    state: str
    before: str | None


_COLUMNS = [battles.c[column.name] for column in fields(BattleRow) if column.name != "state"]
# A snapshot that has been lost must read as a damaged one, or its battle would pass for a lobby.
_LOST = "lost"
_STATE = case((battles.c.wait.is_not(None), func.coalesce(func.nullif(snapshots.c.state, ""), _LOST)))
_ROWS: Select[*tuple[Any, ...]] = select(*_COLUMNS, _STATE).outerjoin(
    snapshots, (snapshots.c.battle_id == battles.c.id) & (snapshots.c.wait == battles.c.wait)
)
# A side's private thread stands for its battle's channel.
_HERE = func.coalesce(
    select(team_threads.c.channel_id).where(team_threads.c.thread_id == bindparam("channel")).scalar_subquery(),
    bindparam("channel"),
)
_OPEN = _ROWS.where(battles.c.open_in == _HERE)
_BY_ID = _ROWS.where(battles.c.id == bindparam("id"))
_LAST_FOUGHT = (
    _ROWS.where(battles.c.channel_id == _HERE, battles.c.wait.is_not(None)).order_by(battles.c.id.desc()).limit(1)
)
_CHANGE = battles.update().where(battles.c.id == bindparam("battle"), battles.c.revision == bindparam("was"))
_POSTED = battles.update().where(battles.c.id == bindparam("battle"))
_LOG = log.insert()
_SNAPSHOT = snapshots.insert()
_STOP = (
    select(func.coalesce(snapshots.c.state, _LOST), log.c.entry)
    .select_from(log)
    .outerjoin(snapshots, (log.c.battle_id == snapshots.c.battle_id) & (log.c.wait == snapshots.c.wait))
    .where(log.c.battle_id == bindparam("battle"), log.c.wait == bindparam("wait"))
)


async def open_in(session: Session, channel: int) -> BattleRow | None:
    row = (await session.sql.execute(_OPEN, {"channel": channel})).first()
    return BattleRow(*row) if row else None


async def last_fought(session: Session, channel: int) -> BattleRow | None:
    """The channel's running battle, or else its latest finished one."""
    row = (await session.sql.execute(_LAST_FOUGHT, {"channel": channel})).first()
    return BattleRow(*row) if row else None


async def by_id(session: Session, id: int) -> BattleRow | None:
    row = (await session.sql.execute(_BY_ID, {"id": id})).first()
    return BattleRow(*row) if row else None


async def create(session: Session, campaign: int, channel: int, system: str, lobby: str) -> BattleRow:
    new = battles.insert().values(
        campaign_id=campaign,
        channel_id=channel,
        open_in=channel,
        system=system,
        lobby=lobby,
        pacing="{}",
        revision=0,
    )
    return BattleRow(*(await session.sql.execute(new.returning(*_COLUMNS))).one())


async def change(session: Session, row: BattleRow, **columns: object) -> None:
    values = {"battle": row.id, "was": row.revision, "revision": row.revision + 1}
    if (await session.sql.execute(_CHANGE, {**values, **columns})).rowcount != 1:
        raise Refusal("The battle changed at that very moment, so nothing was done. Try again.")


async def note_post(session: Session, battle: int, message: int, wait: int | None) -> None:
    await session.sql.execute(_POSTED, {"battle": battle, "message_id": message, "message_wait": wait})


async def append(session: Session, battle: int, entries: Sequence[Mapping[str, object]]) -> None:
    await session.sql.execute(_LOG, [{"battle_id": battle, "wait": None, **each} for each in entries])


async def snapshot(session: Session, battle: int, wait: int, state: str, before: str | None) -> None:
    await session.sql.execute(_SNAPSHOT, {"battle_id": battle, "wait": wait, "state": state, "before": before})


async def replace_snapshot(session: Session, battle: int, wait: int, state: str, before: str | None) -> None:
    await session.sql.execute(snapshots.delete().where(snapshots.c.battle_id == battle, snapshots.c.wait == wait))
    await snapshot(session, battle, wait, state, before)


async def snapshots_back_from(session: Session, battle: int, wait: int, most: int) -> list[Snapshot]:
    query = select(snapshots.c.wait, snapshots.c.state, snapshots.c.before).order_by(snapshots.c.wait.desc())
    rows = await session.sql.execute(query.where(snapshots.c.battle_id == battle, snapshots.c.wait <= wait).limit(most))
    return [Snapshot(*row) for row in rows]


async def stop(session: Session, battle: int, wait: int) -> tuple[str, str]:
    """A snapshot, and the report of how the battle got there."""
    state, report = (await session.sql.execute(_STOP, {"battle": battle, "wait": wait})).one()
    return state, report


async def entries(session: Session, battle: int) -> list[tuple[str, str]]:
    """The whole log in order, each entry with its kind."""
    query = select(log.c.kind, log.c.entry).where(log.c.battle_id == battle).order_by(log.c.id)
    return [(kind, entry) for kind, entry in await session.sql.execute(query)]


async def reports(session: Session, battle: int) -> Sequence[str]:
    query = select(log.c.entry).where(log.c.battle_id == battle, log.c.wait.is_not(None)).order_by(log.c.wait)
    return (await session.sql.scalars(query)).all()


async def befores(session: Session, battle: int, waits: Sequence[int]) -> dict[int, str | None]:
    query = select(snapshots.c.wait, snapshots.c.before).where(snapshots.c.battle_id == battle)
    rows = await session.sql.execute(query.where(snapshots.c.wait.in_(waits)))
    return {row.wait: row.before for row in rows}


async def running_ids(session: Session) -> Sequence[int]:
    """Of every server, whichever shard it is on."""
    query = select(battles.c.id).where(battles.c.open_in.is_not(None), battles.c.wait.is_not(None))
    return (await session.sql.scalars(query.order_by(battles.c.id))).all()


async def open_channels(session: Session, campaign: int) -> Sequence[int]:
    query = select(battles.c.open_in).where(battles.c.campaign_id == campaign, battles.c.open_in.is_not(None))
    return (await session.sql.scalars(query)).all()
