"""The map as it is posted, and the plan."""

import pytest

from bot.render import maps
from bot.render.text import ALT_TEXT
from rules.systems import SYSTEMS
from tests.bot.render.scenes import laid_out
from tests.skirmish import Skirmish


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_plan_keeps_its_course_its_target_and_the_nearest_enemy_in_the_picture(system):
    game = Skirmish.of(f"{system}/fleet")
    farthest = game.view("a").sight.ranges(game["A1"])[-1][1].code
    game.order("A1", f"close {farthest}")
    scene = game.system.chart.scene(game.view("a"), "A1")
    view, _, labels = laid_out(scene)
    assert {"A1", farthest, scene.plan.nearest} <= {label.owner.marker.code for label in labels if label.owner}
    assert not view.frame.distance(view.pixel(scene.marker("A1").end))
    assert f"Target: {farthest}." in maps.plan_file(game.view("a"), "A1").alt_text


def test_a_plan_keeps_still_while_its_move_is_changed():
    game, views = Skirmish.of("fullthrust/duel"), set()
    for order in "+1", "P1", "S1 +1":
        game.order("A1", order)
        views.add(laid_out(game.system.chart.scene(game.view("a"), "A1"))[0])
    assert len(views) == 1


def test_a_plan_names_its_arcs_and_bands():
    game = Skirmish.of("fullthrust/duel")
    labels = laid_out(game.system.chart.scene(game.view("a"), "A1"))[2]
    assert {"ahead, range 36", "range 12", "range 24"} <= {label.text for label in labels}


def test_a_map_with_a_ship_is_its_plan():
    view = Skirmish.of("loe/duel").view("a")
    assert maps.battle_map(view, "a1").files == [maps.plan_file(view, "A1")] != [maps.map_file(view)]


def test_alt_text_says_what_is_where_and_what_happened():
    game = Skirmish.of("univer6/duel")
    game.edit("A1", fired=(("B1", True),))
    assert maps.map_file(game.view()).alt_text == (
        "Map of round 1. Lines of fire show hits on B1. "
        "A1, heavy warship, (-8, 0), facing east; B1, heavy warship, (8, 0), facing west."
    )


def test_a_large_battles_alt_text_still_places_every_ship():
    view = Skirmish.of("univer6/armada").view()
    alt_text = maps.map_file(view).alt_text
    assert len(alt_text) <= ALT_TEXT
    assert all(f"{ship.code} (" in alt_text for ship in view.sight.afloat())


def test_enemies_show_where_they_can_move_only_before_they_do():
    game = Skirmish.of("loe/duel")
    assert game.system.chart.scene(game.view("a"), "A1").plan.enemy_rooms
    game.edit("B1", at=(game["A1"].at[0] + 2, game["A1"].at[1]))
    game.ready()
    assert game.view("a").phase == "fire"
    assert not game.system.chart.scene(game.view("a"), "A1").plan.enemy_rooms
