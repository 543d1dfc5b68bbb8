import re

import pytest

from bot.render import orders
from bot.render.message import File
from tests.club import controls_of, text_of


def pinged(club):
    sent = [each for each in club.env.http_requests if (each.method, each.path.split("/")[-1]) == ("POST", "messages")]
    return [int(user) for user in sent[-1].json["allowed_mentions"]["users"]]


async def close_in(club):
    """A duel, brought to its first fire phase at range 8."""
    await club.begin("univer6/duel", club.ben)
    for who in (club.ann, club.ben):
        await club.say(who, "move", ship="all", order="F4")
        await club.ready(who)


async def test_a_phase_posts_one_report_and_readiness_is_edited_into_it(club):
    await club.begin("univer6/duel", club.ben)
    report, posts = club.latest(), len(club.posts())
    assert pinged(club) == [club.ann.id, club.ben.id]
    assert (
        report.attachments[0].description
        == "Map of round 1. A1, heavy warship, (-8, 0), facing east; B1, heavy warship, (8, 0), facing west."
    )
    assert "**A1 Valiant** (Lance)" in text_of(report)

    answer = await club.reply(club.ann, "ready")
    assert f"Waiting for {club.ben.mention}.\n" in club.latest().content
    assert club.latest().content.endswith(f"Ready: {club.ann.mention}.")
    assert club.latest().attachments
    await club.press(club.ann, "Not ready", answer)
    assert (club.latest().content, len(club.posts())) == (report.content, posts)

    await club.ready(club.ann)
    await club.ready(club.ben)
    assert len(club.posts()) == posts + 1
    assert club.posts()[-2].content == ""
    assert not {"Orders", "Ready"} & {control["label"] for control in controls_of(club.posts()[-2])}


async def test_only_people_who_are_waited_on_are_pinged(club):
    await club.begin()
    assert pinged(club) == [club.ann.id]
    assert club.latest().content.endswith("Ready: Autopilot.")


async def test_a_ready_button_from_an_earlier_phase_is_refused_kindly(club):
    await club.begin()
    receipt = await club.reply(club.ann, "move", ship="A1", order="hold")
    await club.press(club.ann, "Ready", receipt)
    before = await club.stored()
    assert "from earlier, and it is now round 2" in await club.press_refused(club.ann, "Ready", receipt)
    assert await club.stored() == before


@pytest.mark.parametrize(
    ("command", "options", "told"),
    [
        ("move", {"ship": "B1", "order": "F"}, "B1 is not your ship. You command A1."),
        ("move", {"ship": "Valient", "order": "F"}, "Did you mean Valiant?"),
        ("move", {"ship": "A1", "order": "F"}, "too late for A1's move order"),
        ("move", {"ship": "A1", "order": "sideways"}, "“sideways” is not a move"),
        ("act", {"ship": "A1", "order": "F" * 501}, "the most is 500"),
        ("fire", {"ship": "A1", "target": "A1"}, "on your own side"),
        ("fire", {"ship": "A1", "target": "B1", "shots": 10}, "needs 10 shots, and A1 has 9"),
        ("fire", {"ship": "A1", "target": "B1", "weapon": "laser"}, "Leave the weapon out"),
        ("status", {"ship": "C4"}, "no ship in this battle called “C4”"),
        ("battle log", {"round": 7}, "only reached round 1"),
        ("battle join", {}, "The battle has begun"),
    ],
)
async def test_bad_input_is_refused_privately_and_changes_nothing(club, command, options, told):
    await close_in(club)
    assert told in await club.refused(club.ann, command, **options)


async def test_a_spectator_can_watch_but_not_play(club):
    await close_in(club)
    for command in ("ready", "orders", "battle surrender"):
        assert "not in this battle" in await club.refused(club.cy, command)
    assert "Round 1, fire phase" in await club.say(club.cy, "status")


@pytest.mark.parametrize(
    "command", ["ready", "orders", "status", "map", "battle log", "battle begin", "campaign status"]
)
async def test_with_no_battle_a_command_says_how_to_start_one(club, command):
    assert "/battle start" in await club.refused(club.ann, command)


async def test_a_dm_can_roll_and_is_told_where_battles_live(club):
    user = club.env.create_user("Dee")
    assert "**7**" in (await club.accepted(user.slash("roll", dice="3d1+4"))).response.content
    assert "/battle start" in text_of((await club.accepted(user.slash("help"))).response)


async def test_fire_with_shots_splits_a_volley_across_commands(club):
    await club.begin("univer6/fleet")
    assert "6 shots still free" in await club.say(club.ann, "fire", ship="A2", target="B1", shots=3)
    assert "fire B1 3, B2 6" in await club.say(club.ann, "fire", ship="A2", target="corsair", shots=6)
    assert "fire B2 6, B1 2" in await club.say(club.ann, "fire", ship="A2", target="B1", shots=2)
    assert "fire B2 6, B1 2, B3" in await club.say(club.ann, "fire", ship="A2", target="B3")
    assert "**fire B2 6, B1 3**" in await club.say(club.ann, "fire", ship="A2", target="B1", shots=3)
    assert "**fire B3**" in await club.say(club.ann, "fire", ship="A2", target="B3")


