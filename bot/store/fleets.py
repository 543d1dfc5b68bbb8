"""Ships, and the ledger from which their crews' ranks are derived."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from sqlalchemy import Row, bindparam, func, select

from bot.store.database import Session
from bot.store.tables import battles, experience, ships
from rules.campaign.fleet import Deed, FleetShip, ShipRecord
from rules.names import key

_OURS = ships.c.campaign_id == bindparam("campaign")
_LEDGER = select(experience).where(experience.c.campaign_id == ships.c.campaign_id, experience.c.crew == ships.c.crew)
_TOTALS = (
    _LEDGER.with_only_columns(func.sum(column)).scalar_subquery()
    for column in (experience.c.battles, experience.c.kills)
)
_SHIPS = (
    select(ships.c.record, *_TOTALS, battles.c.channel_id)
    .outerjoin(battles, battles.c.id == ships.c.battle_id)
    .where(_OURS)
    .order_by(ships.c.id)
)
_NAMED = _SHIPS.where(ships.c.name_key == bindparam("name"))
_OWNED = _SHIPS.where(ships.c.owner_id.in_(bindparam("owners", expanding=True)))
_NUMBERED = _SHIPS.where(ships.c.id.in_(bindparam("ids", expanding=True)))
_REGISTER = (
    select(ships.c.id, ships.c.name, ships.c.name_key, ships.c.owner_id, ships.c.status, ships.c.crew)
    .where(_OURS)
    .order_by(ships.c.id)
)
_SAVE = ships.update().where(_OURS, ships.c.id == bindparam("ship"))
_DEEDS = select(*(experience.c[field] for field in Deed.model_fields)).where(
    experience.c.campaign_id == bindparam("campaign")
)
_RECORD = _DEEDS.where(experience.c.crew == bindparam("crew")).order_by(experience.c.id.desc()).limit(bindparam("most"))


async def of_campaign(session: Session, campaign: int) -> list[FleetShip]:
    return list(map(_ship, await session.sql.execute(_SHIPS, {"campaign": campaign})))


async def owned_by(session: Session, campaign: int, owners: Collection[str]) -> list[FleetShip]:
    return list(map(_ship, await session.sql.execute(_OWNED, {"campaign": campaign, "owners": list(owners)})))


async def numbered(session: Session, campaign: int, ids: Collection[int]) -> list[FleetShip]:
    return list(map(_ship, await session.sql.execute(_NUMBERED, {"campaign": campaign, "ids": list(ids)})))


async def named(session: Session, campaign: int, name: str) -> FleetShip | None:
    row = (await session.sql.execute(_NAMED, {"campaign": campaign, "name": key(name)})).first()
    return _ship(row) if row else None


async def register(session: Session, campaign: int) -> Sequence[Row[int, str, str, str, str, int]]:
    """Each ship's id, name, name_key, owner_id, status and crew, without the cost of reading its record."""
    return (await session.sql.execute(_REGISTER, {"campaign": campaign})).all()


async def add(session: Session, campaign: int, records: Sequence[ShipRecord]) -> None:
    if records:
        await session.sql.execute(
            ships.insert(), [{"campaign_id": campaign, "id": each.id, **_columns(each)} for each in records]
        )


async def save(session: Session, campaign: int, changed: Sequence[FleetShip]) -> None:
    if changed:
        await session.sql.execute(
            _SAVE, [{"campaign": campaign, "ship": ship.id, **_columns(ship.record)} for ship in changed]
        )


async def strike_off(session: Session, campaign: int, gone: Sequence[FleetShip]) -> None:
    await session.sql.execute(
        ships.delete().where(ships.c.campaign_id == campaign, ships.c.id.in_([ship.id for ship in gone]))
    )
    crews = experience.c.crew.in_([ship.crew.number for ship in gone])
    await session.sql.execute(experience.delete().where(experience.c.campaign_id == campaign, crews))


async def credit(session: Session, campaign: int, deeds: Sequence[Deed]) -> None:
    """The table refuses a cause that a crew already has."""
    if deeds:
        await session.sql.execute(experience.insert(), [{"campaign_id": campaign, **dict(deed)} for deed in deeds])
    if any(deed.battles < 0 or deed.kills < 0 for deed in deeds):
        await _balance(session, campaign)


async def credited_for(session: Session, campaign: int, cause: str) -> list[FleetShip]:
    """The ships whose crews have this in their records."""
    deeds = experience.alias()
    crews = select(deeds.c.crew).where(deeds.c.campaign_id == campaign, deeds.c.cause == cause)
    return list(map(_ship, await session.sql.execute(_SHIPS.where(ships.c.crew.in_(crews)), {"campaign": campaign})))


async def crewed_by(session: Session, campaign: int, crews: Collection[int]) -> list[FleetShip]:
    return list(map(_ship, await session.sql.execute(_SHIPS.where(ships.c.crew.in_(crews)), {"campaign": campaign})))


async def causes(session: Session, campaign: int, crew: int) -> set[str]:
    ours = select(experience.c.cause).where(experience.c.campaign_id == campaign, experience.c.crew == crew)
    return set(await session.sql.scalars(ours))


async def take_back(session: Session, campaign: int, cause: str) -> None:
    await session.sql.execute(
        experience.delete().where(experience.c.campaign_id == campaign, experience.c.cause == cause)
    )
    await _balance(session, campaign)


async def _balance(session: Session, campaign: int) -> None:
    """A total below nothing would swallow what the crew earns next, so a line of its record makes it up."""
    total, kills = func.sum(experience.c.battles), func.sum(experience.c.kills)
    short = select(experience.c.crew, total, kills).where(experience.c.campaign_id == campaign)
    rows = await session.sql.execute(short.group_by(experience.c.crew).having((total < 0) | (kills < 0)))
    for crew, battles_held, kills_held in rows.all():
        used = await causes(session, campaign, crew)
        deed = Deed(
            crew=crew,
            cause=next(cause for number in count(1) if (cause := f"balance {number}") not in used),
            at=session.now,
            note="A total cannot fall below 0",
            battles=max(-battles_held, 0),
            kills=max(-kills_held, 0),
        )
        await credit(session, campaign, [deed])


async def record(session: Session, campaign: int, crew: int, most: int) -> list[Deed]:
    """Newest first."""
    rows = await session.sql.execute(_RECORD, {"campaign": campaign, "crew": crew, "most": most})
    return [Deed(**row) for row in rows.mappings()]


async def ledger(session: Session, campaign: int) -> list[Deed]:
    rows = await session.sql.execute(_DEEDS.order_by(experience.c.id), {"campaign": campaign})
    return [Deed(**row) for row in rows.mappings()]


async def commit_to(session: Session, campaign: int, battle: int, ids: Collection[int]) -> None:
    await session.sql.execute(
        ships.update().where(ships.c.campaign_id == campaign, ships.c.id.in_(ids)).values(battle_id=battle)
    )


async def release_from(session: Session, battle: int) -> None:
    await session.sql.execute(ships.update().where(ships.c.battle_id == battle).values(battle_id=None))


def _ship(row: Any) -> FleetShip:
    record, total, kills, fighting_in = row
    return FleetShip(ShipRecord.model_validate_json(record), total, kills, fighting_in)


def _columns(record: ShipRecord) -> dict[str, object]:
    return {
        "name": record.name,
        "name_key": key(record.name),
        "owner_id": record.owner.id,
        "status": record.status.value,
        "crew": record.crew.number,
        "record": record.model_dump_json(),
    }
