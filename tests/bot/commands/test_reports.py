"""A battle's public posts, and what their Dice and Ships buttons open."""

import re

from discord import Embed, ui

from bot.store import logs
from tests.club import controls_of, text_of


def labels(message):
    return [control["label"] for control in controls_of(message)]


async def exchange_fire(club):
    await club.begin("univer6/fleet", club.ben)
    for who in (club.ann, club.ben):
        await club.say(who, "act", ship="all", order="close nearest; fire best")
        await club.ready(who, whole_round=True)
    return club.latest()


async def test_a_fleets_fire_report_says_what_became_of_its_ships_and_leaves_the_dice_to_a_button(club):
    report = await exchange_fire(club)
    assert re.search(r"\*\*● Ann\*\* · \d ships left\n[▰▱]{5} \*\*A\d \w+\*\* .* \d+ → \d+", text_of(report))
    assert "A1 fires" not in text_of(report)
    assert labels(report) == ["Orders", "Ready", "Map", "Ships", "Briefing", "Dice"]
    dice = await club.click(club.cy, report, "Dice")
    assert (dice.ephemeral, dice.embeds[0].title) == (True, "Round 1 · Fire · Dice")
    assert "A1 fires" in await club.dice(report)


async def test_dice_outlive_later_reports_a_restart_an_undo_and_the_battle(club):
    await exchange_fire(club)
    place, dice = len(club.posts()) - 1, await club.dice()
    await club.say(club.ann, "move", ship="A3", order="L")
    for who in (club.ann, club.ben):
        await club.ready(who)
    await club.restart()
    report = club.posts()[place]
    assert (report.content, labels(report)) == ("", ["Dice"])
    assert await club.dice(report) == dice

    await club.say(club.ann, "battle undo", phases=2)
    await club.press(club.ben, "Agree")
    await club.surrender(club.ben)
    await club.begin("loe/duel")
    assert await club.dice(report) == dice.replace("Fire · Dice", "Fire (undone) · Dice")


async def test_old_dice_do_not_read_the_whole_log_of_a_battle_with_no_undo(club, monkeypatch):
    await exchange_fire(club)
    monkeypatch.delattr(logs, "headers")
    assert (await club.click(club.cy, club.posts()[-2], "Dice")).embeds[0].title == "Round 1 · Move · Dice"


async def test_a_battles_buttons_answer_only_in_its_own_channel(club):
    ids = {control["label"]: control["custom_id"] for control in controls_of(await exchange_fire(club))}
    other = club.guild.create_text_channel("other")
    view = ui.View(timeout=None)
    for label in ("Dice", "Ships"):
        view.add_item(ui.Button(label=label, custom_id=ids[label]))
    view.stop()
    await club.env.bot.get_channel(other.id).send(embed=Embed(title="A copy"), view=view)
    for label in ("Dice", "Ships"):
        assert "no longer on record here" in await club.press_refused(club.ann, label, club.latest(other))


async def test_ships_shows_each_reader_what_they_may_know_and_any_sheet(club):
    await club.begin("slag/fleet", club.ben)
    for who, knows in ((club.ann, True), (club.ben, False), (club.cy, False)):
        roster = await club.click(who, club.latest(), "Ships")
        assert roster.ephemeral
        (menu,) = controls_of(roster)
        option = next(each for each in menu["options"] if each["value"] == "A1")
        assert (option["description"] != "Unidentified") == knows
        assert ("Warden" in text_of(roster)) == knows
        sheet = await club.pick(who, roster, "A ship's sheet", option["label"])
        assert bool(sheet.attachments) == knows
        assert await club.press(who, "All ships", sheet) == text_of(roster)


async def test_a_phase_in_which_nothing_happens_only_calls_for_orders_and_leaves_no_post(club):
    await club.begin("univer6/duel", club.ben)
    posts = len(club.posts())
    for who in (club.ann, club.ben):
        await club.ready(who)
    call = club.latest()
    assert "No ship moves." in text_of(call)
    assert club.ann.mention in call.content
    assert (call.attachments, labels(call)) == ([], ["Orders", "Ready", "Map", "Ships", "Briefing"])

    await club.say(club.ann, "move", ship="A1", order="F4")
    for who in (club.ann, club.ben):
        await club.ready(who)
    assert [post.embeds[0].title for post in club.posts()[posts:]] == ["Round 2 · Move"]


async def test_a_call_for_orders_that_cannot_be_deleted_holds_nothing_up(club):
    await club.begin("univer6/duel", club.ben)
    club.env.inject_error("DELETE", "/channels/*/messages/*", status=404, code=10008, times=None)
    for who in (club.ann, club.ben) * 2:
        await club.ready(who)
    assert club.latest().content.startswith(f"**Round 3, move phase.** Waiting for {club.ann.mention}")
    assert not (await club.stored())["outbox"]


async def test_at_table_pace_a_ship_that_holds_costs_no_report(club):
    await club.begin("univer6/fleet", club.ben, pace="table")
    maps = sum(bool(post.attachments) for post in club.posts())
    for _ in range(3):
        ship = re.search(r"give ([AB]\d)", club.latest().content)[1]
        await club.say(club.ann if ship[0] == "A" else club.ben, "move", ship=ship, order="hold")
        assert f"{ship} holds." in text_of(club.latest())
    assert sum(bool(post.attachments) for post in club.posts()) == maps
    assert sum(" holds." in text_of(post) for post in club.posts()) == 1


async def test_a_report_that_is_sent_late_tells_of_its_own_phase(club):
    await club.begin("univer6/fleet", club.ben)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=500, times=99)
    for who in (club.ann, club.ben):
        await club.say(who, "act", ship="all", order="close nearest; fire best", standing=True)
    for who in (club.ann, club.ben) * 2:
        await club.ready(who, whole_round=True)
    club.env.backend.faults.clear()
    await club.wait(1)
    first, second = (post for post in club.posts() if post.embeds and post.embeds[0].title.endswith("Fire"))
    assert (labels(first), first.content) == (["Dice"], "")
    hurt = re.findall(r"\*\*(\w\d) \w+\*\* life support \d+ → \d+", text_of(first))
    assert hurt
    assert not any(re.search(rf"\*\*{code} \w+\*\* \(\w+\) is disabled", text_of(first)) for code in hurt)
    assert "Orders" in labels(second)


async def test_the_ending_leads_with_the_result_and_has_the_seed_in_small_print(club):
    await club.begin("univer6/duel", club.ben)
    await club.surrender(club.ben)
    ending = club.latest()
    assert ending.content.startswith(f"🏆 **Victory to {club.ann.mention}**, over {club.ben.mention}.")
    assert "Surrendered: **B1 Kestrel** (Lance)" in text_of(ending)
    assert len(re.findall("[0-9a-f]{64}", ending.embeds[0].footer.text)) == 2


async def test_a_draw_with_the_autopilot_names_both_sides(club):
    await club.say(club.cy, "campaign create", name="War")
    await club.begin()
    await club.say(club.cy, "gm end", result="draw")
    assert club.latest().content.startswith(f"**A draw** between {club.ann.mention} and Autopilot. ")


async def test_a_surrender_in_a_game_of_points_gives_the_score(club):
    await club.begin("slag/duel", club.ben)
    await club.surrender(club.ben)
    assert re.search(r"has surrendered\. Final score: A [1-9][\d.]*, B 0\.", club.latest().content)
