"""What a map shows."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from typing import get_args

import pytest
from PIL import Image, ImageChops

from bot.render.pictures import key
from bot.render.pictures.map import draw_map
from bot.render.pictures.plates import plate
from bot.render.pictures.silhouettes import silhouette
from bot.render.pictures.sprites import hull
from bot.render.pictures.style import SIDE_SYMBOLS
from bot.render.pictures.view import WIDTH
from rules.battle.scene import Band, Feature, HexField, Hull, Marker, Plan, Room, Scene
from tests.bot.render.scenes import (
    ALICE,
    BOB,
    DUEL,
    FIELD,
    at,
    duel,
    laid_out,
    melee,
    picture,
    pixels_changed,
    ranks,
    square,
    view_for,
)


def in_the_key(scene):
    return [entry.text for entry in key.entries(scene)]


def test_every_hull_and_class_of_warship_has_a_shape_of_its_own_at_the_smallest_size():
    shapes = {silhouette(kind, size, count) for kind in get_args(Hull) for size in (1, 2, 3, 4) for count in (1, 6)}
    assert len(shapes) == 19
    outlines = [hull(shape, "A", 18, 0).getchannel("A") for shape in shapes]
    for first, second in combinations(outlines, 2):
        assert sum(ImageChops.difference(first, second).histogram()[128:]) > 30


def test_a_larger_class_is_drawn_larger_and_a_fighter_smallest():
    scenes = [duel(hull="fighter"), *(duel(size=size) for size in (1, 2, 3, 4))]
    lengths = [laid_out(scene)[1][0].radius for scene in scenes]
    assert lengths == sorted(set(lengths))


def test_sides_badges_differ_in_shape_and_the_first_two_in_brightness_too():
    badges = [plate("12", 28, side, "badge") for side in SIDE_SYMBOLS]
    for first, second in combinations(badges, 2):
        assert sum(ImageChops.difference(first.getchannel("A"), second.getchannel("A")).histogram()[128:]) > 20
    light, dark = (badge.convert("L").resize((1, 1), Image.Resampling.BOX).getpixel((0, 0)) for badge in badges[:2])
    assert light > dark + 15


def test_heading_damage_and_wrecks_all_show_in_greyscale():
    changes = [{"heading": heading} for heading in range(0, 360, 60)]
    changes += [{"health": 0.95}, {"health": 0.5}, {"health": 0.1}]
    pictures = [picture(duel(**change)) for change in changes]
    assert all(pixels_changed(*pair) > 50 for pair in combinations(pictures, 2))
    wrecked = Scene(FIELD, (ALICE, BOB, Marker("B2", "B", at(0, 0), wreck=True)))
    assert pixels_changed(picture(wrecked), pictures[0]) > 50


def test_ships_with_no_facing_lie_level_and_face_the_enemy():
    scene = Scene(FIELD, tuple(replace(ship, heading=None, hull="galley") for ship in DUEL.markers))
    assert [token.heading for token in laid_out(scene)[1]] == [0, 180]


def test_hits_tracks_courses_and_drift_all_look_different_and_are_in_the_key():
    there = at(1, 0)
    scenes = {
        "Hit": duel(hit=("B1",)),
        "Last move": duel(track=(there, ALICE.at)),
        "Planned move": duel(course=(ALICE.at, there)),
        "Drift": duel(drift=there),
    }
    assert all(in_the_key(scene) == [name] for name, scene in scenes.items())
    assert all(pixels_changed(*pair) > 15 for pair in combinations(map(picture, [DUEL, *scenes.values()]), 2))


def test_hits_replace_the_tracks_that_came_before_them():
    moved = duel(track=(at(0, 0), ALICE.at))
    assert moved.last_phase() == moved
    assert duel(track=(at(0, 0), ALICE.at), hit=("B1",)).last_phase() == duel(hit=("B1",))


def test_sides_are_in_the_key_only_when_codes_lose_their_letter():
    assert in_the_key(ranks(6)) == []
    assert in_the_key(ranks(30)) == ["Side A", "Side B"]


def test_the_crop_widens_for_tracks_and_wrecks_just_hit_but_not_for_far_features_drift_or_old_wrecks():
    far = at(-9, 0)
    wreck = Marker("B2", "B", far, wreck=True)
    for scene in duel(track=(far, ALICE.at)), Scene(FIELD, (replace(ALICE, hit=("B2",)), BOB, wreck)):
        view = view_for(scene)
        assert view.frame.distance(view.pixel(far)) == 0
    assert view_for(Scene(FIELD, (replace(ALICE, drift=far), BOB, wreck), (square((30, 0), 1, "Rocks"),))) == view_for(
        DUEL
    )


def test_the_crop_widens_for_a_feature_that_is_near():
    rocks = square(at(-7, 0), 1, "Rocks")
    view = view_for(replace(DUEL, features=(rocks,)))
    assert not any(view.frame.distance(view.pixel(point)) for point in rocks.outline)


def test_features_are_drawn_named_and_in_the_key_and_only_one_outside_the_crop_gets_an_arrow():
    features = square((0.5, -40), 1, "North"), square((0, 0), 1.5, "Here")
    scene = replace(DUEL, features=features)
    names = {label.text: label for label in laid_out(scene)[2]}
    assert names["North"].arrow == pytest.approx(90, abs=2)
    assert names["North"].box.top < 60
    assert names["Here"].arrow is None
    assert in_the_key(scene) == ["North", "Here"]
    planet = replace(DUEL, features=(replace(features[1], look="planet"),))
    assert all(pixels_changed(*pair) > 500 for pair in combinations(map(picture, (DUEL, scene, planet)), 2))


@pytest.mark.parametrize(("ships", "wrecks"), [(1, 1), (1, 3), (0, 2), (2, 0), (3, 1)])
def test_markers_on_one_point_stay_apart(ships, wrecks):
    markers = tuple(Marker(f"A{k + 1}", "A", (0, 0), 0, wreck=k >= ships) for k in range(ships + wrecks))
    _, tokens, _ = laid_out(Scene(FIELD, markers))
    assert len(tokens) == len(markers)
    assert not any(a.box.overlaps(b.box) for a, b in combinations(tokens, 2))
    assert all(math.dist(token.at, token.home) < 3 * token.radius for token in tokens)


def test_degenerate_parts_still_draw():
    still = (0, 0), (0, 0)
    scene = Scene(
        HexField(0),
        (
            Marker("A", "A", (0, 0), None, -1, track=still, course=still, hit=("A", "B1")),
            Marker("B1", "B", (900, 0), 7.5, 2),
        ),
        (Feature("W" * 200, still),),
    )
    plan = Plan("A", (Band(still, 0),), still, (Room("B1", still),), ("B1",), "B1")
    assert picture(scene).width == picture(replace(scene, plan=plan)).width == WIDTH


def test_threads_draw_the_same_palette_pictures_of_four_by_three():
    scenes = [ranks(1), ranks(6), ranks(30), melee("AB", 8, 2), melee("ABCD", 8, 7)]
    with ThreadPoolExecutor(4) as pool:
        pngs = list(pool.map(draw_map, scenes))
    assert pngs == [draw_map(scene) for scene in scenes]
    assert {(each.mode, each.size) for each in (Image.open(BytesIO(png)) for png in pngs)} == {("P", (800, 600))}
