"""Campaigns, their GMs and their own designs."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import bindparam, select

from bot.store.database import Session
from bot.store.tables import campaigns, designs, game_masters
from rules.campaign.fleet import Campaign
from rules.library.designs import Blueprint
from rules.names import key
from rules.systems import SYSTEMS

_IN_CHANNEL = (
    select(campaigns.c.id, campaigns.c.name, game_masters.c.user_id)
    .outerjoin(game_masters)
    .where(campaigns.c.channel_id == bindparam("channel"))
)
_DESIGNS = (
    select(designs.c.system, designs.c.design, designs.c.author_id)
    .where(designs.c.campaign_id == bindparam("campaign"))
    .order_by(designs.c.system, designs.c.name_key)
)


async def in_channel(session: Session, channel: int) -> Campaign | None:
    rows = (await session.sql.execute(_IN_CHANNEL, {"channel": channel})).all()
    return Campaign(rows[0].id, rows[0].name, tuple(row.user_id for row in rows if row.user_id)) if rows else None


async def create(session: Session, guild: int, channel: int) -> Campaign:
    new = campaigns.insert().values(guild_id=guild, channel_id=channel).returning(campaigns.c.id)
    return Campaign((await session.sql.execute(new)).scalar_one(), None, ())


async def rename(session: Session, campaign: int, name: str) -> None:
    await session.sql.execute(campaigns.update().where(campaigns.c.id == campaign).values(name=name))


async def appoint(session: Session, campaign: int, user: str) -> None:
    await session.sql.execute(game_masters.insert().values(campaign_id=campaign, user_id=user))


async def own_designs(session: Session, campaign: int) -> list[tuple[Blueprint, str]]:
    """Each with the user who imported it."""
    return [
        (Blueprint(SYSTEMS[system], SYSTEMS[system].design_model.model_validate(design)), author)
        for system, design, author in await session.sql.execute(_DESIGNS, {"campaign": campaign})
    ]


async def put_designs(session: Session, campaign: int, author: str, blueprints: Sequence[Blueprint]) -> None:
    rows: list[Mapping[str, Any]] = [
        {
            "campaign_id": campaign,
            "system": each.system.id,
            "name_key": key(each.design.name),
            "author_id": author,
            "design": each.design.model_dump(mode="json"),
        }
        for each in blueprints
    ]
    same = (column == bindparam(column.name) for column in designs.primary_key)
    await session.sql.execute(designs.delete().where(*same), rows)
    await session.sql.execute(designs.insert(), rows)
