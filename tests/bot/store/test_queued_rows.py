from datetime import datetime

from alembic import command
from sqlalchemy import text

from bot.store import migrations, queues
from bot.store.database import Database

BEFORE_WARS = (
    "INSERT INTO campaigns (id, guild_id, channel_id, charter) VALUES (1, 1, 5, '{}')",
    "INSERT INTO battles (id, campaign_id, channel_id, system, revision, lobby, pacing) VALUES (7,1,5,'',0,'','')",
    "INSERT INTO outbox (battle_id, channel_id, kind, wait, nonce) VALUES (7, 5, 'report', 3, 'abc')",
    "INSERT INTO jobs (battle_id, channel_id, kind, wait, player_id, due_at) VALUES (7, 5, 'deadline', 3, '', 9)",
)


async def test_posts_and_jobs_that_were_queued_before_there_were_wars_are_kept(database_url):
    database = Database(database_url, datetime.now)
    try:
        async with database.engine.begin() as connection:
            await connection.run_sync(lambda sync: command.upgrade(migrations.configured(sync), "0006"))
            for statement in BEFORE_WARS:
                await connection.execute(text(statement))
        await database.open()
        async with database.read() as session:
            (post,), job = await queues.posts(session, 5), await queues.next_job(session, 5)
    finally:
        await database.close()
    assert (post.battle_id, post.war_id, post.wait, post.nonce) == (7, None, 3, "abc")
    assert (job.battle_id, job.war_id, job.kind) == (7, None, "deadline")
