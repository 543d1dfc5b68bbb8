"""A phase is resolved away from the event loop and the database, and whoever acts meanwhile still counts."""

import asyncio
import threading
from dataclasses import replace

import pytest

from bot.services import campaigns, consent, helm, jobs, lobbies, mending, play, progress, umpiring, watching
from bot.store import battles, queues
from bot.store.database import Database, Repeated
from bot.store.queues import JobKind, Task
from rules.battle import engine, proof
from rules.battle.battle_setup import Pace
from rules.battle.pacing import IDLE_DEADLINES_TO_PAUSE
from rules.battle.state import Readiness
from rules.lobby import Terms
from rules.refusal import Refusal
from tests.bot.kept.playing import ANN, BEN, GM, begin, visitor

THREAD = 99


class Gate:
    """Stops each phase that is resolved in a thread until it is opened, and counts those that are not in one."""

    def __init__(self, resolve):
        self._resolve, self._loop, self._opened = resolve, asyncio.get_running_loop(), threading.Event()
        self.reached, self.in_threads, self.on_the_loop = asyncio.Event(), 0, 0

    def resolve(self, system, battle, *stops):
        reached = self._resolve(system, battle, *stops)
        if reached and threading.current_thread() is threading.main_thread():
            self.on_the_loop += 1
        elif reached:
            self.in_threads += 1
            self._loop.call_soon_threadsafe(self.reached.set)
            assert self._opened.wait(30)
        return reached

    def open(self):
        self._opened.set()

    def close(self):
        self._opened.clear()
        self.reached.clear()

    async def stopped(self, work):
        task = asyncio.create_task(work)
        await asyncio.wait_for(self.reached.wait(), 30)
        return task


@pytest.fixture
async def database(database_url, clock):
    database = Database(database_url, None)
    await database.open()
    yield database
    await database.close()


@pytest.fixture
def people(database):
    return [visitor(database, 1, who) for who in (ANN, BEN, GM)]


@pytest.fixture
def pace():
    return Pace.SWIFT


@pytest.fixture
async def gate(database, people, pace, monkeypatch):
    await campaigns.create(people[2], "War")
    await begin(database, 1, "univer6", "duel", Terms(pace=pace))
    await begin(database, 2, "univer6", "duel", Terms())
    gate = Gate(engine.resolve)
    monkeypatch.setattr(engine, "resolve", gate.resolve)
    yield gate
    gate.open()
    assert not gate.on_the_loop


def ready(who):
    return play.set_ready(who, Readiness.PHASE)


async def arrived(work, who):
    """The work, once it has had its turn at the database."""
    task = asyncio.create_task(work)
    await asyncio.sleep(0)
    await watching.look(who)
    return task


async def actions(gm):
    """The kinds of what was done since the battle began, once its log has been shown to replay."""
    await umpiring.end(gm, "draw", None)
    _, export = await watching.export(gm)
    assert await asyncio.to_thread(proof.verify, (await watching.look(gm)).system, export)
    return [entry["kind"] for entry in export.log if entry["kind"] != "report"][1:-1]


async def test_other_battles_go_on_while_a_phase_is_resolved(gate, people):
    ann, ben, _ = people
    await ready(ann)
    last = await gate.stopped(ready(ben))
    receipt, _ = await play.order(replace(ann, channel=2), "A1", "evade")
    assert list(receipt.accepted) == ["A1"]
    assert (await watching.look(ann)).wait == 0
    gate.open()
    assert (await last).moved_on
    assert (await watching.look(ann)).wait == 1


@pytest.mark.parametrize("channel", [1, THREAD])
async def test_an_order_that_comes_meanwhile_waits_and_counts(gate, people, channel):
    ann, ben, gm = people
    await play.adopt_team_thread(ann, THREAD)
    await ready(ann)
    last = await gate.stopped(ready(ben))
    order = await arrived(play.order(replace(ann, channel=channel), "A1", "evade"), gm)
    assert not order.done()
    gate.open()
    assert (await last).moved_on
    assert (await order)[1].before.wait == 1
    assert gate.in_threads == 1
    assert await actions(gm) == ["ready", "ready", "orders"]


async def test_two_who_are_ready_at_once_both_count(gate, people):
    ann, ben, gm = people
    gate.open()
    played = await asyncio.gather(ready(ann), ready(ben))
    assert ([each.moved_on for each in played], gate.in_threads) == ([False, True], 1)
    assert await actions(gm) == ["ready", "ready"]


async def test_an_interaction_that_comes_again_meanwhile_does_nothing(gate, people):
    ann, ben, gm = people
    await ready(ann)
    first = await gate.stopped(ready(replace(ben, interaction=7)))
    again = await arrived(ready(replace(ben, interaction=7)), gm)
    gate.open()
    assert (await first).moved_on
    with pytest.raises(Repeated):
        await again
    assert gate.in_threads == 1
    assert await actions(gm) == ["ready", "ready"]


