"""The base of each store that keeps one kind of a campaign's records."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import BindParameter, CursorResult, Executable, Insert, Table, bindparam

from bot.store.database import Session

CAMPAIGN: BindParameter[int] = bindparam("campaign")
"""In a statement, the id of the campaign that it is run for."""


def insert_into(table: Table) -> Insert:
    return table.insert().values(campaign_id=CAMPAIGN)


@dataclass(frozen=True)
class CampaignRows:
    session: Session
    campaign: int

    async def _run(self, statement: Executable, **values: object) -> CursorResult[*tuple[Any, ...]]:
        return await self.session.sql.execute(statement, {"campaign": self.campaign, **values})

    async def _run_for_each(self, statement: Executable, rows: Sequence[Mapping[str, object]]) -> None:
        if rows:
            await self.session.sql.execute(statement, [{"campaign": self.campaign, **row} for row in rows])
