"""Type or paste, cancelling, and edited suggestions: nothing that is typed is dropped in silence."""

import pytest

from bot.commands.autocomplete import value_of
from rules.systems import SYSTEMS
from tests.bot.commands.forms import open_form, orders_in_force, submit, text_in
from tests.club import controls_of, text_of

every_system = pytest.mark.parametrize("system", SYSTEMS)


@every_system
@pytest.mark.parametrize("added", ["; fire best", " fire best"])
async def test_what_is_typed_after_a_picked_suggestion_counts(club, system, added):
    await club.begin(f"{system}/duel", club.ben)
    label = (await club.suggestions(club.ann, "act", "order", "close nearest", ship="A1"))["close nearest"]
    assert "—" in label
    assert "close nearest; fire best" in await club.suggestions(club.ann, "act", "order", label + added, ship="A1")
    await club.say(club.ann, "act", ship="A1", order=label + added)
    assert (await orders_in_force(club))["A1"] == "close nearest; fire best"


@every_system
async def test_suggestions_for_a_second_order_keep_the_first(club, system):
    await club.begin(f"{system}/duel", club.ben)
    offered = await club.suggestions(club.ann, "act", "order", "evade; fire b", ship="A1")
    assert "evade; fire best" in offered
    assert all(line.startswith("evade; ") for line in offered)


def test_a_semicolon_ends_a_note_that_was_partly_rubbed_out():
    assert value_of("close nearest\u00a0— get as ne; fire best") == "close nearest; fire best"


@every_system
async def test_cancelling_a_move_keeps_the_fire_order_and_the_other_way_round(club, system):
    await club.begin(f"{system}/duel", club.ben)
    await club.say(club.ann, "act", ship="A1", order="close nearest; fire best")
    assert "`A1` has no move order now." in await club.say(club.ann, "move", ship="A1", order="cancel")
    assert (await orders_in_force(club))["A1"] == "fire best"
    await club.say(club.ann, "act", ship="A1", order="evade; fire best", standing=True)
    await club.say(club.ann, "fire", ship="A1", target="cancel")
    assert (await orders_in_force(club))["A1"] == "evade (standing)"
    await club.say(club.ann, "act", ship="A1", order="cancel move; fire best")
    assert (await orders_in_force(club))["A1"] == "fire best"
    await club.say(club.ann, "move", ship="A1", order="Cancel order")
    assert (await orders_in_force(club))["A1"] == "fire best"
    assert "not a kind of order" in await club.refused(club.ann, "act", ship="A1", order="cancel lunch")


@every_system
async def test_bad_lines_cost_only_themselves_and_come_back_to_be_mended(club, system):
    await club.begin(f"{system}/fleet", club.ben)
    panel = await club.paste(club.ann, "A1: evade\nNobody: close B1\nA2: sideways\nB1: evade")
    assert "Line 2: There is no ship" in text_of(panel)
    assert "`A2` has no new order" in text_of(panel)
    assert (await orders_in_force(club))["A1"] == "evade"

    await club.restart()
    form = await open_form(club, panel)
    assert text_in(form).startswith("Nobody: close B1\nB1: evade\nA2: sideways\nA1: evade\nA3:")
    mended = text_in(form).replace("Nobody", "A3").replace("B1: evade\n", "").replace("sideways", "close nearest")
    assert len((await submit(club, form, mended)).embeds) == 1
    given = await orders_in_force(club)
    assert [given[code] for code in ("A1", "A2", "A3")] == ["evade", "close nearest", "close B1"]


async def test_a_line_for_a_ship_that_is_out_costs_only_itself(club):
    await club.begin("univer6/fleet", club.ben)
    await club.say(club.ann, "act", ship="A1", order="flee", standing=True)
    while "A1" in await orders_in_force(club):
        for who in (club.ann, club.ben):
            await club.ready(who, whole_round=True)
    assert "Line 1: A1 is out of the battle" in text_of(await club.paste(club.ann, "A1: F\nA2: L"))
    assert (await orders_in_force(club))["A2"] == "L"


@every_system
async def test_deleting_from_the_form_cancels_this_rounds_order_and_no_standing_one(club, system):
    await club.begin(f"{system}/fleet", club.ben)
    await club.say(club.ann, "act", ship="A3", order="evade", standing=True)
    await club.paste(club.ann, "A1: evade; fire best\nA2: evade\nA3: close B1")
    form = await open_form(club)
    assert text_in(form).startswith("A1: evade; fire best\nA2: evade\nA3: close B1")
    assert "`A1` has no fire order now." in text_of(await submit(club, form, "A1: evade\nA2:"))
    given = await orders_in_force(club)
    assert [given[code] for code in ("A1", "A2", "A3")] == ["evade", "no orders", "evade (standing)"]


