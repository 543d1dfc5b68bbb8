"""Campaigns, with their history, their own designs and the battles being entered by hand."""

from collections.abc import Sequence

from sqlalchemy import bindparam, func, select

from bot.store.database import Session
from bot.store.tables import campaigns, drafts, history, imported
from rules.campaign.archive import Imported
from rules.campaign.campaign import Campaign, Charter, Engagement, Happening
from rules.campaign.draft import Draft
from rules.names import key

_CAMPAIGN = select(campaigns.c.id, campaigns.c.charter)
_IN_CHANNEL = _CAMPAIGN.where(campaigns.c.channel_id == bindparam("channel"))
_BY_ID = _CAMPAIGN.where(campaigns.c.id == bindparam("id"))
_IMPORTED = (
    select(imported.c.record)
    .where(imported.c.campaign_id == bindparam("campaign"))
    .order_by(imported.c.system, imported.c.kind, imported.c.name_key)
)


async def in_channel(session: Session, channel: int) -> Campaign | None:
    row = (await session.sql.execute(_IN_CHANNEL, {"channel": channel})).first()
    return Campaign(id=row.id, **row.charter) if row else None


async def by_id(session: Session, id: int) -> Campaign:
    return Campaign(id=id, **(await session.sql.execute(_BY_ID, {"id": id})).one().charter)


async def create(session: Session, guild: int, channel: int, charter: Charter) -> Campaign:
    fields = charter.model_dump(mode="json")
    new = campaigns.insert().values(guild_id=guild, channel_id=channel, charter=fields).returning(campaigns.c.id)
    return Campaign(id=(await session.sql.execute(new)).scalar_one(), **fields)


async def save(session: Session, campaign: Campaign) -> None:
    charter = campaign.model_dump(mode="json", exclude={"id"})
    await session.sql.execute(campaigns.update().where(campaigns.c.id == campaign.id).values(charter=charter))


async def delete(session: Session, campaign: int) -> None:
    """Everything that belongs to it goes too."""
    await session.sql.execute(campaigns.delete().where(campaigns.c.id == campaign))


async def own_designs(session: Session, campaign: int) -> list[Imported]:
    return list(map(Imported.model_validate_json, await session.sql.scalars(_IMPORTED, {"campaign": campaign})))


async def put_designs(session: Session, campaign: int, designs: Sequence[Imported]) -> None:
    rows = [
        {
            "campaign_id": campaign,
            "system": each.system_id,
            "kind": each.kind,
            "name_key": key(each.name),
            "record": each.model_dump_json(),
        }
        for each in designs
    ]
    if rows:
        same = (column == bindparam(column.name) for column in imported.primary_key)
        await session.sql.execute(imported.delete().where(*same), rows)
        await session.sql.execute(imported.insert(), rows)


async def drop_design(session: Session, campaign: int, design: Imported) -> None:
    which = (campaign, design.system_id, design.kind, key(design.name))
    await session.sql.execute(
        imported.delete().where(*(column == value for column, value in zip(imported.primary_key, which, strict=True)))
    )


async def chronicle(
    session: Session,
    campaign: Campaign,
    text: str,
    at: int | None = None,
    engagement: Engagement | None = None,
    toll: str = "",
) -> Happening:
    """Battles are numbered apart from the other entries, and one that is taken back keeps its number."""
    happening = Happening(
        id=await history_length(session, campaign.id) + 1,
        at=at or session.now,
        month=campaign.month,
        text=text[:600],
        engagement=engagement,
        battle=await _last_battle(session, campaign.id) + 1 if engagement else None,
        toll=toll,
    )
    await add_history(session, campaign.id, [happening])
    return happening


async def _last_battle(session: Session, campaign: int) -> int:
    latest = await happenings(session, campaign, only_battles=True, most=1)
    return max((each.number or 0 for each in latest), default=0)


async def add_history(session: Session, campaign: int, happenings: Sequence[Happening]) -> None:
    if happenings:
        await session.sql.execute(
            history.insert(), [{"campaign_id": campaign, **_columns(each)} for each in happenings]
        )


async def rewrite(session: Session, campaign: int, happening: Happening) -> None:
    which = (history.c.campaign_id == campaign) & (history.c.id == happening.id)
    await session.sql.execute(history.update().where(which).values(_columns(happening)))


async def happening(session: Session, campaign: int, id: int) -> Happening | None:
    found = await session.sql.scalar(
        select(history.c.record).where(history.c.campaign_id == campaign, history.c.id == id)
    )
    return Happening.model_validate_json(found) if found else None


async def happenings(
    session: Session, campaign: int, *, only_battles: bool = False, skip: int = 0, most: int | None = None
) -> list[Happening]:
    """Newest first. The battles include those that were taken back."""
    query = select(history.c.record).where(history.c.campaign_id == campaign).order_by(history.c.id.desc())
    query = query.where(history.c.is_battle) if only_battles else query
    return list(map(Happening.model_validate_json, await session.sql.scalars(query.offset(skip).limit(most))))


async def battles_standing(session: Session, campaign: int) -> list[tuple[Happening, Engagement]]:
    """Newest first."""
    fought = await happenings(session, campaign, only_battles=True)
    return [(each, each.engagement) for each in fought if each.engagement]


async def history_length(session: Session, campaign: int) -> int:
    return await session.sql.scalar(select(func.max(history.c.id)).where(history.c.campaign_id == campaign)) or 0


async def all_drafts(session: Session, campaign: int) -> dict[int, Draft]:
    """By row id, which is never reused, and so is what their buttons carry."""
    rows = await session.sql.execute(
        select(drafts.c.id, drafts.c.record).where(drafts.c.campaign_id == campaign).order_by(drafts.c.id)
    )
    return {id: Draft.model_validate_json(record) for id, record in rows}


async def add_draft(session: Session, campaign: int, draft: Draft) -> int:
    new = drafts.insert().values(campaign_id=campaign, record=draft.model_dump_json())
    return int((await session.sql.execute(new.returning(drafts.c.id))).scalar_one())


async def save_draft(session: Session, id: int, draft: Draft) -> None:
    await session.sql.execute(drafts.update().where(drafts.c.id == id).values(record=draft.model_dump_json()))


async def drop_draft(session: Session, id: int) -> None:
    await session.sql.execute(drafts.delete().where(drafts.c.id == id))


def _columns(happening: Happening) -> dict[str, object]:
    return {"id": happening.id, "is_battle": happening.number is not None, "record": happening.model_dump_json()}