async def test_a_second_tap_on_ready_does_not_pass_the_next_phase(gate, people):
    ann, ben, gm = people
    await ready(ann)
    first = await gate.stopped(play.set_ready(ben, Readiness.PHASE, (1, 0)))
    second = await arrived(play.set_ready(ben, Readiness.PHASE, (1, 0)), gm)
    gate.open()
    assert (await first).moved_on
    with pytest.raises(Refusal, match="from earlier"):
        await second


async def test_a_ready_that_is_typed_meanwhile_is_doubted_as_too_late(gate, people):
    ann, ben, gm = people
    await ready(ann)
    first = await gate.stopped(ready(ben))
    doubts = await arrived(play.doubts(ben, Readiness.ROUND, None), gm)
    gate.open()
    assert (await first).moved_on
    assert ((await doubts).seen.view.wait, (await doubts).is_unseen) == (1, True)


async def test_an_undo_that_comes_meanwhile_takes_back_that_phase(gate, people):
    ann, ben, gm = people
    await ready(ann)
    last = await gate.stopped(ready(ben))
    undo = await arrived(umpiring.undo(gm, 1), gm)
    gate.open()
    assert (await last).moved_on
    assert await undo == "Done."
    assert await actions(gm) == ["ready", "ready", "undo"]


async def test_an_order_that_has_waited_does_not_replace_a_later_one(gate, people, monkeypatch):
    ann, ben, gm = people
    await ready(ann)
    last = await gate.stopped(ready(ben))
    orders = [await arrived(play.order(ann, "A1", "evade"), gm)]
    save = progress.save

    async def save_as_an_order_comes(*args):
        monkeypatch.setattr(progress, "save", save)
        orders.append(asyncio.create_task(play.order(ann, "A1", "cancel")))
        return await save(*args)

    monkeypatch.setattr(progress, "save", save_as_an_order_comes)
    gate.open()
    await last
    await asyncio.gather(*orders)
    assert (await watching.look(ann)).unordered() == ["A1"]


async def test_a_pause_that_comes_meanwhile_lets_the_ready_count(gate, people):
    ann, ben, gm = people
    await ready(ann)
    last = await gate.stopped(ready(ben))
    pause = await arrived(umpiring.pause(gm), gm)
    gate.open()
    assert (await last).moved_on
    assert await pause == "Done."
    assert (await play.panel(ann)).paused


async def test_a_proposal_that_comes_meanwhile_can_still_be_agreed_to(gate, people):
    ann, ben, gm = people
    await ready(ann)
    last = await gate.stopped(ready(ben))
    asked = await arrived(umpiring.pause(ann), gm)
    gate.open()
    await asyncio.gather(last, asked)
    assert "it is done" in await consent.answer(ben, 1, 1, agrees=True)


async def test_a_ruling_that_has_been_agreed_to_cannot_be_withdrawn_meanwhile(gate, people):
    ann, ben, gm = people
    await campaigns.appoint(gm, ann.member, remove=False)
    gate.open()
    await umpiring.force(ann)
    gate.close()
    agreed = await gate.stopped(consent.answer(ben, 1, 1, agrees=True))
    withdrawn = await arrived(consent.withdraw(ann, 1, 1), gm)
    gate.open()
    assert "it is done" in await agreed
    with pytest.raises(Refusal, match="has been settled"):
        await withdrawn


async def test_taking_the_helm_meanwhile_does_not_stop_the_phase(gate, database, people):
    ann, ben, gm = people
    await helm.set_autopilot(ann, True)
    assert await jobs.run_next(database, 1)
    last = await gate.stopped(ready(ben))
    taken = await arrived(helm.set_autopilot(ann, False), gm)
    gate.open()
    assert (await last).moved_on
    assert not (await taken).on_autopilot


async def test_a_deadline_that_comes_meanwhile_does_not_pause_the_battle_as_idle(gate, database, people, clock):
    ann, ben, gm = people
    await ready(ann)
    async with database.write() as session:
        row = await battles.by_id(session, 1)
        idle = row.pacing.but(idle_deadlines=IDLE_DEADLINES_TO_PAUSE - 1, last_acted_in=None)
        await battles.change(session, row, pacing=idle)
        await queues.clear_jobs(session, row)
        await queues.add_jobs(session, row, 0, [Task(JobKind.DEADLINE, due_at=session.now)])
        job = await queues.next_job(session, 1)
    last = await gate.stopped(ready(ben))
    deadline = await arrived(jobs._run(database, job, 1, {}), gm)
    gate.open()
    assert (await last).moved_on
    await deadline
    assert not (await play.panel(ann)).paused


