"""What each system puts on its maps."""

import math
from random import Random

import pytest

from bot.render.pictures.plane import closest, edges
from rules.battle import pilots
from rules.battle.battle_setup import Pace
from rules.battle.board import Phase
from rules.systems import SYSTEMS
from tests.bot.render.scenes import encloses
from tests.skirmish import Skirmish

every_system = pytest.mark.parametrize("system", SYSTEMS)


def scene(game, player=None, focus=None):
    return game.system.chart.scene(game.view(player), focus)


def looks(scenario, player=None):
    game = Skirmish.of(scenario)
    markers = (marker for marker in scene(game, player).markers if marker.hull != "contact")
    return {game[marker.code].design.name: (marker.hull, marker.size) for marker in markers}


def holds(outline, point):
    """Outlines cut the corners of curves by a hair."""
    return encloses(outline, point) or any(math.dist(closest(*edge, point), point) < 0.1 for edge in edges(outline))


def play_a_phase(game):
    for player in game.battle.waiting:
        for code, line in dict(pilots.plan(game.view(player), "expert", Random(0))).items():
            game.order(code, line)
    game.ready()


@pytest.mark.parametrize(
    ("scenario", "hulls"),
    [
        ("fullthrust/first-contact", {"warship", "living ship"}),
        ("fullthrust/carriers", {"warship", "carrier"}),
        ("univer6/convoy", {"warship", "freighter"}),
        ("traveller/fleet", {"warship", "fighter"}),
        ("loe/galleys", {"galley"}),
        ("loe/ages", {"starship", "steamship", "sailing ship"}),
    ],
)
def test_ships_look_like_what_they_are(scenario, hulls):
    assert {hull for hull, _ in looks(scenario).values()} == hulls


def test_a_frigate_is_the_smallest_warship_and_a_battleship_the_largest():
    sizes = {name: size for name, (_, size) in looks("fullthrust/fleet").items()}
    assert (sizes["Merlin"], sizes["Harrier"], sizes["Heron"], sizes["Condor"]) == (1, 2, 3, 4)


def test_only_its_own_side_sees_what_a_contact_is():
    assert looks("slag/base-strike") == {}
    assert "base" in {hull for player in "ab" for hull, _ in looks("slag/base-strike", player).values()}


@every_system
def test_a_plan_is_drawn_from_where_the_ship_will_be_and_only_for_its_own_side(system):
    game = Skirmish.of(f"{system}/duel")
    before = scene(game, "b", "A1"), scene(game, None, "A1")
    game.order("A1", "close B1")
    planned = scene(game, "a", "A1")
    ship, plan = planned.marker("A1"), planned.plan
    assert (plan.targets, plan.nearest) == (("B1",), "B1")
    assert ship.end != ship.at
    assert holds(plan.room, ship.end)
    assert all(holds(band.outline, ship.end) for band in plan.bands)
    assert (scene(game, "b", "A1"), scene(game, None, "A1")) == before


@every_system
def test_every_enemy_ends_its_move_within_the_room_that_was_shown_for_it(system):
    game, checked = Skirmish.of(f"{system}/fleet"), 0
    while game.battle.round <= 2:
        was_moving, rooms = (
            game.view().phase is Phase.MOVE,
            scene(game, "a", game.view("a").own_ships()[0]).plan.enemy_rooms,
        )
        play_a_phase(game)
        for room in rooms if was_moving else ():
            if not game[room.code].fate:
                assert holds(room.outline, scene(game).marker(room.code).at), room.code
                checked += 1
    assert checked >= 3


def test_a_target_to_fire_at_comes_before_one_to_steer_by():
    game = Skirmish.of("univer6/fleet")
    game.order("A1", "close B2; fire B3 1, B4 1")
    assert scene(game, "a", "A1").plan.targets == ("B3", "B4")


def test_a_crowd_shows_the_room_of_only_the_nearest_enemies_and_the_target():
    game = Skirmish.of("univer6/armada")
    by_range = [enemy.code for _, enemy in game.battle.board.ranges(game["A1"])]
    game.order("A1", f"close {by_range[-1]}")
    assert [room.code for room in scene(game, "a", "A1").plan.enemy_rooms] == [by_range[-1], *by_range[:6]]


def test_hits_are_shown_and_misses_are_not():
    game = Skirmish.of("univer6/fleet")
    game.edit("A1", fired=(("B1", False), ("B2", True), ("B2", True)))
    assert scene(game).marker("A1").hit == ("B2",)


def test_last_rounds_hits_go_once_ships_begin_to_move_in_turn():
    game = Skirmish.of("univer6/duel", Pace.TABLE)
    first = game.view().turn
    second = "A1" if first == "B1" else "B1"
    game.edit(second, fired=((first, True),))
    assert scene(game).marker(second).hit == (first,)
    game.order(first, "F")
    assert game[second].fired
    assert scene(game).marker(second).hit == ()


def test_a_salvo_that_is_ordered_is_on_its_ships_plan_alone():
    game = Skirmish.of("fullthrust/fleet")
    game.edit("B2", at=(game["A2"].at[0] + 24, game["A2"].at[1]))
    game.order("A2", "salvo B2")
    assert [feature.name for feature in scene(game, "a", "A2").features] == ["Salvo"]
    assert scene(game, "a").features == scene(game, "b", "A2").features == ()


def test_a_slag_ships_reach_is_how_far_it_can_hit_its_target():
    game = Skirmish.of("slag/duel")
    game.finish_round()
    (band,) = scene(game, "a", "A1").plan.bands
    assert (band.name, band.range) == ("hits B1", game["A1"].sensors + game["B1"].sig() - game["B1"].evasion)


@pytest.mark.parametrize(("scenario", "name"), [("univer6/convoy", "Haven for A"), ("slag/base-strike", "Gas giant")])
def test_terrain_and_objectives_are_on_the_map(scenario, name):
    assert [feature.name for feature in scene(Skirmish.of(scenario)).features] == [name]
