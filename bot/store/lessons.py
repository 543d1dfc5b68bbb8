"""The lessons that reports have given each player."""

from collections.abc import Collection

from sqlalchemy import bindparam, select

from bot.store.database import Session
from bot.store.tables import battles, lessons

_HAD = select(lessons.c.user_id, lessons.c.lesson).where(lessons.c.user_id.in_(bindparam("users", expanding=True)))
_CAMPAIGN = select(battles.c.campaign_id).where(battles.c.id == bindparam("battle"))


async def had_by_all(session: Session, users: Collection[str]) -> set[str]:
    return set.intersection(*(await _had(session, users)).values())


async def note(session: Session, battle: int, users: Collection[str], taught: Collection[str]) -> None:
    campaign = await session.sql.scalar(_CAMPAIGN, {"battle": battle})
    new = [
        {"user_id": user, "lesson": lesson, "campaign_id": campaign}
        for user, had in (await _had(session, users)).items()
        for lesson in taught
        if lesson not in had
    ]
    if new and campaign:  # It may have been deleted while the report was being sent.
        await session.sql.execute(lessons.insert(), new)


async def _had(session: Session, users: Collection[str]) -> dict[str, set[str]]:
    had: dict[str, set[str]] = {user: set() for user in users}
    for user, lesson in await session.sql.execute(_HAD, {"users": list(users)}):
        had[user].add(lesson)
    return had
