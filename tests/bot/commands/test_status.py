"""/status: what the reader has missed, what is wanted of them, and the ships."""

import re

import pytest

from bot.render import roster as roster_module
from bot.services import catching_up
from rules.library.stock import scenario_named
from rules.systems import SYSTEMS


async def news(club, who):
    """What comes before the roll call."""
    content = (await club.reply(who, "status")).content
    return content[: content.index("**Round")].strip().replace("\u00a0", " ")


async def roster(club, who):
    return (await club.reply(who, "status")).embeds[0].description.replace("\u00a0", " ")


async def play_rounds(club, count, *players):
    for _ in range(count):
        for who in players:
            await club.ready(who, whole_round=True)


async def set_figure(club, ship, figure, value):
    await club.say(club.cy, "gm edit", ship=ship, figure=figure, value=str(value), reason="A test")


@pytest.fixture
async def duel(club):
    """Ann against Ben, with Cy as GM."""
    await club.say(club.cy, "campaign create", name="War")
    await club.begin("fullthrust/duel", club.ben)
    return club


async def test_it_says_what_is_wanted_and_of_whom(duel):
    ann, status = duel.ann, await duel.reply(duel.ann, "status")
    assert status.content.startswith("**Round 1, move phase.**")
    assert status.content.endswith("**Your turn:** A1 has no move order. Press **Orders**.")
    assert (await duel.click(ann, status, "Orders")).components
    await duel.say(ann, "move", ship="A1", order="+1")
    assert "your orders are in, so finish with `/ready`" in await duel.say(ann, "status")
    await duel.ready(ann)
    assert "Nothing is wanted of you now." in await duel.say(ann, "status")
    onlooker = await duel.reply(duel.cy, "status")
    assert "you" not in onlooker.content.lower()
    assert not onlooker.components


async def test_it_leads_with_all_that_changed_since_the_readers_own_orders(duel):
    ann, ben = duel.ann, duel.ben
    await duel.say(ben, "battle autopilot")
    await set_figure(duel, "A1", "position", "2, 24")
    await set_figure(duel, "B1", "position", "70, 24")
    await set_figure(duel, "A1", "hull", 9)
    await play_rounds(duel, 1, ann)
    await set_figure(duel, "B1", "hull", 8)
    await play_rounds(duel, 1, ann)
    assert (await news(duel, ann)).startswith("**Since your orders in round 2")
    assert "→" not in await news(duel, ann)

    told = await news(duel, ben)
    assert told.startswith("**Since round 1**"), "the autopilot's orders are not his"
    assert re.findall(r"\*\*(\w+) .*→ (\d+)", told) == [("B1", "8"), ("A1", "9")]
    assert await news(duel, duel.cy) == ""
    await duel.say(ben, "move", ship="B1", order="hold")
    assert await news(duel, ben) == ""


async def test_what_was_undone_is_not_news(duel):
    await play_rounds(duel, 1, duel.ann, duel.ben)
    await set_figure(duel, "A1", "hull", 9)
    assert "→ 9" in await news(duel, duel.ann)
    await duel.say(duel.cy, "battle undo")
    await set_figure(duel, "B1", "hull", 8)
    told = await news(duel, duel.ann)
    assert "→ 8" in told
    assert "9" not in told


async def test_a_successor_is_told_the_story_so_far_and_the_player_they_replaced_is_not(duel):
    dee = duel.member("Dee")
    await play_rounds(duel, 1, duel.ann, duel.ben)
    await set_figure(duel, "B1", "hull", 8)
    await duel.say(duel.cy, "gm replace", player="Ben", to=dee)
    await duel.press(dee, "Agree")
    assert re.match(r"(?s)\*\*Since round 1\*\*.*→ 8", await news(duel, dee))
    assert await news(duel, duel.ben) == ""


async def test_a_long_absence_is_told_from_as_far_back_as_is_read(duel, monkeypatch):
    monkeypatch.setattr(catching_up, "MOST_REPORTS", 1)
    await duel.say(duel.ben, "battle autopilot")
    await play_rounds(duel, 2, duel.ann)
    assert (await news(duel, duel.ben)).startswith("**Since round 2")


async def test_in_fog_a_contact_stays_a_contact_and_ones_own_ships_are_no_news(club):
    await club.begin("slag/fleet", club.ben)
    await play_rounds(club, 1, club.ann, club.ben)
    assert "no ship has been hit" in await news(club, club.ann)
    ours, theirs = (await roster(club, club.ben)).split("Side A")
    assert "Magnitogorsk" in ours
    assert all(re.fullmatch(r"`A\d+` at \(.*\), unidentified.*", line) for line in theirs.splitlines()[1:])


@pytest.mark.parametrize("system", SYSTEMS)
async def test_every_ship_has_its_class_and_every_bar_its_name(club, system):
    await club.begin(f"{system}/fleet")
    ours = (await roster(club, club.ann)).split("Side B")[0]
    for ship in scenario_named(f"{system}/fleet").fleet("A"):
        assert re.search(rf"`A\d+` .*{ship.design['name']}.*\n-# ▰{{5}} (hull|fighters|life support) [\d,]+/", ours)


async def test_a_long_roster_has_one_bar_a_ship_and_a_legend_of_just_those(club):
    await club.begin("univer6/armada")
    *_, last, _, legend = (await roster(club, club.ann)).splitlines()
    assert re.fullmatch(r"`B30` ▰{5} [^▰]+", last)
    assert legend == "-# A bar is the life support that a ship has left."


async def test_a_legend_says_which_ships_have_another_gauge(club, monkeypatch):
    monkeypatch.setitem(roster_module._STYLES, roster_module._two_lines, 0)
    await club.begin("fullthrust/carriers", club.ben)
    await club.say(club.ann, "act", ship="High Haven", order="launch 1")
    await play_rounds(club, 1, club.ann, club.ben)
    assert (await roster(club, club.ann)).endswith("A bar is the hull that a ship has left. For A2a it is fighters.")
