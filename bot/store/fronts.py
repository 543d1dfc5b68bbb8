"""Where and how each of a war's battles is fought."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from bot.store.database import Session
from bot.store.tables import fronts, wars
from bot.war_status import Front


@dataclass(frozen=True)
class FrontRow:
    id: int
    war_id: int
    turn: int
    channel_id: int | None
    """Its thread, or the war's channel if it could have none. None until then, and if no person is to fight it."""
    battle_id: int | None
    front: Front


async def by_id(session: Session, id: int) -> FrontRow | None:
    return next(iter(await _found(session, fronts.c.id == id)), None)


async def of_battle(session: Session, battle: int) -> FrontRow | None:
    return next(iter(await _found(session, fronts.c.battle_id == battle)), None)


async def since(session: Session, war: int, turn: int) -> list[FrontRow]:
    return await _found(session, (fronts.c.war_id == war) & (fronts.c.turn >= turn))


async def in_channel(session: Session, channel: int) -> list[FrontRow]:
    return await _found(session, fronts.c.channel_id == channel)


async def threads_of(session: Session, campaign: int) -> set[int]:
    query = select(fronts.c.channel_id).join_from(fronts, wars).where(wars.c.campaign_id == campaign)
    return set(await session.sql.scalars(query))


async def _found(session: Session, which: ColumnElement[bool]) -> list[FrontRow]:
    rows = await session.sql.execute(select(fronts).where(which).order_by(fronts.c.id))
    return [
        FrontRow(id, war, turn, channel, battle, Front.model_validate_json(record))
        for id, war, turn, channel, battle, record in rows
    ]


async def add(session: Session, war: int, turn: int, front: Front) -> FrontRow:
    new = fronts.insert().values(war_id=war, turn=turn, record=front.model_dump_json())
    id = (await session.sql.execute(new.returning(fronts.c.id))).scalar_one()
    return FrontRow(id, war, turn, None, None, front)


async def save(session: Session, row: FrontRow) -> None:
    columns = {"channel_id": row.channel_id, "battle_id": row.battle_id}
    await session.sql.execute(
        fronts.update().where(fronts.c.id == row.id).values(record=row.front.model_dump_json(), **columns)
    )
