"""Answers that are slow or large, and places where the bot could answer but never post."""

import asyncio

import pytest

from bot.commands import answering, readiness, replying
from bot.render.message import Message
from bot.services import play
from bot.services.commissions import Recruitment, commission
from rules.campaign.campaign import Member
from rules.library.stock_designs import stock_designs
from tests.club import controls_of, text_of

PLACEHOLDER, PANEL_HELD = 5, 6


def first_response(club):
    return [each for each in club.env.http_requests if each.path.endswith("/callback")][-1].json


@pytest.fixture
def slow_panel(monkeypatch):
    def slow_down():
        panel = play.panel

        async def slow(*arguments):
            await asyncio.sleep(0.05)
            return await panel(*arguments)

        monkeypatch.setattr(answering, "PATIENCE", 0.01)
        monkeypatch.setattr(play, "panel", slow)

    return slow_down


def private_messages(club):
    return [each.id for each in club.env.backend.messages[club.channel.id].values() if each.is_ephemeral]


async def test_a_slow_press_on_the_panel_changes_that_panel(club, slow_panel):
    await club.begin("univer6/duel", club.ben)
    panel = await club.reply(club.ann, "orders")
    before, shown = private_messages(club), text_of(panel)
    slow_panel()
    changed = await club.click(
        club.ann, panel, next(each["label"] for each in controls_of(panel) if ":suggest:" in each["custom_id"])
    )
    assert first_response(club)["type"] == PANEL_HELD
    assert private_messages(club) == before
    assert changed.id == panel.id
    assert text_of(changed) != shown


async def test_a_slow_press_on_a_report_leaves_the_report_alone(club, slow_panel):
    await club.begin("univer6/duel", club.ben)
    report = text_of(club.latest())
    slow_panel()
    panel = await club.click(club.ann, club.latest(), "Orders")
    assert panel.ephemeral
    assert "Side A's orders" in text_of(panel)
    assert text_of(club.latest()) == report


@pytest.fixture
async def large_fleet(club):
    """Its export is larger than a first response may carry."""
    await club.say(club.ann, "campaign create", name="War")
    design = stock_designs("univer6")[0].design.model_dump()
    new = [Recruitment(f"No {n}", Member(str(club.ann.id), "Ann"), "univer6", design) for n in range(200)]
    async with club.database.write() as session:
        await commission(session, 1, new, 0)
    return club


async def test_a_large_file_follows_an_acknowledgement(large_fleet):
    club = large_fleet
    answer = await club.reply(club.ann, "campaign export")
    assert first_response(club)["type"] == PLACEHOLDER
    assert answer.ephemeral
    assert len(await answer.attachments[0].read()) > replying.QUICK_UPLOAD


async def test_a_large_public_answer_is_public_and_comes_once(club, monkeypatch):
    monkeypatch.setattr(replying, "QUICK_UPLOAD", 100)
    result = await club.accepted(club.ann.slash(club.channel, "roll", dice="900d100"))
    assert first_response(club)["type"] == PLACEHOLDER
    assert (result.response.ephemeral, len(result.response.attachments), result.followups) == (False, 1, [])


async def test_a_failed_upload_is_told(large_fleet):
    club = large_fleet
    club.env.inject_error("PATCH", "/webhooks/*/*/messages/@original", status=500, times=1)
    assert "did not get through" in await club.say(club.ann, "campaign export")


async def test_a_thread_that_the_bot_is_not_in_gets_no_lobby_and_no_battle(club):
    channel = club.env.bot.get_channel(club.channel.id)
    await channel.create_thread(name="secret")
    await channel.set_permissions(channel.guild.me, manage_threads=False)  # Which the invite link does not ask for.
    (thread,) = club.channel.threads
    members = club.env.backend.get_channel(thread.id).thread_members
    members[club.ann.id] = members[club.env.bot.user.id] = club.env.backend.now_iso()
    await club.say(club.ann, "battle start", thread, scenario="univer6/duel")
    lobby, joined = club.latest(thread), members.pop(club.env.bot.user.id)
    assert "Mention it" in await club.refused(club.ann, "battle start", thread, scenario="univer6/duel")
    assert "Mention it" in await club.refused(club.ann, "battle begin", thread)
    assert "Mention it" in await club.press_refused(club.ann, "Begin", lobby)

    members[club.env.bot.user.id] = joined
    await club.say(club.ann, "battle begin", thread)
    assert club.latest(thread).embeds[0].title == "The battle begins"


async def test_a_server_that_has_only_the_commands_is_given_the_invite_link(club, monkeypatch):
    bot = club.env.bot
    monkeypatch.setattr(bot, "get_guild", lambda _: None)
    club.env.inject_error("GET", f"/channels/{club.channel.id}", status=403, code=50001, times=1)
    told = await club.refused(club.ann, "battle start", scenario="univer6/duel")
    assert told.endswith(f"Manage Server can add it with this link: <{bot.invite_link()}>")

    # Just after a start, the bot may not yet have been told of a server that it is in.
    await club.say(club.ann, "battle start", scenario="univer6/duel")
    assert "Ann" in text_of(club.latest())


async def test_a_bot_that_loses_access_in_mid_battle_says_how_to_let_it_back(club):
    await club.begin()
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    await club.ready(club.ann)
    (trouble,) = (await club.accepted(club.ann.slash(club.channel, "status"))).followups
    assert "In a private thread, mention the bot" in trouble.content


async def test_only_commands_that_work_in_a_direct_message_are_offered_there(club):
    (sync,) = [each.json for each in club.env.http_requests if each.method == "PUT"]
    contexts = {command["name"]: command["contexts"] for command in sync}
    for name in ("battle", "campaign", "fleet", "crew", "gm", "act", "ready", "status"):
        assert contexts[name] == [0]
    for name in ("roll", "odds", "rules", "help", "profile"):
        assert 1 in contexts[name]


@pytest.mark.parametrize("is_slow", [False, True])
@pytest.mark.parametrize("is_private", [False, True])
async def test_an_answer_that_settles_a_question_takes_its_buttons_off(club, monkeypatch, is_slow, is_private):
    async def answer(*_):
        await asyncio.sleep(0.05 if is_slow else 0)
        return Message("Settled", public=True, settles=True)

    await club.begin()
    asked = await club.reply(club.ann, "move", ship="A1", order="F") if is_private else club.latest()
    monkeypatch.setattr(answering, "PATIENCE", 0.01 if is_slow else 1)
    monkeypatch.setattr(readiness, "ready", answer)
    await club.click(club.ann, asked, "Ready")
    after = club.env.backend.get_message(club.channel.id, asked.id)
    assert (bool(after.components), bool(after.embeds)) == (False, not is_private)
    assert club.latest().content == "Settled"
