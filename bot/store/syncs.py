"""A digest of the commands that Discord was last given."""

from sqlalchemy import select

from bot.store.database import Database
from bot.store.tables import synced


async def last(database: Database) -> str | None:
    async with database.read() as session:
        digest: str | None = await session.sql.scalar(select(synced.c.digest))
        return digest


async def note(database: Database, digest: str) -> None:
    async with database.write(everywhere=True) as session:
        await session.sql.execute(synced.delete())
        await session.sql.execute(synced.insert().values(digest=digest))
