"""The designs that a player is working on in a campaign. No query here reaches another player's."""

from dataclasses import dataclass

from sqlalchemy import bindparam, func, select

from bot.store.campaign_rows import CAMPAIGN, CampaignRows, insert_into
from bot.store.tables import design_drafts as drafts
from rules.campaign.kept_draft import KeptDraft

_THEIRS = (drafts.c.campaign_id == CAMPAIGN) & (drafts.c.user_id == bindparam("user"))
_THAT = _THEIRS & (drafts.c.id == bindparam("draft"))
_ALL = select(drafts.c.id, drafts.c.record).where(_THEIRS).order_by(drafts.c.recency.desc())
_ONE = select(drafts.c.record).where(_THAT)
_LATEST = select(func.max(drafts.c.recency)).where(_THEIRS)
_ADD = insert_into(drafts).returning(drafts.c.id)
_SAVE, _DROP = drafts.update().where(_THAT), drafts.delete().where(_THAT)


@dataclass(frozen=True)
class DesignDrafts(CampaignRows):
    user: str

    async def all(self) -> dict[int, KeptDraft]:
        """By row id, which is never reused. The one that was worked on last comes first."""
        return {id: KeptDraft.model_validate_json(record) for id, record in await self._run(_ALL, user=self.user)}

    async def one(self, id: int) -> KeptDraft | None:
        record = (await self._run(_ONE, user=self.user, draft=id)).scalar()
        return KeptDraft.model_validate_json(record) if record else None

    async def add(self, draft: KeptDraft) -> int:
        return int((await self._run(_ADD, user_id=self.user, **await self._columns(draft))).scalar_one())

    async def save(self, id: int, draft: KeptDraft) -> None:
        await self._run(_SAVE, user=self.user, draft=id, **await self._columns(draft))

    async def drop(self, id: int) -> None:
        await self._run(_DROP, user=self.user, draft=id)

    async def _columns(self, draft: KeptDraft) -> dict[str, object]:
        latest = (await self._run(_LATEST, user=self.user)).scalar() or 0
        return {"recency": latest + 1, "record": draft.model_dump_json()}
