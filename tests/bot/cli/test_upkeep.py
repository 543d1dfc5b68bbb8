"""Backing up, restoring, moving to PostgreSQL, and the health check."""

import shutil
from pathlib import Path

import pytest

from bot.store import moving
from bot.store.tables import metadata
from rules.refusal import Refusal
from tests.bot.warfare import begin_war, ready, stored_war
from tests.club import open_club, text_of


@pytest.fixture
async def club(sqlite_url, clock, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    async with open_club(sqlite_url, clock) as club:
        yield club


async def assert_restored(club, before):
    """All that is new is the stop at which the dice were sealed again."""
    after = await club.stored()
    assert [row.kind for row in after["log"][len(before["log"]) :]] == ["reseal", "report"]
    assert [(row.given, row.due_at) for row in after["battles"]] == [
        (row.given, row.due_at) for row in before["battles"]
    ]
    added = {"log": 2, "snapshots": 1}
    assert {*before["lessons"]} <= {*after["lessons"]}, "its report may teach more"
    for table in before.keys() - {"battles", "outbox", "lessons"}:
        assert after[table][: len(after[table]) - added.get(table, 0)] == before[table]


async def test_a_backup_of_a_live_bot_is_restored_over_a_ruined_database_and_plays_on(club, command_line):
    await club.begin("univer6/duel", club.ben)
    await command_line("backup", "backup.db")
    await club.say(club.ann, "move", ship="A1", order="L")
    before = await club.stored()
    async with club.database.write() as session:
        await session.sql.exec_driver_sql("DELETE FROM campaigns")
        await command_line("backup", "backup.db")
    assert Path("backup.db").stat().st_mode & 0o077 == 0
    with pytest.raises(Refusal, match="Stop the bot first"):
        await command_line("restore", "backup.db")

    # As a crash would leave it, with a write-ahead log that must not be replayed.
    shutil.copy("quarterdeck.db-wal", "log")
    await club.database.close()
    shutil.move("log", "quarterdeck.db-wal")
    await command_line("restore", "backup.db")
    await assert_restored(club, before)

    await club.database.close()
    Path("quarterdeck.db").write_text("ruined " * 100)
    _, restored = await command_line("restore", "backup.db")
    assert Path(restored["replaced"]).read_text() == "ruined " * 100
    await club.restart()
    await assert_restored(club, before)
    for who in (club.ann, club.ben):
        await club.ready(who)
    assert "A1 turns 60° left" in text_of(club.latest())


async def test_what_cannot_be_copied_is_refused_and_no_file_is_touched(club, command_line, tmp_path):
    Path("notes").write_text("my notes " * 100)
    files = sorted(tmp_path.iterdir())
    for arguments, settings, told in [
        (("backup", "notes"), {}, "not an earlier backup"),
        (("backup", "quarterdeck.db"), {}, "not an earlier backup"),
        (("backup", "missing/backup.db"), {}, "No such file or directory"),
        (("backup", "backup.db"), {"database_url": "sqlite:///missing.db"}, "no database at missing.db"),
        (("backup", "backup.db"), {"database_url": "postgresql://localhost/q"}, "Use pg_dump"),
        (("restore", "notes"), {}, "not a Quarterdeck database"),
        (("restore", "missing.db"), {}, "no database at missing.db"),
        (("move-to-postgres", "quarterdeck.db"), {}, "Set DATABASE_URL to the PostgreSQL database"),
    ]:
        with pytest.raises(Refusal, match=told):
            await command_line(*arguments, **settings)
    assert sorted(tmp_path.iterdir()) == files
    assert Path("notes").read_text() == "my notes " * 100


async def test_a_move_reads_every_row_once_a_batch_at_a_time(club, monkeypatch):
    """This half of a move needs no PostgreSQL, so it is tested on every run."""
    monkeypatch.setattr(moving, "_BATCH", 2)
    await club.begin("univer6/duel", club.ben)
    stored = await club.stored()
    assert len(stored["lessons"]) > 2
    async with club.database.read() as session:
        for name, rows in stored.items():
            batches = [batch async for batch in moving.batches(session, metadata.tables[name])]
            assert [row for batch in batches for row in batch] == [row._asdict() for row in rows]
            assert all(len(batch) <= 2 for batch in batches)


async def test_a_database_moved_to_postgres_is_the_same_and_plays_on(postgres_url, club, command_line):
    await club.say(club.ann, "profile", time_zone="tokyo")
    await club.say(club.ann, "campaign create", name="War")
    await club.say(club.ann, "fleet add", name="Osprey", design="univer6/Lance")
    await club.record(club.ann, "Ann")
    await club.say(club.ann, "design", design="univer6/Lance")
    await club.begin("univer6/duel", club.ben, deadline="8h")
    await club.say(club.ann, "move", ship="A1", order="L")
    before = await club.stored()

    _, moved = await command_line("move-to-postgres", "quarterdeck.db", database_url=postgres_url)
    assert all(moved["rows"][table] == len(rows) for table, rows in before.items())
    with pytest.raises(Refusal, match="Move into an empty database"):
        await command_line("move-to-postgres", "quarterdeck.db", database_url=postgres_url)
    await club.restart(database_url=postgres_url)
    assert await club.stored() == before
    assert "Lance Mk 2" in await club.say(club.ann, "design")

    assert "The battle is over" in await club.fight(club.ann, club.ben)
    await club.begin(where=club.guild.create_text_channel("other"))
    nonces = [each.json["nonce"] for each in club.env.http_requests if each.path.endswith("/messages")]
    assert len(set(nonces)) == len(nonces)


async def test_a_restored_war_is_the_same_but_for_its_seed_and_plays_on(club, command_line):
    await begin_war(club, club.ann)
    await club.press(club.ann, "Suggest orders", await club.reply(club.ann, "war orders"))
    before = await stored_war(club)
    await command_line("backup", "backup.db")
    await club.say(club.ann, "war end")
    await club.database.close()
    await command_line("restore", "backup.db")
    await club.restart()
    restored = await stored_war(club)
    assert restored.seed != before.seed
    assert restored.but(seed=before.seed) == before
    await ready(club, club.ann)
    assert (await stored_war(club)).turn == 2


async def test_a_war_moved_to_postgres_is_the_same_and_plays_on(postgres_url, club, command_line):
    await begin_war(club, club.ann)
    before = await club.stored()
    await command_line("move-to-postgres", "quarterdeck.db", database_url=postgres_url)
    await club.restart(database_url=postgres_url)
    assert await club.stored() == before
    await ready(club, club.ann)
    assert (await stored_war(club)).turn == 2


async def test_health_follows_the_heartbeat_of_this_processs_shards(database_url, clock, command_line):
    async def problem(ids):
        code, told = await command_line("health", database_url=database_url, shard_count=2, shard_ids=ids)
        assert code == (not told["healthy"])
        return told["problem"]

    assert "database" in await problem("0")
    async with open_club(database_url, clock, shard_count=2, shard_ids="0") as club:
        assert await problem("0") is None
        assert await problem("0-1") == "No heartbeat in 90 seconds from shard 1."
        clock.skip(hours=1)
        assert await problem("0")
        await club.wait(1)
        assert await problem("0") is None
