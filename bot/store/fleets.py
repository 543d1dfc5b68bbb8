"""Ships, and the ledger from which their crews' ranks are derived."""

from collections.abc import Collection, Mapping, Sequence

from pydantic import JsonValue
from sqlalchemy import bindparam, func, select

from bot.store.database import Session
from bot.store.tables import battles, experience, ships
from rules.campaign.fleet import Deed, FleetShip, Member
from rules.names import key
from rules.systems import SYSTEMS

_OF_CAMPAIGN = ships.c.campaign_id == bindparam("campaign")
_SHIPS = (
    select(
        ships.c.id,
        ships.c.name,
        ships.c.owner_id,
        ships.c.owner_name,
        ships.c.system,
        ships.c.design,
        func.sum(experience.c.battles),
        func.sum(experience.c.kills),
        battles.c.channel_id,
    )
    .join(experience, experience.c.ship_id == ships.c.id)
    .outerjoin(battles, battles.c.id == ships.c.battle_id)
    .where(_OF_CAMPAIGN)
    .group_by(ships.c.id, battles.c.id)
    .order_by(ships.c.id)
)
_ONE_SHIP = _SHIPS.where(ships.c.id == bindparam("ship"))
_NAMES = select(ships.c.name, ships.c.id, ships.c.owner_id).where(_OF_CAMPAIGN).order_by(ships.c.id)
_ADD = ships.insert().returning(ships.c.id, sort_by_parameter_order=True)
_CREDIT = experience.insert()


async def of_campaign(session: Session, campaign: int) -> list[FleetShip]:
    rows = await session.sql.execute(_SHIPS, {"campaign": campaign})
    return [FleetShip(*row[:4], SYSTEMS[row.system], *row[5:]) for row in rows]


async def ship(session: Session, campaign: int, id: int) -> FleetShip:
    row = (await session.sql.execute(_ONE_SHIP, {"campaign": campaign, "ship": id})).one()
    return FleetShip(*row[:4], SYSTEMS[row.system], *row[5:])


async def register(session: Session, campaign: int) -> dict[str, tuple[int, str]]:
    """Each ship's id and owner, by name."""
    return {name: (id, owner) for name, id, owner in await session.sql.execute(_NAMES, {"campaign": campaign})}


def new_ship(
    campaign: int,
    owner: Member,
    name: str,
    system: str,
    design: Mapping[str, JsonValue] | None,
    kept_from: str | None = None,
) -> dict[str, object]:
    return {
        "campaign_id": campaign,
        "owner_id": owner.id,
        "owner_name": owner.name,
        "name": name,
        "name_key": key(name),
        "system": system,
        "design": design,
        "kept_from": kept_from,
    }


async def add(session: Session, new: Sequence[Mapping[str, object]]) -> Sequence[int]:
    return (await session.sql.scalars(_ADD, new)).all()


async def any_kept(session: Session, origins: Collection[str]) -> bool:
    return await session.sql.scalar(select(ships.c.id).where(ships.c.kept_from.in_(origins)).limit(1)) is not None


async def credit(session: Session, deeds: Sequence[tuple[int, str, Deed]]) -> None:
    """Takes a ship, a cause and a deed each. The table refuses a cause that a ship already has."""
    if deeds:
        await session.sql.execute(_CREDIT, [{"ship_id": id, "cause": cause, **vars(deed)} for id, cause, deed in deeds])


async def record(session: Session, ship: int) -> list[Deed]:
    lines = select(experience.c.at, experience.c.note, experience.c.battles, experience.c.kills)
    query = lines.where(experience.c.ship_id == ship).order_by(experience.c.id)
    return [Deed(*row) for row in await session.sql.execute(query)]


async def commit_to(session: Session, battle: int, ids: Collection[int]) -> None:
    await session.sql.execute(ships.update().where(ships.c.id.in_(ids)).values(battle_id=battle))


async def release_from(session: Session, battle: int) -> None:
    await session.sql.execute(ships.update().where(ships.c.battle_id == battle).values(battle_id=None))