async def test_autocomplete_offers_only_what_is_legal_now(club):
    await club.begin("univer6/fleet", club.ben)
    assert list(await club.suggestions(club.ben, "move", "ship")) == ["all", "B1", "B2", "B3", "B4", "B5", "B6"]
    assert list(await club.suggestions(club.ben, "move", "ship", "anv")) == ["B3"]
    assert await club.suggestions(club.ben, "move", "order", ship="A1") == {}
    assert await club.suggestions(club.cy, "move", "ship") == {}
    typed = await club.suggestions(club.ann, "move", "order", "f l", ship="A3")
    assert next(iter(typed.values())) == "F L\u00a0— ends at (-7, 2) facing north-east\u200b"
    assert "F3" not in await club.suggestions(club.ann, "move", "order", "F3", ship="A3")

    await club.say(club.ann, "move", ship="A1", order="F5")
    await club.say(club.ben, "move", ship="B1", order="F5")
    for who in (club.ann, club.ben):
        await club.ready(who)
    assert await club.suggestions(club.ann, "move", "ship") == {}
    assert list(await club.suggestions(club.ann, "fire", "ship")) == ["all", "A1", "A3"]
    assert list(await club.suggestions(club.ann, "fire", "target", ship="A1")) == ["best", "B1"]


async def test_a_suggestions_whole_label_is_accepted_as_its_value(club):
    await club.begin()
    ship = (await club.suggestions(club.ann, "move", "ship"))["A1"]
    order = (await club.suggestions(club.ann, "move", "order", ship=ship))["F4"]
    assert "**F4**" in await club.say(club.ann, "move", ship=ship, order=order)


async def test_the_examples_in_help_are_legal(club):
    await club.begin("univer6/convoy")
    examples = [line for line in (await club.say(club.ann, "help")).splitlines() if line.startswith("`/")]
    assert len(examples) == 6
    for line in examples:
        command, ship, last = line.split("`")[1].removeprefix("/").split(" ", 2)
        option, value = last.split(":")
        assert f"**{'fire ' * (command == 'fire')}{value}**" in await club.say(
            club.ann, command, ship=ship[5:], **{option: value}
        )


async def test_the_sheet_and_the_log_show_damage_and_its_dice(club):
    await close_in(club)
    whole = await (await club.reply(club.cy, "status", ship="B1")).attachments[0].read()
    await club.fight(club.ann, club.ben)
    sheet = await club.reply(club.cy, "status", ship="B1")
    assert "(was 45)" in text_of(sheet)
    assert await sheet.attachments[0].read() != whole
    assert "45 of 45 cells" not in sheet.attachments[0].description

    log = await club.say(club.cy, "battle log", round=1, ship="Kestrel")
    assert "B1 moves 4 hexes" in log
    assert "d100 under Eye 70" in log
    assert "A1 moves" not in log
    assert "Round 2" not in log


async def test_a_large_fleets_receipt_groups_its_ships_by_what_they_were_told(club):
    await club.begin("univer6/armada", club.ben)
    told = await club.say(club.ann, "move", ship="all", order="close nearest")
    assert re.match(r"`A1 A2( A\d+)+` \*\*close nearest\*\*\n-# Pick a ship", told)
    assert "` have no orders now." in await club.say(club.ann, "act", ship="all", order="cancel")


async def test_an_order_is_confirmed_before_its_course_is_drawn(club, monkeypatch):
    await club.begin("fullthrust/duel", club.ben)

    def draw(view, code):
        last = [*club.env.backend.messages[club.channel.id].values()][-1]
        return File("map.png", last.content.encode(), "A map")

    monkeypatch.setattr(orders, "plan_file", draw)
    answer = await club.reply(club.ann, "move", ship="A1", order="P1")
    assert (await answer.attachments[0].read()).decode() == answer.content
    assert "Ready" in str(answer.components)


async def test_a_fleets_reports_each_have_a_map_and_name_the_losses_and_what_ends_it(club):
    await club.begin("univer6/fleet", club.ben)
    await club.fight(club.ann, club.ben)
    reports = [post for post in club.posts() if post.embeds and post.embeds[0].title.startswith("Round")]
    assert all(embed.image.url for post in reports for embed in post.embeds)
    assert re.search(r"\*\*[AB]\d \w+\*\* \(\w+\) is disabled by [AB]\d \w+", "".join(map(text_of, reports)))
    assert "Time is up" in text_of(reports[-1])
    assert re.match(r"🏆 \*\*Victory to <@\d+>\*\*, over <@\d+>\. Time is up\. It kept", club.latest().content)


async def test_a_receipt_for_thirty_carriers_and_their_craft_fits_and_groups_its_refusals(club):
    carriers = '{ design = "SDB", count = 30, setup = { craft = ["Vector", "Vector"] } }'
    sides = f'[[sides]]\nships = [{carriers}]\n[[sides]]\nships = [{{ design = "Pusher" }}]'
    scenario = f'system = "slag"\ntitle = "Swarm"\noptions = {{ fog = false }}\n{sides}'
    await club.say(club.ann, "battle start", file=("swarm.toml", scenario.encode()))
    await club.say(club.ben, "battle join")
    await club.say(club.ann, "battle begin")
    for who in (club.ann, club.ben):
        await club.ready(who, whole_round=True)
    taken, refused, *footer = (await club.say(club.ann, "act", ship="all", order="thrust 6")).splitlines()
    assert (taken.count("A"), taken.endswith("**thrust 6**")) == (60, True)
    assert refused.split("` have no new order.")[0].count("A") == 30
    assert footer[-1].startswith("-# Still without a move order")
