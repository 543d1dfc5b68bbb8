"""Each process posts, runs jobs and keeps time for its own servers alone."""

import asyncio
import json
import sys
from contextlib import AsyncExitStack
from datetime import datetime

import pytest

from bot.services import jobs, lobbies, posts, profiles
from bot.services.caller import Caller
from bot.settings import Settings, read_settings
from bot.store import backends, battles
from bot.store.database import Database
from bot.store.failures import Locked
from bot.store.shards import Shards
from rules.lobby import Terms
from rules.refusal import Refusal

HOUR = 3600


@pytest.fixture
async def process(database_url, clock):
    """Starts the store of a process that has some shards."""
    async with AsyncExitStack() as stack:

        async def start(*ids, of):
            database = Database(database_url, datetime.now, Shards(ids, of))
            stack.push_async_callback(database.close)
            await database.open()
            await jobs.note_uptime(database)
            return database

        yield start


async def begin(database, number):
    """A duel in a channel of that number, in a server that falls to that shard."""
    guild = (6 * 10**10 + number) << 22 | 2**22 - 1
    ann, ben = (Caller(id, id, database, None, guild, number) for id in "12")
    await lobbies.start(ann, lobbies.new_lobby("univer6/duel", None, Terms(deadline=4 * HOUR)))
    await lobbies.join(ben)
    await lobbies.begin(ann)


async def hours_left(database, *channels):
    async with database.read() as session:
        return [((await battles.open_in(session, each)).due_at - session.now) / HOUR for each in channels]


async def test_a_process_is_handed_only_its_own_work_even_if_woken_for_anothers(process, clock):
    first, rest = await process(0, of=3), await process(1, 2, of=3)
    for channel, database in ((3, first), (4, rest), (5, rest)):
        await begin(database, channel)
    clock.skip(hours=5)
    await profiles.update(first, "1", None, None, "3d", None)

    assert [sorted(await posts.channels_with_work(each)) for each in (first, rest)] == [[3], [4, 5]]
    assert not await posts.next_delivery(first, 4)
    assert not await jobs.run_next(first, 4)
    assert await posts.next_delivery(rest, 4)
    assert await jobs.run_next(rest, 4)


async def test_downtime_postpones_only_the_deadlines_of_the_shard_that_was_down(process, clock):
    up, down = await process(0, of=2), await process(1, of=2)
    await begin(up, 2)
    await begin(down, 3)
    await clock.pass_awake(up, hours=3)
    await process(1, of=2)
    assert await hours_left(up, 2, 3) == [1, 4]
    await process(0, of=2)
    assert await hours_left(up, 2, 3) == [1, 4]


async def test_changing_the_number_of_shards_gives_back_the_downtime_once(process, clock):
    whole = await process(0, of=1)
    for channel in (2, 3):
        await begin(whole, channel)
    for layout in ([(0,), (1,)], [(0, 1, 2)], [(0,)]):
        clock.skip(hours=10)
        for ids in layout:
            await process(*ids, of=sum(map(len, layout)))
        assert await hours_left(whole, 2, 3) == [4, 4]


async def test_on_postgres_shards_write_side_by_side_but_a_profile_waits_for_all(postgres_url, process, monkeypatch):
    monkeypatch.setattr(backends, "LOCK_WAIT_MS", 20)
    first, second = await process(0, of=2), await process(1, of=2)
    async with second.write():
        await begin(first, 2)
        with pytest.raises(Locked):
            await profiles.update(first, "1", None, None, "3d", None)


async def test_two_processes_start_together_on_one_database_and_each_keeps_to_its_own_server(database_url, request):
    async def tell(bot, step):
        bot.stdin.write(f"{step}\n".encode())
        return json.loads(await bot.stdout.readline())

    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE, "cwd": request.config.rootpath}
    line = (sys.executable, "-m", "tests.bot.store.shard_process", database_url)
    bots = [await asyncio.create_subprocess_exec(*line, shard, **pipes) for shard in "01"]
    try:
        async with asyncio.timeout(120):
            for bot in bots:
                await bot.stdout.readline()
            # Each is left with a report that it could not send, and a deadline an hour off.
            begun = await asyncio.gather(*(tell(bot, "start\nbegin") for bot in bots))
            assert [each["posts"][-1] for each in begun] == ["The battle begins"] * 2
            for bot in bots:
                seen = await tell(bot, "wait")
                assert seen["posts"].count("Round 1 · Move") == 1
                assert seen["posts"].count("The deadline has passed for Ann and Ben.") == 1
                assert seen["asked_about"] == [seen["channel"]]
            for bot in bots:
                await bot.communicate(b"\n")
            assert [bot.returncode for bot in bots] == [0, 0]
    finally:
        for bot in bots:
            if bot.returncode is None:
                bot.kill()
                await bot.wait()


@pytest.mark.parametrize(("ids", "shards"), [(None, (0, 1, 2, 3)), ("2", (2,)), ("3, 0-1,1", (0, 1, 3))])
def test_shard_ids_are_numbers_and_ranges(ids, shards):
    assert Settings(shard_count=4, shard_ids=ids).shards == shards


@pytest.mark.parametrize(("count", "ids"), [("2", "2"), ("4", "3-1"), ("", "1"), ("4", "a"), ("0", ""), ("many", "")])
def test_wrong_shard_settings_are_refused_by_name(monkeypatch, count, ids):
    monkeypatch.setenv("SHARD_COUNT", count)
    monkeypatch.setenv("SHARD_IDS", ids)
    with pytest.raises(Refusal, match="SHARD_IDS" if ids else "SHARD_COUNT is wrong"):
        assert read_settings().shards
