"""A game goes on through failed sends, restarts, repeats and races."""

import asyncio

import pytest

from bot import rate_limit
from bot.commands import answering
from bot.services import lobbies, play
from bot.services.caller import Caller
from bot.store.database import Repeated
from rules.battle.state import Readiness
from tests.club import text_of


def caller(club, who, interaction=None):
    return Caller(str(who.id), who.name, club.database, interaction, club.guild.id, club.channel.id)


def reports(club, where=None):
    return [post.embeds[0].title for post in club.posts(where)[1:]]


@pytest.mark.parametrize("status", [403, 429, 500])
async def test_a_failed_send_loses_no_turn_and_is_sent_later_in_order(club, status):
    await club.begin()
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=status, times=2)
    for _ in range(2):
        await club.ready(club.ann)
    assert reports(club) == ["The battle begins"]
    assert "Round 2, fire phase" in await club.say(club.ann, "status")

    other = club.guild.create_text_channel("other")
    await club.begin(where=other)
    assert reports(club, other) == ["The battle begins"]
    await club.wait(1)
    assert reports(club) == ["The battle begins", "Round 1 · Move", "Round 2 · Move"]
    assert ["Orders" in str(post.components) for post in club.posts()] == [False, False, False, True]


async def test_a_restart_sends_what_was_waiting_under_the_same_nonce(club):
    await club.begin()
    club.env.inject_error("POST", "/channels/*/messages", status=500, times=1)
    await club.ready(club.ann)
    await club.restart()
    assert reports(club) == ["The battle begins", "Round 1 · Move"]
    *_, earlier, failed, sent = [
        each.json["nonce"] for each in club.env.http_requests if each.path.endswith("/messages")
    ]
    assert earlier != failed == sent


async def test_the_autopilots_turn_survives_a_restart(club):
    await club.say(club.ann, "battle start", scenario="univer6/duel")
    club.database.wake = lambda channel: None
    await lobbies.begin(caller(club, club.ann))
    await club.restart()
    assert club.latest().content.endswith("Ready: Autopilot.")


async def test_a_job_that_the_battle_has_moved_past_is_cleared(club):
    await club.say(club.ann, "battle start", scenario="univer6/duel")
    club.database.wake = lambda channel: None
    await lobbies.begin(caller(club, club.ann))
    assert (await club.stored())["jobs"]
    await play.surrender(caller(club, club.ann))
    assert not (await club.stored())["jobs"]


async def test_a_deleted_lobby_is_posted_again_and_a_deleted_report_holds_nothing_up(club):
    await club.say(club.ann, "battle start", scenario="univer6/duel")
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=404, code=10008, times=None)
    await club.say(club.ben, "battle join")
    assert "Ben" in text_of(club.latest())
    await club.say(club.ann, "battle begin")
    await club.ready(club.ann)
    await club.ready(club.ben)
    assert "Round 2" in club.latest().content


async def test_both_sides_ready_at_once_resolve_the_phase_once(club):
    await club.begin("univer6/duel", club.ben)
    club.database.wake = lambda channel: None
    played = await asyncio.gather(*(play.set_ready(caller(club, who), Readiness.PHASE) for who in (club.ann, club.ben)))
    assert [each.moved_on for each in played] == [False, True]
    assert len((await club.stored())["snapshots"]) == 2


async def test_an_interaction_that_arrives_twice_is_carried_out_once(club):
    await club.begin()
    club.database.wake = lambda channel: None
    await play.set_ready(caller(club, club.ann, interaction=7), Readiness.PHASE)
    before = await club.stored()
    with pytest.raises(Repeated):
        await play.set_ready(caller(club, club.ann, interaction=7), Readiness.PHASE)
    assert await club.stored() == before


async def test_an_error_in_mid_command_changes_nothing_and_gives_a_reference(club, monkeypatch, caplog):
    await club.begin()

    async def broken(*_, **__):
        raise RuntimeError("disk on fire")

    monkeypatch.setattr("bot.store.battles.change", broken)
    reference = (await club.refused(club.ann, "ready")).split()[-1]
    assert f"Interaction {reference} failed" in caplog.text
    caplog.clear()


async def test_a_slow_command_is_acknowledged_in_time_and_answered_privately(club, monkeypatch):
    await club.begin()
    panel = play.panel

    async def slow(caller):
        await asyncio.sleep(0.05)
        return await panel(caller)

    monkeypatch.setattr(answering, "PATIENCE", 0.01)
    monkeypatch.setattr(play, "panel", slow)
    answer = await club.reply(club.ann, "orders")
    assert club.env.http_requests[-2].json["type"] == 5
    assert answer.ephemeral
    assert "Side A's orders" in text_of(answer)


async def test_a_flood_of_commands_is_refused_for_that_user_alone_and_only_for_a_while(club):
    for _ in range(rate_limit.BURST):
        club.env.bot.rate_limit.spend(club.ann.id, club.clock.now)
    assert "too fast" in await club.refused(club.ann, "campaign create", name="War")
    assert "GM" in await club.say(club.ben, "campaign create", name="War")
    club.clock.now += 1
    assert "War" in await club.say(club.ann, "campaign status")


async def test_a_campaign_has_a_limit_of_open_battles(club, monkeypatch):
    monkeypatch.setattr(lobbies, "MOST_OPEN_BATTLES", 1)
    await club.begin()
    offer = await club.reply(club.ben, "battle start", scenario="univer6/duel")
    assert "finish one" in await club.press_refused(club.ben, "Start in a new thread", offer)