async def test_an_outcome_is_dropped_if_the_battle_has_changed_under_it(gate, database, people):
    ann, ben, gm = people
    await ready(ann)
    last = await gate.stopped(ready(ben))
    await mending.reseal_all(database)
    gate.open()
    assert (await last).moved_on
    assert gate.in_threads == 2
    assert await actions(gm) == ["ready", "reseal", "ready"]


async def test_a_call_that_is_cancelled_saves_nothing_and_holds_nobody_up(gate, people):
    ann, ben, gm = people
    await ready(ann)
    first = await gate.stopped(ready(replace(ben, interaction=7)))
    first.cancel()
    gate.open()
    assert (await ready(replace(ben, interaction=7))).moved_on
    assert await actions(gm) == ["ready", "ready"]


async def test_a_call_that_is_cancelled_while_it_waits_lets_nobody_pass(gate, people):
    ann, ben, gm = people
    await ready(ann)
    last = await gate.stopped(ready(ben))
    first = await arrived(play.order(ben, "B1", "evade"), gm)
    second = await arrived(play.order(ann, "A1", "evade"), gm)
    first.cancel()
    await asyncio.wait([first])
    gate.open()
    assert (await last).moved_on
    assert (await second)[1].before.wait == 1
    assert await actions(gm) == ["ready", "ready", "orders"]


async def test_a_deadline_and_the_last_ready_resolve_the_phase_once(gate, database, people, clock):
    ann, ben, gm = people
    await ready(ann)
    clock.skip(49)
    deadline = await gate.stopped(jobs.run_next(database, 1))
    late = await arrived(play.set_ready(ben, Readiness.PHASE, (1, 0)), gm)
    gate.open()
    assert await deadline
    with pytest.raises(Refusal, match="from earlier"):
        await late
    assert ((await watching.look(gm)).wait, gate.in_threads) == (1, 1)


async def test_the_autopilot_a_ruling_and_a_surrender_resolve_in_threads(gate, database, people):
    ann, ben, gm = people
    gate.open()
    await ready(ann)
    await helm.set_autopilot(ben, True)
    assert await jobs.run_next(database, 1)
    assert gate.in_threads == 1
    assert await umpiring.force(gm) == "Done."
    assert gate.in_threads == 2
    await play.surrender(ann)
    assert gate.in_threads == 3


async def test_a_proposed_ruling_is_tried_and_carried_out_in_threads(gate, people):
    ann, ben, gm = people
    gate.open()
    await campaigns.appoint(gm, ann.member, remove=False)
    assert "needs consent" in await umpiring.force(ann)
    assert (await watching.look(gm)).wait == 0
    assert "it is done" in await consent.answer(ben, 1, 1, agrees=True)
    assert gate.in_threads == 2
    assert await actions(gm) == ["force"]


@pytest.mark.parametrize("pace", [Pace.TABLE])
async def test_an_order_that_takes_a_ships_turn_resolves_in_a_thread(gate, database, people):
    gate.open()
    while not (view := await watching.look(people[2])).turn:
        await ready(visitor(database, 1, view.waiting[0]))
    before = gate.in_threads
    _, played = await play.take_suggestion(visitor(database, 1, view.waiting[0]), None)
    assert (played.moved_on, gate.in_threads) == (True, before + 1)


@pytest.fixture
async def gathering(gate, people):
    """Ann's lobby, in a channel of its own."""
    ann, ben, _ = (replace(who, channel=3) for who in people)
    await lobbies.start(ann, lobbies.new_lobby("univer6/encounter", None, Terms()))
    return ann, ben


async def test_fleets_are_drawn_up_in_a_thread_and_once_for_two_presses(gate, gathering):
    ann, _ = gathering
    first = await gate.stopped(lobbies.begin(ann))
    second = await arrived(lobbies.begin(ann), replace(ann, channel=1))
    gate.open()
    assert (await first)[0].own_ships()
    with pytest.raises(Refusal, match="has begun"):
        await second
    assert gate.in_threads == 1


async def test_a_player_who_joins_while_fleets_are_drawn_up_is_not_left_out(gate, gathering):
    ann, ben = gathering
    first = await gate.stopped(lobbies.begin(ann))
    await lobbies.join(ben)
    gate.open()
    with pytest.raises(Refusal, match="just changed"):
        await first
    assert (await lobbies.begin(ann))[0].people == [ANN, BEN]


async def test_a_long_list_of_arrangements_is_made_in_a_thread(people, gate, monkeypatch):
    threads, arrange = [], play.arrangements.arrange

    def noted(*arguments):
        threads.append(threading.current_thread())
        return arrange(*arguments)

    monkeypatch.setattr(play.arrangements, "arrange", noted)
    names = "; ".join(f"squadron Wolf {number}" for number in range(10))
    receipt, played = await play.order(people[0], "A1", f"{names}; evade")
    assert (list(receipt.accepted), played.after.squadrons) == (["A1"], {"Wolf 9": ["A1"]})
    assert threading.main_thread() not in threads
