"""Deadlines, reminders and stand-ins, on a clock that the tests move. It starts on a Monday at noon UTC."""

import pytest

from bot.courier import SWEEP_SECONDS
from rules.systems import SYSTEMS


def said(club, words):
    return [post for post in club.posts() if words in post.content]


def reminders(club, who):
    return [post for post in said(club, "is waiting for you") if who.mention in post.content]


async def test_two_people_get_48_hours_and_one_gets_no_deadline(club):
    await club.begin("univer6/duel", club.ben)
    assert f"Due <t:{club.clock.now + 48 * 3600}:R>" in club.latest().content
    await club.surrender(club.ann)
    await club.begin()
    assert "Due" not in club.latest().content


@pytest.mark.parametrize(
    ("typed", "hours"), [("24h", 24), ("2 Days", 48), ("1d 12h", 36), ("90 min", 1.5), ("none", None)]
)
async def test_any_length_can_be_given(club, typed, hours):
    await club.begin("univer6/duel", club.ben, deadline=typed)
    assert (f"Due <t:{club.clock.now + int(hours * 3600)}:R>" if hours else "Waiting") in club.latest().content
    assert ("Due" in club.latest().content) == bool(hours)


@pytest.mark.parametrize("typed", ["soon", "24", "3 months", "400 days"])
async def test_what_is_not_a_length_is_refused(club, typed):
    assert "say none" in await club.refused(club.ann, "battle start", scenario="univer6/duel", deadline=typed)


async def test_at_the_deadline_saved_and_standing_orders_count_and_the_autopilot_does_the_rest(club):
    await club.begin("univer6/fleet", club.ben, deadline="8h")
    await club.ready(club.ann)
    await club.say(club.ben, "move", ship="B1", order="L")
    await club.say(club.ben, "act", ship="B2", order="R", standing=True)
    await club.wait(7)
    assert (len(reminders(club, club.ben)), reminders(club, club.ann)) == (2, [])
    await club.restart()
    await club.wait(1)
    assert club.posts()[-2].content == "The deadline has passed. The orders from Ben count without Ready."
    report = await club.dice()
    assert all(line in report for line in ("B1 turns 60° left:", "B2 turns 60° right:", "B6 moves"))
    assert "A1 moves" not in report


async def test_time_for_which_the_bot_was_down_is_not_counted(club):
    await club.begin("univer6/duel", club.ben, deadline="4h")
    await club.wait(1)
    club.clock.skip(hours=100)
    await club.restart()
    await club.wait(2)
    assert not said(club, "deadline has passed")
    assert f"Due <t:{club.clock.now + 3600}:R>" in await club.say(club.ann, "status")
    await club.wait(1)
    assert said(club, "deadline has passed for Ann and Ben")


async def test_reminders_wait_out_quiet_hours_and_can_be_muted(club):
    await club.say(club.ann, "profile", time_zone="tokyo", quiet_hours="11pm to 7am")
    await club.say(club.ben, "profile", reminders=False)
    await club.begin("univer6/duel", club.ben, deadline="12h")
    await club.wait(9)
    assert not reminders(club, club.ann)
    await club.wait(1)
    assert len(reminders(club, club.ann)) == 1
    await club.wait(1)
    assert (len(reminders(club, club.ann)), reminders(club, club.ben)) == (2, [])


async def test_after_two_misses_the_autopilot_acts_at_once_until_the_player_returns(club):
    await club.begin("univer6/duel", club.ben, deadline="1h")
    for _ in range(2):
        await club.ready(club.ann)
        await club.wait(1)
    assert said(club, "The autopilot stands in for Ben")
    assert f"Ready: {club.ben.mention}" in club.latest().content
    await club.say(club.ben, "act", ship="B1", order="fire best", standing=True)
    await club.ready(club.ann)
    assert f"{club.ann.mention}, {club.ben.mention}." in club.latest().content


async def test_a_player_who_is_away_or_asks_for_it_has_a_stand_in(club):
    await club.begin("univer6/duel", club.ben)
    assert f"<#{club.channel.id}> Duel\n[Round 1, move phase]" in await club.say(club.ben, "profile")
    assert "autopilot stands in" in await club.say(club.ben, "profile", away_until="2026-01-20")
    assert f"Ready: {club.ben.mention}" in club.latest().content
    assert "No battle is waiting" in await club.say(club.ben, "profile", away_until="none")
    await club.ready(club.ann)
    await club.say(club.ann, "battle autopilot")
    assert f"Ready: {club.ann.mention}" in await club.say(club.cy, "status")
    await club.say(club.ann, "battle autopilot")
    await club.ready(club.ben)
    assert "Ready:" not in club.latest().content


async def test_a_battle_that_nobody_plays_pauses_itself_until_it_is_resumed(club):
    await club.begin("univer6/duel", club.ben, deadline="1h")
    await club.wait(10)
    assert len(said(club, "deadline has passed")) == 2
    assert "so the battle pauses" in club.latest().content
    assert "Paused" in await club.say(club.cy, "status")
    await club.ready(club.ann)
    assert "is paused" in await club.refused(club.ben, "ready")
    await club.say(club.ben, "battle resume")
    await club.wait(1)
    assert said(club, "deadline has passed")[-1].content == "The deadline has passed for Ben."


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"time_zone": "Londn"}, "Did you mean London?"),
        ({"quiet_hours": "10-7am"}, "not a span of the day"),
        ({"away_until": "01/02/2026"}, "year-month-day"),
        ({"away_until": "2020-01-01"}, "within the coming year"),
    ],
)
async def test_a_profile_refuses_what_it_cannot_read(club, options, told):
    assert told in await club.refused(club.ann, "profile", **options)