async def test_an_order_that_the_form_never_showed_is_not_deleted_by_it(club):
    await club.begin("univer6/fleet", club.ben)
    form = await open_form(club)
    await club.say(club.ann, "move", ship="A2", order="L")
    assert "changed while the form was open" in text_of(await submit(club, form, "A1: F"))
    assert (await orders_in_force(club))["A2"] == "L"


async def test_a_misspelt_name_does_not_delete_the_orders_that_it_was_to_replace(club):
    await club.begin("univer6/fleet", club.ben)
    await club.say(club.ann, "move", ship="A1", order="L")
    form = await open_form(club, await club.paste(club.ann, "Swiftt: F2"))
    assert (await orders_in_force(club))["A1"] == "L"
    await submit(club, form, text_in(form).replace("Swiftt", "Swift"))
    assert (await orders_in_force(club))["A1"] == "F2"


async def test_names_that_begin_like_all_or_a_code_are_names(club):
    ships = ", ".join(
        f'{{ name = "{name}", design = "Dart" }}' for name in ("All Hallows", "A3 Sauce", "Re: Play", "Z")
    )
    scenario = (
        f'system = "univer6"\ntitle = "T"\n[[sides]]\nships = [{ships}]\n[[sides]]\nships = [{{ design = "Dart" }}]'
    )
    await club.say(club.ann, "battle start", file=("t.toml", scenario.encode()))
    await club.say(club.ann, "battle begin")
    await club.paste(club.ann, "All Hallows: close B1\nA3 Sauce: L\nRe: Play: R")
    assert await orders_in_force(club) == {"A1": "close B1", "A2": "L", "A3": "R", "A4": "no orders"}
    await club.paste(club.ann, "All Hallows evade\nA2 A3 Sauce: R")
    assert await orders_in_force(club) == {"A1": "evade", "A2": "R", "A3": "no orders", "A4": "no orders"}
    assert "Did you mean All Hallows?" in text_of(await club.paste(club.ann, "All Halows: evade"))


@every_system
async def test_the_line_for_all_gives_each_ship_whatever_its_own_line_leaves_open(club, system):
    await club.begin(f"{system}/fleet", club.ben)
    await club.paste(club.ann, "all: close nearest; fire best\nA1: evade\nA2: hold fire")
    given = await orders_in_force(club)
    assert given["A1"] == "evade; fire best"
    assert set(given["A2"].split("; ")) == {"hold fire", "close nearest"}
    assert given["A3"] == "close nearest; fire best"


@every_system
async def test_a_ship_that_cancels_its_fire_still_takes_the_move_for_all(club, system):
    await club.begin(f"{system}/fleet", club.ben)
    await club.say(club.ann, "fire", ship="A1", target="best")
    panel = await club.paste(club.ann, "all: close nearest; fire best\nA1: cancel fire")
    assert "`A1` has no fire order now." in text_of(panel)
    assert (await orders_in_force(club))["A1"] == "close nearest"


@every_system
async def test_a_line_for_all_that_was_taken_does_not_come_back_to_undo_deletions(club, system):
    await club.begin(f"{system}/fleet", club.ben)
    panel = await club.paste(club.ann, "all: close nearest; fire best\nA3: warp 9\nA4: fire Z9")
    form = await open_form(club, panel)
    both = "close nearest; fire best"
    assert text_in(form).startswith(f"A3: warp 9; fire best\nA4: fire Z9; close nearest\nA1: {both}\nA2: {both}\nA5")
    mended = text_in(form).replace("warp 9", "evade").replace("fire Z9", "hold fire")
    await submit(club, form, mended.replace(f"A1: {both}\nA2: {both}", "A1: close nearest"))
    given = await orders_in_force(club)
    assert [given[code] for code in ("A1", "A2", "A3", "A5")] == [
        "close nearest",
        "no orders",
        "evade; fire best",
        both,
    ]
    assert set(given["A4"].split("; ")) == {"hold fire", "close nearest"}


async def test_a_ship_that_cannot_take_all_of_the_line_for_all_takes_the_rest(club):
    await club.begin("univer6/fleet", club.ben)
    panel = await club.paste(club.ann, "all: F5; fire best\nA2: L")
    assert "A3" in next(line for line in text_of(panel).splitlines() if "took only part. That takes 5 moves" in line)
    given = await orders_in_force(club)
    assert [given[code] for code in ("A1", "A2", "A3")] == ["F5; fire best", "L; fire best", "fire best"]
    form = await open_form(club, panel)
    await submit(club, form, text_in(form).replace("all: F5", "all: F2"))
    given = await orders_in_force(club)
    assert [given[code] for code in ("A1", "A3")] == ["F5; fire best", "fire best; F2"]


