import discord

from tests.club import text_of


async def test_with_no_options_a_menu_offers_the_scenarios(club):
    menu = await club.reply(club.ann, "battle start", pace="table")
    assert menu.ephemeral
    await club.accepted(
        club.ann.select(menu, ["univer6/convoy"], custom_id=menu.components[0]["components"][0]["custom_id"])
    )
    assert "Convoy raid" in text_of(club.latest())
    assert "Table pace" in text_of(club.latest())


async def test_the_lobby_is_one_message_that_follows_who_is_in_it(club):
    await club.say(club.ann, "battle start", scenario="Univer6/Fleet")
    assert "side B" in await club.press(club.ben, "Join")
    assert "side A" in await club.say(club.cy, "battle join", side="a")
    assert "Ann, Cy" in text_of(club.latest())
    await club.say(club.ben, "battle leave")
    assert "Ben" not in text_of(club.latest())
    assert len(club.posts()) == 1
    assert "You command A2, A4 and A6" in await club.say(club.cy, "battle begin")
    assert club.posts()[0].components == []


async def test_what_a_lobby_refuses(club):
    assert "Did you mean univer6/duel?" in await club.refused(club.ann, "battle start", scenario="univer6/dual")
    await club.say(club.ann, "battle start", scenario="duel", system="univer6")
    assert "already on side A" in await club.refused(club.ann, "battle join")
    assert "Side A is full, with 1 player. Join side B." in await club.refused(club.ben, "battle join", side="A")
    assert "no side “C”. Choose A or B." in await club.refused(club.ben, "battle join", side="C")
    assert list(await club.suggestions(club.ben, "battle join", "side")) == ["B"]
    assert "not in this lobby" in await club.refused(club.ben, "battle begin")
    assert "has not begun" in await club.refused(club.ann, "ready")


async def test_the_last_one_out_closes_the_lobby_and_its_buttons_go_stale(club):
    await club.say(club.ann, "battle start", scenario="univer6/duel")
    copy = await club.reply(club.ben, "status")
    await club.press(club.ann, "Leave")
    assert club.latest().content == "The lobby for Duel has closed."
    await club.say(club.cy, "battle start", scenario="univer6/fleet")
    assert "That lobby has closed" in await club.press_refused(club.ben, "Join", copy)


async def test_a_lobby_closes_after_a_day_in_which_nothing_happens(club):
    await club.say(club.ann, "battle start", scenario="univer6/fleet")
    await club.wait(23)
    await club.press(club.ben, "Join")
    await club.wait(23)
    assert "A lobby is open" in await club.refused(club.cy, "battle start", scenario="univer6/duel")
    await club.wait(1)
    assert "has closed" in club.latest().content
    assert "side A" in await club.say(club.cy, "battle start", scenario="univer6/duel")


async def test_a_busy_channel_offers_a_thread_that_shares_its_campaign_and_its_ships(club):
    await club.say(club.ann, "fleet add", name="Osprey", design="Lance")
    await club.say(club.ann, "battle start", system="univer6")
    await club.say(club.ann, "battle begin")
    offer = await club.reply(club.ann, "battle start", system="univer6")
    await club.press(club.ann, "Start in a new thread", offer)
    (thread,) = club.channel.threads
    assert "Open battle" in text_of(club.latest(thread))
    assert "Ann is bringing no Univer6 ship" in await club.refused(club.ann, "battle begin", thread)
    await club.surrender(club.ann)
    assert "You command A1" in await club.say(club.ann, "battle begin", thread)
    assert thread.mention in await club.say(club.ann, "campaign status")


async def test_own_ships_can_make_a_third_side(club):
    for who, design in ((club.ann, "Lance"), (club.cy, "Dart")):
        await club.say(who, "fleet add", name=f"{who.name}'s", design=design)
    await club.say(club.ann, "battle start", system="univer6")
    await club.say(club.cy, "battle join", side="C")
    await club.say(club.cy, "battle begin")
    report = text_of(club.latest())
    assert all(f"**{code} " in report for code in ("A1", "B1", "C1"))
    assert "**■ Autopilot**" in report


async def test_a_missing_permission_is_named_before_a_battle_starts(club):
    denied = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = club.guild.create_text_channel("plain", overwrites=denied)
    assert "needs Attach Files" in await club.refused(club.ann, "battle start", channel, scenario="univer6/duel")


async def test_help_follows_what_is_going_on(club):
    assert "/battle start scenario:" in await club.say(club.ann, "help")
    await club.say(club.ann, "battle start", scenario="univer6/duel")
    assert "Press **Join**" in await club.say(club.ben, "help")
    await club.say(club.ann, "battle begin")
    assert "/move ship:A1" in await club.say(club.ann, "help")
    assert "Watch it" in await club.say(club.ben, "help")
    for topic in await club.suggestions(club.ann, "help", "topic"):
        assert (await club.reply(club.ann, "help", topic=topic.upper())).embeds
