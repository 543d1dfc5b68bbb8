"""Orders to a list or a range of ships, in commands and in the form."""

import pytest

from rules.systems import SYSTEMS
from tests.bot.commands.forms import open_form, orders_in_force, submit, text_in
from tests.club import text_of

every_system = pytest.mark.parametrize("system", SYSTEMS)


async def ordered(club):
    return {code: orders for code, orders in (await orders_in_force(club)).items() if orders != "no orders"}


@every_system
async def test_each_order_command_takes_a_list(club, system):
    await club.begin(f"{system}/fleet", club.ben)
    receipt = await club.say(club.ann, "move", ship="A1-A3", order="evade")
    assert all(f"`{code}` **evade**" in receipt for code in ("A1", "A2", "A3"))
    await club.say(club.ann, "fire", ship="a3, a4", target="best")
    await club.say(club.ann, "act", ship="A5 and A6", order="close nearest", standing=True)
    await club.say(club.ann, "move", ship="A1 A6", order="cancel")
    assert await ordered(club) == {
        "A2": "evade",
        "A3": "evade; fire best",
        "A4": "fire best",
        "A5": "close nearest (standing)",
    }


async def test_a_ship_that_cannot_obey_does_not_stop_the_others_but_an_enemy_does(club):
    await club.begin("univer6/fleet", club.ben)
    assert "B1 is not your ship" in await club.refused(club.ann, "move", ship="A1, B1", order="L")
    assert "`A3` has no new order. That takes 5" in await club.say(club.ann, "move", ship="Swift, Bastion", order="F5")
    assert await ordered(club) == {"A1": "F5"}


async def test_a_ship_without_the_weapon_does_not_stop_the_others(club):
    await club.begin("fullthrust/fleet", club.ben)
    receipt = await club.say(club.ann, "fire", ship="A1-A6", target="best", weapon="torpedoes")
    assert "no new order" in receipt
    assert 0 < len(await ordered(club)) < 6


async def test_a_half_typed_list_is_completed(club):
    await club.begin("univer6/fleet", club.ben)

    async def offered(typed):
        return await club.suggestions(club.ann, "move", "ship", typed)

    assert list(await offered("A1")) == ["A1"]
    assert list(await offered("A1-A4,")) == ["A1-A4", "A1-A4, A5", "A1-A4, A6"]
    assert list(await offered("Swift and Bas")) == ["Swift and A3"]
    assert list(await offered("A4-")) == ["A4-A5", "A4-A6"]
    assert list(await offered("A4 to")) == ["A4 to A5", "A4 to A6"]
    (label,) = (await offered("a1-3")).values()
    assert "3 ships: Swift, Resolute, Bastion" in label
    await club.say(club.ann, "move", ship=f"{label}, A5", order="L")
    assert list(await ordered(club)) == ["A1", "A2", "A3", "A5"]


async def test_orders_targets_and_weapons_are_offered_for_a_list(club):
    await club.begin("fullthrust/fleet", club.ben)
    for command, option in (("move", "order"), ("fire", "target"), ("fire", "weapon")):
        alone = await club.suggestions(club.ann, command, option, ship="A2")
        together = await club.suggestions(club.ann, command, option, ship="A2-A4")
        assert list(together) == list(alone) != []
        assert any("— A2: " in label for label in together.values())
        assert not await club.suggestions(club.ann, command, option, ship="A2, B1")


async def test_a_second_order_is_offered_if_any_listed_ship_takes_the_first(club):
    await club.begin("univer6/fleet", club.ben)
    assert "F5; fire best" in await club.suggestions(club.ann, "act", "order", "F5; fire b", ship="A3, A1")


@every_system
async def test_the_most_particular_line_wins_kind_by_kind(club, system):
    await club.begin(f"{system}/fleet", club.ben)
    await club.paste(club.ann, "all: close nearest; fire best\nA2, A3 close B1\nA1-A4: evade\nA2 — hold fire")
    given = {code: set(orders.split("; ")) for code, orders in (await ordered(club)).items()}
    assert [given[f"A{number}"] for number in range(1, 6)] == [
        {"evade", "fire best"},
        {"close B1", "hold fire"},
        {"close B1", "fire best"},
        {"evade", "fire best"},
        {"close nearest", "fire best"},
    ]


async def test_a_list_can_cancel_beside_a_ships_own_line(club):
    await club.begin("univer6/fleet", club.ben)
    await club.say(club.ann, "act", ship="A1, A2", order="fire best", standing=True)
    await club.paste(club.ann, "A1: L\nA1-2: cancel fire\nA1-3: R; fire B1")
    assert await ordered(club) == {"A1": "L", "A2": "R", "A3": "R; fire B1"}
    await club.paste(club.ann, "A1-A3: cancel; warp 9")
    assert await ordered(club) == {"A1": "L", "A2": "R", "A3": "R; fire B1"}


async def test_a_refused_list_comes_back_and_its_ships_do_not_fall_back_on_all(club):
    await club.begin("univer6/fleet", club.ben)
    panel = await club.paste(club.ann, "A1, A3: F5\nA5-A6: R\nall: L; fire best")
    given = await ordered(club)
    assert [given[code] for code in ("A1", "A2", "A3")] == ["F5; fire best", "L; fire best", "fire best"]
    form = await open_form(club, panel)
    assert text_in(form).startswith("A1, A3: F5\nall: L; fire best\nA1: F5; fire best\n")
    await submit(club, form, text_in(form).replace("A3: F5", "A3: F2"))
    assert await ordered(club) == given | {"A3": "fire best; F2"}


async def test_a_ships_refused_line_comes_back_with_what_it_missed_of_its_list(club):
    await club.begin("univer6/fleet", club.ben)
    panel = await club.paste(club.ann, "A1-A2: L; fire B1\nA1: warp 9\nA3, B1 evade\nall: fire best")
    assert "Line 3: B1 is not your ship" in text_of(panel)
    assert text_in(await open_form(club, panel)).startswith("A3, B1 evade\nA1: warp 9; fire B1\nA2: L; fire B1\n")


async def test_a_list_that_other_lines_override_is_not_dropped_in_silence(club):
    await club.begin("univer6/fleet", club.ben)
    assert "Line 3 changed nothing" in text_of(await club.paste(club.ann, "A1: L\nA2: R\nA1-A2: F"))
    assert "Line 21: The form takes 20 lines" in text_of(await club.paste(club.ann, "A1-A2: F\n" * 21))


@pytest.mark.parametrize("dash", ["-", "–", "—"])
async def test_a_dash_may_follow_the_ship_and_is_still_a_minus_before_a_number(club, dash):
    await club.begin("fullthrust/fleet", club.ben)
    await club.paste(club.ann, f"Resolute {dash} P1+2\nA1 -2\nA2 - 2\nA3-1 fire best\nA4, A6 {dash} -1")
    given = await ordered(club)
    assert given == {"A1": "-2", "A2": "-2", "A3": "-1; fire best", "A4": "-1", "A5": "P1 +2", "A6": "-1"}