async def test_a_block_from_an_earlier_round_or_battle_is_handed_back(club):
    await club.begin()
    form = await open_form(club)
    await club.ready(club.ann, whole_round=True)
    panel = await submit(club, form, "A1: `F2`")
    assert "from earlier" in text_of(panel)
    assert (await orders_in_force(club))["A1"] == "no orders"
    form = await open_form(club, panel)
    assert text_in(form) == "A1: `F2`"
    await club.surrender(club.ann)
    assert "A1: F3" in text_of(await submit(club, form, "A1: F3"))


async def test_the_longest_block_comes_back_whole_within_discords_limits(club):
    await club.begin("univer6/armada", club.ben)
    block = "\n".join(f"A{number}: {'sideways ' * 14}".strip() for number in range(1, 31))
    assert text_in(await open_form(club, await club.paste(club.ann, block))) == block


async def ship_to_act(club):
    """Brings a battle at table pace to a ship's turn, and gives its player, its code and the other player."""
    while " to give " not in club.latest().content and "contact's turn" not in text_of(club.latest()):
        for who in (club.ann, club.ben):
            await club.ready(who)
    is_anns = club.ann.mention in club.latest().content.splitlines()[0]
    return (club.ann, club.ben) if is_anns else (club.ben, club.ann)


@pytest.mark.parametrize("system", ["univer6", "loe", "slag"])
async def test_at_table_pace_a_form_and_a_menu_outlast_an_enemys_turn(club, system):
    await club.begin(f"{system}/duel", club.ben, pace="table")
    first, second = await ship_to_act(club)
    code = "A1" if second is club.ann else "B1"
    # In Slag!'s duel, side B carries a craft, and so has a menu of ships.
    to_fire = "Fire and more" if system == "slag" else "Fire orders"
    panel = await club.click(second, await club.reply(second, "orders"), to_fire)
    form = await open_form(club, who=second)
    await club.say(first, "move", ship="all", order="evade")

    assert "fire best" in text_of(await club.pick(second, panel, f"{code} fire", "fire best"))
    assert "from earlier" not in text_of(await submit(club, form, f"{code}: close nearest", second))
    assert f"{code} moves" in await club.say(second, "battle log")


async def test_in_full_thrust_a_form_and_a_menu_outlast_an_enemys_fire(club):
    await club.begin("fullthrust/duel", club.ben, pace="table")
    for who in (club.ann, club.ben):
        await club.say(who, "act", ship="all", order="close nearest", standing=True)
    first, second = await ship_to_act(club)
    assert "fire phase" in club.latest().content
    code = "A1" if second is club.ann else "B1"
    panel, form = await club.reply(second, "orders"), await open_form(club, who=second)
    assert "Carried out" in await club.say(first, "act", ship="all", order="hold fire")

    assert "from earlier" not in text_of(await club.pick(second, panel, f"{code} fire", "fire best"))
    assert f"{code} fires" in await club.say(second, "battle log")
    assert "from earlier" in text_of(await submit(club, form, f"{code}: fire best", second))


async def test_in_traveller_a_form_and_a_menu_outlast_the_move_that_all_ships_make_at_once(club):
    await club.begin("traveller/duel", club.ben, pace="table")
    for who in (club.ann, club.ben):
        await club.say(who, "act", ship="all", order="close nearest", standing=True)
    for _ in range(10):
        panel = await club.click(club.ann, await club.reply(club.ann, "orders"), "Fire orders")
        form = await open_form(club)
        for who in (club.ann, club.ben):
            await club.ready(who)
        if await club.suggestions(club.ann, "fire", "target", ship="A1") and "fire phase" in club.latest().content:
            break
        while "fire phase" in club.latest().content:
            await club.ready(club.ben)
    await club.pick(club.ann, panel, "A1 fire", "fire best")
    assert "fire best" in (await orders_in_force(club))["A1"]
    await submit(club, form, "A1: hold fire")
    assert "hold fire" in (await orders_in_force(club))["A1"]


async def test_at_table_pace_a_menu_is_refused_once_its_own_ship_has_acted(club):
    await club.begin("univer6/duel", club.ben, pace="table")
    first, _ = await ship_to_act(club)
    panel = await club.reply(first, "orders")
    await club.say(first, "move", ship="all", order="L")
    (moves,) = (each for each in controls_of(panel) if "options" in each)
    assert "already moved" in (await first.select(panel, ["evade"], custom_id=moves["custom_id"])).response.content


async def test_a_battle_with_cancelled_and_deleted_orders_verifies(club, command_line, tmp_path):
    await club.begin("univer6/fleet")
    await club.paste(club.ann, "all: F2; fire best")
    await club.paste(club.ann, "A1: F2\nA2: L")
    await club.say(club.ann, "move", ship="A2", order="cancel")
    await club.ready(club.ann, whole_round=True)
    await club.surrender(club.ann)
    (tmp_path / "b.json").write_bytes(await (await club.reply(club.ann, "battle export")).attachments[0].read())
    status, told = await command_line("verify", tmp_path / "b.json")
    assert (status, told["replayed"]) == (0, True)
