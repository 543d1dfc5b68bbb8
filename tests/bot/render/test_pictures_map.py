import math
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from bot.render.pictures import hexes
from bot.render.pictures.labels import place_labels
from bot.render.pictures.lettering import CAPITAL
from bot.render.pictures.map import draw_map
from bot.render.pictures.plane import Box, edges, encloses
from bot.render.pictures.sprites import body
from bot.render.pictures.style import SIDE_SYMBOLS
from bot.render.pictures.tokens import place_tokens, token_radius
from bot.render.pictures.view import WIDTH, choose_view
from rules.battle.scene import HexField, Marker, Scene, Shot, Track, Zone

FIELD = HexField(15)
PHONE = 400 / WIDTH


def at(q, r):
    return q + r / 2, r * math.sqrt(3) / 2


def hexes_within(radius):
    span = range(-radius, radius + 1)
    return [at(q, r) for q in span for r in span if abs(q + r) <= radius]


def ranks(count):
    blue = [Marker(f"A{k + 1}", "A", at(-8 - k // 8, k % 8), 0) for k in range(count)]
    orange = [Marker(f"B{k + 1}", "B", at(8 + k // 8, -(k % 8)), 180) for k in range(count)]
    return Scene(FIELD, (*blue, *orange))


def melee(sides, count, radius):
    chance = random.Random(count)
    spots = iter(chance.sample(hexes_within(radius), len(sides) * count))
    markers = [
        Marker(f"{side}{k + 1}", side, next(spots), 60 * chance.randrange(6), chance.random(), wreck=k == 2)
        for side in sides
        for k in range(count)
    ]
    shots = [Shot(a.side, a.at, b.at, a.health > 0.5) for a, b in zip(markers, markers[::-1], strict=True)]
    return Scene(FIELD, tuple(markers), shots=tuple(shots), zones=(square((40, 0), 1, "Home"),))


def square(centre, reach, label):
    return Zone("A", tuple(Box.around(centre, 2 * reach, 2 * reach).corners), label)


def lay_out(scene, focus=None):
    view = choose_view(scene, focus)
    tokens = place_tokens(scene.markers, view, token_radius(scene.markers, view))
    return view, tokens, place_labels(tokens, scene, view)


def picture(scene, focus=None):
    return Image.open(BytesIO(draw_map(scene, focus))).convert("RGB")


def pixels_changed(first, second):
    """How many pixels differ plainly in greyscale, at a phone's size."""
    small = [image.convert("L").resize((400, round(image.height * PHONE))) for image in (first, second)]
    return sum(ImageChops.difference(*small).histogram()[24:])


ALICE, BOB = Marker("A1", "A", at(-1, 0), 0), Marker("B1", "B", at(2, 0), 180)
DUEL = Scene(FIELD, (ALICE, BOB))
# Each scene with the least height of its codes, in pixels on a phone.
SCENES = {
    "far duel": (ranks(1), 10),
    "close duel": (DUEL, 10),
    "six a side": (ranks(6), 10),
    "eight a side": (ranks(8), 10),
    "brawl": (melee("AB", 8, 2), 10),
    "melee": (melee("AB", 6, 5), 10),
    "thirty in ranks": (ranks(30), 8.5),
    "thirty in a melee": (melee("AB", 30, 7), 9),
    "four sides over the whole field": (melee("ABCD", 30, 15), 8.5),
}
every_scene = pytest.mark.parametrize("scene", [scene for scene, _ in SCENES.values()], ids=SCENES)


@every_scene
def test_labels_stay_in_the_frame_and_cover_no_label_or_other_ship(scene):
    view, tokens, labels = lay_out(scene)
    assert all(view.frame.holds(label.box) for label in labels)
    assert not any(a.box.overlaps(b.box) for a, b in combinations(labels, 2))
    assert not any(label.box.overlaps(t.box) for label in labels for t in tokens if t != label.owner)


@pytest.mark.parametrize(("scene", "least"), SCENES.values(), ids=SCENES)
def test_every_live_ship_is_in_the_crop_with_a_code_that_a_phone_can_show(scene, least):
    view, _, labels = lay_out(scene)
    codes = {label.owner.marker: label for label in labels if label.owner}
    for ship in (marker for marker in scene.markers if not marker.wreck):
        assert view.frame.holds(codes[ship].owner.box)
        assert codes[ship].text in (ship.code, ship.code[1:])
        assert codes[ship].size * CAPITAL * PHONE >= least
    assert 0.6 <= view.height / WIDTH <= 1


def test_a_key_is_added_only_when_codes_lose_their_letter():
    assert picture(ranks(6)).height == choose_view(ranks(6), None).height
    assert picture(ranks(30)).height > choose_view(ranks(30), None).height


def test_the_crop_widens_for_tracks_and_shots_but_not_for_zones_or_wrecks():
    far = at(-9, 0)
    for scene in (
        replace(DUEL, tracks=(Track("A", (far, ALICE.at)),)),
        replace(DUEL, shots=(Shot("A", ALICE.at, far, True),)),
    ):
        view = choose_view(scene, None)
        assert view.frame.distance(view.pixel(far)) == 0
    cluttered = Scene(FIELD, (ALICE, BOB, Marker("A2", "A", far, wreck=True)), zones=(square(far, 1, ""),))
    assert choose_view(cluttered, None) == choose_view(DUEL, None)


def test_focus_zooms_in_and_keeps_the_ships_own_plan():
    ship, goal = ranks(30).markers[0], at(0, 0)
    scene = replace(ranks(30), tracks=(Track("A", (ship.at, goal), planned=True),))
    view = choose_view(scene, ship)
    assert view.scale > choose_view(scene, None).scale
    assert all(view.frame.distance(view.pixel(point)) == 0 for point in (ship.at, goal))
    assert draw_map(scene, "A1") != draw_map(scene) == draw_map(scene, "Z9")


@pytest.mark.parametrize("markers", [(), (Marker("A1", "A", at(10, 0), 0),)], ids=["empty", "near the edge"])
def test_the_edge_of_the_field_shows(markers):
    colours = picture(Scene(FIELD, markers)).getcolors()
    assert sum(count for count, colour in colours if math.dist(colour, hexes.EDGE) < 20) > 1000


@pytest.mark.parametrize("radius", [0, 1, 4])
def test_the_border_follows_the_outermost_hexes(radius):
    border = hexes.border(HexField(radius))
    assert [spot for spot in hexes_within(radius + 2) if encloses(border, spot)] == hexes_within(radius)
    assert all(math.dist(*edge) == pytest.approx(1 / math.sqrt(3)) for edge in edges(border))


def test_sides_differ_in_shape_alone():
    outlines = [body(side, 16).getchannel("A") for side in SIDE_SYMBOLS]
    assert len(set(SIDE_SYMBOLS.values())) == 4
    for first, second in combinations(outlines, 2):
        assert sum(ImageChops.difference(first, second).histogram()[128:]) > 60


def test_side_heading_health_and_wrecks_all_show_in_greyscale():
    changes = [{"side": side} for side in "ABCD"] + [{"heading": heading} for heading in range(60, 360, 60)]
    changes += [{"health": 0.5}, {"health": 0.1}]
    pictures = [picture(Scene(FIELD, (replace(ALICE, **change), BOB))) for change in changes]
    assert all(pixels_changed(*pair) > 50 for pair in combinations(pictures, 2))
    wrecked = Scene(FIELD, (ALICE, BOB, Marker("B2", "B", ALICE.at, wreck=True)))
    assert pixels_changed(picture(wrecked), pictures[0]) > 50


def test_hits_misses_tracks_and_plans_all_look_different():
    path = ALICE.at, at(0, 0), at(1, 0), BOB.at
    scenes = [DUEL]
    for flag in False, True:
        scenes.append(replace(DUEL, tracks=(Track("A", path, flag),)))
        scenes.append(replace(DUEL, shots=(Shot("A", ALICE.at, BOB.at, flag),)))
        scenes.append(replace(DUEL, shots=(Shot("A", BOB.at, ALICE.at, flag),)))
    assert all(pixels_changed(*pair) > 50 for pair in combinations(map(picture, scenes), 2))


def test_a_salvo_is_one_line_and_counts_as_a_hit_if_any_shot_hit():
    hit, miss = (Shot("A", ALICE.at, BOB.at, flag) for flag in (True, False))
    assert draw_map(replace(DUEL, shots=(miss, hit, hit, miss))) == draw_map(replace(DUEL, shots=(hit,)))


@pytest.mark.parametrize(("ships", "wrecks"), [(1, 1), (1, 3), (0, 2), (2, 0), (4, 1)])
def test_markers_on_one_point_stay_apart(ships, wrecks):
    markers = tuple(Marker(f"A{k + 1}", "A", (0, 0), 0, wreck=k >= ships) for k in range(ships + wrecks))
    _, tokens, _ = lay_out(Scene(FIELD, markers))
    assert len(tokens) == len(markers)
    assert all(math.dist(a.at, b.at) >= 0.9 * (a.radius + b.radius) for a, b in combinations(tokens, 2))


def test_only_a_zone_outside_the_crop_gets_an_arrow():
    zones = square((0.5, -40), 1, "North"), square((0, 0), 2, "Here"), square((0, 0), 99, "All round")
    _, _, labels = lay_out(replace(DUEL, zones=zones))
    names = {label.text: label for label in labels}
    assert names["North"].arrow == pytest.approx(90)
    assert names["North"].box.top < 10
    assert names["Here"].arrow is names["All round"].arrow is None


def test_degenerate_parts_still_draw():
    scene = Scene(
        HexField(0),
        (Marker("A", "A", (0, 0), None, -1), Marker("B1", "B", (900, 0), 7.5, 2)),
        (Track("A", ()), Track("A", ((0, 0), (0, 0)), planned=True)),
        (Shot("A", (0, 0), (0, 0), True),),
        (Zone("A", (), "Nothing"), Zone("B", ((0, 0),), "W" * 200)),
    )
    assert picture(scene).width == picture(scene, "A").width == WIDTH


def test_threads_draw_the_same_palette_pictures():
    scenes = [scene for scene, _ in SCENES.values()]
    with ThreadPoolExecutor(4) as pool:
        pngs = list(pool.map(draw_map, scenes))
    assert pngs == [draw_map(scene) for scene in scenes]
    assert {Image.open(BytesIO(png)).mode for png in pngs} == {"P"}
