"""Taps on a draft that overlap, and trials that hold up nobody else."""

import asyncio
import threading
from dataclasses import replace

import pytest

from bot.services import drafting, trials
from bot.services.caller import Caller
from bot.services.fleets import NewShips, fleet_of
from bot.store.database import Database
from rules.refusal import Refusal


@pytest.fixture
async def people(database_url, clock):
    database = Database(database_url, clock=None)
    await database.open()
    yield [Caller(str(number), f"Player {number}", database, None, 1, 1) for number in range(trials.MOST_AT_ONCE + 1)]
    await database.close()


async def test_of_two_taps_at_once_only_one_counts(people):
    ann = people[0]
    id = (await drafting.start_from(ann, "Lance", "univer6")).id
    changed = await asyncio.gather(*(drafting.change(ann, id, 0, f"weapons={cells}") for cells in (10, 15)))
    assert sorted(tuple(each.news) for each in changed) == [(), (drafting.STALE,)]
    await asyncio.gather(*(drafting.save(ann, id, 1, ships=NewShips("Wasp", 2)) for _ in range(2)))
    assert len(await fleet_of(ann, ann.id)) == 2
    with pytest.raises(Refusal, match="closed"):
        await drafting.undo(people[1], id, 2)


async def test_trials_are_limited_and_all_else_goes_on_meanwhile(people, monkeypatch):
    fighting, may_end, fight = threading.Event(), threading.Event(), trials.Trial.fight_next

    def one_held_battle(trial):
        fighting.set()
        assert may_end.wait(10)
        fight(trial)
        return False

    monkeypatch.setattr(trials.Trial, "fight_next", one_held_battle)
    drafts = [(who, (await drafting.start_from(who, "Lance", "univer6")).id) for who in people]
    under_way = [asyncio.create_task(trials.try_out(*each)) for each in drafts[:-1]]
    try:
        await asyncio.to_thread(fighting.wait, 10)
        with pytest.raises(Refusal, match="Your trial is still being fought"):
            await trials.try_out(*drafts[0])
        with pytest.raises(Refusal, match="Try again in a few seconds"):
            await trials.try_out(*drafts[-1])
        await drafting.change(*drafts[0], 0, "weapons=10")
    finally:
        may_end.set()
    changed, same, *_ = await asyncio.gather(*under_way)
    assert "changed during its trial" in changed.news[0]
    assert (await trials.try_out(*drafts[-1])).news == same.news


async def test_nobody_can_reach_another_players_draft(people):
    ann, ben, *_ = people
    bench = await drafting.start_from(ann, "Lance", "univer6")
    for attempt in (drafting.look, drafting.turn_to, drafting.drop_text, trials.try_out):
        with pytest.raises(Refusal, match="closed"):
            await attempt(ben, bench.id)
    for attempt in (drafting.undo, drafting.discard, drafting.save):
        with pytest.raises(Refusal, match="closed"):
            await attempt(ben, bench.id, bench.kept.revision)
    assert await drafting.drafts_of(ann) == {bench.id: bench.kept}


async def test_a_draft_goes_into_its_channels_threads_and_no_further(people):
    ann = people[0]
    bench = await drafting.start_from(ann, "Lance", "univer6")
    assert await drafting.drafts_of(replace(ann, channel=99, parent=ann.channel)) == {bench.id: bench.kept}
    with pytest.raises(Refusal, match="closed"):
        await drafting.look(replace(ann, channel=99), bench.id)
