"""Plotting a move by nudges, and a panel that keeps up with the battle."""

import pytest
from discord import ui

from bot.services import play
from bot.store.failures import Unavailable
from rules.systems import SYSTEMS
from tests.bot.commands.forms import orders_in_force
from tests.club import controls_of, text_of

NUDGES = {
    "univer6": (["Forward", "↰ Left", "Right ↱", "Undo", "Forward"], "F L F"),
    "fullthrust": (["↰ Left", "Faster", "Faster", "Faster", "Slower"], "P1 +2"),
    "traveller": (["15° ↱", "↰ 1°", "Faster"], "R14 +1"),
    "slag": (["→ E", "↗ NE"], "E1 NE1"),
    "loe": (["↘ SE", "Reset", "→ E", "→ E"], "E2"),
}


async def taps(club, panel, *labels, who=None):
    for label in labels:
        panel = await club.click(who or club.ann, panel, label)
    return panel


async def opened(club, who=None):
    return await club.reply(who or club.ann, "orders")


def button(panel, label):
    return next((each for each in controls_of(panel) if each.get("label") == label), None)


@pytest.mark.parametrize("system", SYSTEMS)
async def test_each_nudge_is_an_order_and_redraws_the_same_message_even_across_a_restart(club, system):
    (*labels, last), move = NUDGES[system]
    await club.begin(f"{system}/duel", club.ben)
    first = await opened(club)
    panel = await taps(club, first, *labels)
    picture = await panel.attachments[0].read()
    await club.restart()
    panel = await taps(club, panel, last)
    assert panel.id == first.id
    assert await panel.attachments[0].read() != picture
    assert f"**{move}** ends at" in text_of(panel)
    assert (await orders_in_force(club))["A1"] == move


async def test_the_panel_marks_ships_without_an_order_and_gives_ranges_from_the_plotted_place(club):
    await club.begin("univer6/fleet", club.ben)
    panel = await opened(club)
    assert "**❗ A1 Swift** (Dart) · no orders" in text_of(panel)
    assert "`B1` Viper, range 16" in text_of(panel)
    panel = await taps(club, panel, *["Forward"] * 5)
    assert "**A1 Swift** (Dart) · F5" in text_of(panel)
    assert "`B1` Viper, range 11" in text_of(panel)
    assert button(panel, "Forward")["disabled"]
    await taps(club, panel, "Next ship", "↰ Left")
    assert (await orders_in_force(club))["A2"] == "L"


async def test_the_fire_page_walks_through_the_ships_too(club):
    await club.begin("univer6/fleet", club.ben)
    panel = await club.pick(club.ann, await taps(club, await opened(club), "Fire and more"), "A1 fire", "fire best")
    assert "A2 fire: choose" in str(panel.components)
    panel = await club.pick(club.ann, panel, "Which ship", "A4 Ardent")
    assert "A4 fire: choose" in str(panel.components)
    assert "A4 move: choose" in str((await taps(club, panel, "Move orders")).components)


async def test_a_double_tap_is_logged_once(club):
    await club.begin("univer6/duel", club.ben)
    panel, not_yet_redrawn = await opened(club), await opened(club)
    await taps(club, panel, "Forward")
    before = await club.stored()
    assert "**F** ends at" in text_of(await taps(club, not_yet_redrawn, "Forward"))
    assert await club.stored() == before


async def test_a_team_mates_ship_is_not_steered(club):
    await club.begin("univer6/fleet", club.ben, club.cy)
    id = button(await opened(club, club.cy), "Forward")["custom_id"]
    view = ui.View(timeout=None).add_item(ui.Button(label="Forward", custom_id=id))
    view.stop()
    copied = await club.env.bot.get_channel(club.channel.id).send("Cy's button", view=view)
    before = await club.stored()
    assert "A2 is not yours to command" in await club.press_refused(club.ann, "Forward", copied)
    assert await club.stored() == before


async def test_at_table_pace_nothing_is_given_until_it_is_confirmed(club):
    await club.begin("univer6/duel", pace="table")
    before = await club.stored()
    panel = await taps(club, await opened(club), "Forward", "↰ Left")
    assert "Not ordered yet" in text_of(panel)
    assert not button(panel, "Ready")
    panel = await taps(club, panel, "Cancel", "Forward", "Forward")
    assert await club.stored() == before
    await club.restart()
    await taps(club, panel, "Right ↱", "Confirm move")
    assert "A1 moves 2 hexes and turns 60° right" in await club.say(club.ann, "battle log")


async def test_a_player_who_is_ready_confirms_too_since_the_phase_could_run_at_any_moment(club):
    await club.begin("univer6/duel", club.ben)
    panel = await taps(club, await opened(club), "Forward", "Ready", "Orders", "Forward")
    assert (await orders_in_force(club))["A1"] == "F"
    await taps(club, panel, "Confirm move")
    assert (await orders_in_force(club))["A1"] == "F2"


async def test_ready_says_who_is_awaited_and_what_a_ship_with_no_move_will_do(club):
    await club.begin("fullthrust/duel", club.ben)
    first = await opened(club)
    panel = await taps(club, first, "Ready")
    assert panel.id == first.id
    assert "No move order was given to A1. It will carry on to (24, 24)." in panel.content
    assert f"Waiting for {club.ben.mention}." in panel.content
    assert button(await taps(club, panel, "Not ready"), "Faster")


async def test_the_last_ready_turns_the_panel_to_the_new_phase_which_a_second_tap_does_not_pass(club):
    await club.begin("univer6/duel")
    panel = await taps(club, await opened(club), "Ready")
    assert "It will stay put." in panel.content
    assert "Round 2, move phase" in panel.content
    assert button(panel, "Forward")
    assert "The battle has just moved on" in await club.press(club.ann, "Ready", panel)
    assert "Round 2" in club.latest().content


@pytest.mark.parametrize("label", ["Forward", "Ready", "Suggest orders"])
async def test_a_tap_on_a_stale_panel_orders_nothing_and_brings_it_up_to_date(club, label):
    await club.begin("univer6/duel")
    stale = await opened(club)
    await club.ready(club.ann)
    before = await club.stored()
    panel = await taps(club, stale, label)
    assert await club.stored() == before
    assert panel.id == stale.id
    assert "That tap was not taken" in panel.content
    assert "Round 2, move phase" in panel.content
    await taps(club, panel, "Forward")
    assert (await orders_in_force(club))["A1"] == "F"


async def test_a_tap_that_may_have_been_saved_is_not_said_to_be_lost(club, monkeypatch):
    async def saved_unawares(*arguments):
        await set_ready(*arguments)
        raise Unavailable("That may not have been saved.")

    await club.begin("univer6/duel")
    panel, set_ready = await opened(club), play.set_ready
    monkeypatch.setattr(play, "set_ready", saved_unawares)
    assert await club.press_refused(club.ann, "Ready", panel) == "That may not have been saved."