async def test_a_host_that_was_asleep_times_nobody_out(club):
    await club.begin("univer6/duel", club.ben)
    club.clock.skip(hours=60)
    await club.ready(club.ann)
    assert not said(club, "deadline has passed")
    assert f"Due <t:{club.clock.now + 48 * 3600}:R>" in await club.say(club.ann, "status")


async def test_when_one_of_two_absent_players_returns_the_other_gets_a_stand_in(club):
    await club.begin("univer6/duel", club.ben, deadline="1h")
    await club.wait(2)
    assert not said(club, "stands in")
    await club.say(club.ann, "act", ship="A1", order="fire best", standing=True)
    assert club.latest().content.endswith(f"Ready: {club.ben.mention}.")


async def orders_listed(club, who):
    return (await club.reply(who, "orders")).embeds[0].description


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_player_who_gives_full_orders_but_never_says_ready_is_not_absent(club, system):
    await club.begin(f"{system}/duel", club.ben, deadline="1h")
    ordered_in, fire_phases = set(), 0
    while fire_phases < 2 and not club.is_over():
        moment = (await club.say(club.cy, "status")).partition(".")[0]
        if "move" in moment and moment not in ordered_in:
            ordered_in.add(moment)
            await club.say(club.ben, "act", ship="all", order="close nearest; hold fire")
            await club.say(club.ann, "act", ship="all", order="close nearest; hold fire")
        fire_phases += "fire" in moment
        await club.ready(club.ann)
        await club.wait(1)
    assert len(said(club, "orders from Ben count without Ready")) >= 3
    assert not said(club, "stands in")


async def test_a_reminder_says_to_press_ready_and_does_not_tell_whether_orders_are_in(club):
    await club.begin("univer6/duel", club.ben, deadline="2h")
    await club.say(club.ben, "move", ship="B1", order="F")
    await club.wait(1)
    (hers,), (his,) = reminders(club, club.ann), reminders(club, club.ben)
    assert "press Ready" in his.content
    assert his.content.replace(club.ben.mention, club.ann.mention) == hers.content


@pytest.mark.parametrize(("deadline", "minutes"), [("1m", 0.9), ("10m", 9.5), ("8h", 450)])
async def test_reminders_never_come_two_at_once(club, deadline, minutes):
    await club.begin("univer6/duel", club.ben, deadline=deadline)
    await club.clock.pass_awake(club.database, hours=minutes / 60)
    await club.env.advance_time(SWEEP_SECONDS)
    assert len(reminders(club, club.ben)) == 1


@pytest.mark.parametrize("system", SYSTEMS)
async def test_taking_the_helm_withdraws_the_autopilots_orders_and_ready_but_not_the_players(club, system):
    await club.begin(f"{system}/fleet", club.ben)
    await club.say(club.ben, "move", ship="B1", order="evade")
    await club.say(club.ben, "battle autopilot")
    await club.say(club.ben, "move", ship="B2", order="evade")
    assert "no orders" not in (await orders_listed(club, club.ben)).splitlines()[2]
    assert "orders and Ready are taken back" in await club.say(club.ben, "battle autopilot")
    first, second, *others = (await orders_listed(club, club.ben)).splitlines()
    assert (first.endswith("· evade"), second.endswith("· evade")) == (True, True)
    assert all(line.endswith("no orders") for line in others)
    assert "Ready:" not in await club.say(club.cy, "status")


async def test_taking_the_helm_leaves_the_players_own_ready(club):
    await club.begin("univer6/duel", club.ben)
    await club.ready(club.ben)
    await club.say(club.ben, "battle autopilot")
    assert await club.say(club.ben, "battle autopilot") == "You have the helm."
    assert f"Ready: {club.ben.mention}" in await club.say(club.cy, "status")


@pytest.mark.parametrize("gives_an_order_first", [False, True])
async def test_after_two_misses_the_autopilot_command_takes_the_helm(club, gives_an_order_first):
    await club.begin("univer6/duel", club.ben, deadline="1h")
    for _ in range(2):
        await club.ready(club.ann)
        await club.wait(1)
    if gives_an_order_first:
        await club.say(club.ben, "act", ship="B1", order="hold fire")
    assert "You have the helm" in await club.say(club.ben, "battle autopilot")
    await club.ready(club.ann)
    assert f"Waiting for {club.ben.mention}." in await club.say(club.cy, "status")


async def test_a_player_who_is_away_can_take_the_helm_until_they_go_away_again(club):
    await club.begin("univer6/duel", club.ben)
    await club.say(club.ben, "profile", away_until="10 days")
    assert "In other battles you are still away" in await club.say(club.ben, "battle autopilot")
    assert "Ready:" not in await club.say(club.cy, "status")
    for who in (club.ann, club.ben):
        await club.ready(who)
    assert "Ready:" not in await club.say(club.cy, "status")
    await club.say(club.ben, "profile", away_until="10 days")
    assert f"Ready: {club.ben.mention}" in await club.say(club.cy, "status")


async def test_orders_for_some_ships_are_enough_not_to_miss_that_phase(club):
    await club.begin("univer6/fleet", club.ben, deadline="1h")
    await club.say(club.ben, "move", ship="B1", order="F5")
    await club.say(club.ann, "move", ship="A1", order="F5")
    for _ in range(2):
        await club.ready(club.ann)
        await club.wait(1)
    assert len(said(club, "deadline has passed for Ben")) == len(said(club, "orders from Ben count")) == 1
    assert not said(club, "stands in")


async def test_the_deadline_does_not_list_a_player_whose_orders_are_in_as_missing(club):
    await club.begin("univer6/duel", club.ben, deadline="1h")
    await club.say(club.ann, "move", ship="A1", order="F")
    await club.wait(1)
    (told,) = said(club, "deadline has passed")
    assert told.content == "The deadline has passed for Ben. The orders from Ann count without Ready."
