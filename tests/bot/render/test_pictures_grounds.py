import math
import random
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from bot.render.pictures.labels import place_labels
from bot.render.pictures.map import draw_map
from bot.render.pictures.plane import Box, encloses, step
from bot.render.pictures.tokens import LEAST_RADIUS, SIZES, place_tokens, token_radius
from bot.render.pictures.view import choose_view
from rules.battle.scene import HexField, Marker, OpenPlane, Planet, Scene, Shot, Track, Zone

TABLE = OpenPlane(tuple(Box(0, 0, 72, 48).corners), "MU", 6)
DISC = OpenPlane(tuple(step((0, 0), angle, 150) for angle in range(0, 360, 5)), "units", 10)
SEA = HexField(8, sea=True)


def ranks(ground, count, left, right, top):
    markers = [
        Marker(f"{side}{k + 1}", side, (x, top + 3 * k), heading)
        for side, x, heading in (("A", left, 0), ("B", right, 180))
        for k in range(count)
    ]
    return Scene(ground, tuple(markers))


def scrum(count):
    chance = random.Random(count)
    ships = [
        Marker(f"{side}{k + 1}", side, (30 + chance.randrange(12), 20 + chance.randrange(8)), 30 * k)
        for side in "AB"
        for k in range(count)
    ]
    tracks = [Track(ship.side, (step(ship.at, ship.heading, -10), ship.at)) for ship in ships]
    return Scene(TABLE, tuple(ships), tuple(tracks), (Shot("A", ships[0].at, ships[-1].at, True),))


def arcs(framed):
    end = 20, 20
    zones = [
        Zone("A", (end, *(step(end, 60 * k + turn, 12) for turn in range(0, 61, 10))), name, framed)
        for k, name in enumerate(("F", "FP", "AP", "A", "AS", "FS"))
    ]
    plan = Track("A", ((6, 24), (13, 24), end), planned=True, heading=30)
    ships = Marker("A1", "A", (6, 24), 0), Marker("B1", "B", (28, 16), 210)
    return Scene(TABLE, ships, (plan,), zones=tuple(zones))


MIXED = Scene(
    DISC,
    (
        Marker("A1", "A", (-30, 0), 17, drift=(-12, -14)),
        Marker("A12b", "A", (-27, 8), 340, kind="craft", count=6),
        Marker("B1", "B", (30, 0), kind="base"),
        Marker("B2", "B", (28, 3), 200, 0.5, drift=(-200, 90)),
        Marker("", "A", (5, -8), 350, kind="missile", count=3),
        Marker("", "B", (-10, 4), 170, kind="missile"),
        Marker("", "C", (12, -16), kind="drone"),
    ),
    planets=(Planet((5, 22), 11, "Jove"),),
)
CONVOYS = Scene(
    SEA,
    (
        *(Marker(f"{side}{k + 1}", side, (0, 0)) for side in "ABC" for k in range(7)),
        *(Marker(f"{side}8", side, (3, 0)) for side in "ABD"),
        Marker("A9", "A", (-5, 0)),
    ),
)
SCENES = {
    "table": ranks(TABLE, 6, 2, 70, 16),
    "full table": ranks(TABLE, 15, 2, 70, 3),
    "disc": ranks(DISC, 8, -30, 30, -12),
    "small scrum": scrum(5),
    "scrum": scrum(20),
    "mixed": MIXED,
    "convoys": CONVOYS,
    "carrier by the frame": Scene(
        DISC,
        (
            Marker("A1", "A", (-140, 0), 0),
            Marker("B1", "B", (100, 90), 100),
            *(Marker(f"A1{letter}", "A", (-140, 0), 0, kind="craft", count=4) for letter in "abc"),
        ),
    ),
    "arcs": arcs(True),
}


def lay_out(scene, focus=None):
    view = choose_view(scene, focus)
    tokens = place_tokens(scene.markers, view, token_radius(scene.markers, view), focus)
    return view, tokens, place_labels(tokens, scene, view)


@pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)
def test_every_code_is_shown_or_counted_and_nothing_overlaps(scene):
    view, tokens, labels = lay_out(scene)
    coded = [label.owner for label in labels if label.owner and label.owner.marker.code]
    assert sum(token.stacked for token in coded) == sum(bool(marker.code) for marker in scene.markers)
    assert all(token.radius >= LEAST_RADIUS for token in tokens if not token.minor)
    assert all(view.frame.holds(label.box) for label in labels)
    for things in tokens, labels:
        assert not any(a.box.overlaps(b.box) for a, b in combinations(things, 2))


def test_the_focus_is_taken_out_of_its_stack():
    _, _, labels = lay_out(CONVOYS, CONVOYS.markers[3])
    assert {"A4", "A1 +5", "B1 +6"} <= {label.text for label in labels}


def test_a_marker_without_a_code_shows_only_its_count_and_is_never_the_focus():
    assert {label.text for label in lay_out(MIXED)[2]} == {"A1", "A12b ×6", "B1", "B2", "×3", "Jove"}
    assert draw_map(MIXED, "") == draw_map(MIXED)


def test_drift_is_drawn_but_does_not_widen_the_crop():
    still = replace(MIXED, markers=tuple(replace(marker, drift=None) for marker in MIXED.markers))
    assert choose_view(still, None) == choose_view(MIXED, None)
    assert draw_map(still) != draw_map(MIXED)


def test_framed_sectors_fit_the_focus_and_hold_their_own_names():
    scene = arcs(True)
    view, _, labels = lay_out(scene, scene.markers[0])
    names = {label.text: label.box.centre for label in labels}
    assert view != choose_view(arcs(False), scene.markers[0])
    for zone in scene.zones:
        outline = [view.pixel(point) for point in zone.outline]
        assert view.frame.holds(Box.holding(outline))
        assert encloses(outline, names[zone.label])


def test_kinds_ghosts_and_the_sea_change_the_picture():
    scenes = [
        Scene(ground, (Marker("A1", "A", (0, 0), 0, kind=kind),)) for kind in SIZES for ground in (SEA, HexField(8))
    ]
    scenes += [Scene(DISC, (), (Track("A", ((0, 0), (9, 0)), True, heading),)) for heading in (None, 0, 90)]
    assert len(set(map(draw_map, scenes))) == len(scenes)


@pytest.mark.parametrize("ground", [TABLE, DISC])
def test_an_empty_plane_shows_whole_above_its_scale_bar(ground):
    scene = Scene(ground, ())
    view = choose_view(scene, None)
    assert view.frame.holds(Box.holding(map(view.pixel, ground.edge)))
    assert Image.open(BytesIO(draw_map(scene))).height > view.height
    assert draw_map(scene) != draw_map(Scene(replace(ground, unit="km"), ()))


@pytest.mark.parametrize("name", ["table", "disc"])
def test_ships_in_their_starting_ranks_are_not_moved_aside(name):
    assert all(token.at == token.home for token in lay_out(SCENES[name])[1])


def test_a_rank_too_close_for_two_digits_staggers_but_keeps_its_order():
    rank = [token for token in lay_out(SCENES["full table"])[1] if token.marker.side == "A"]
    assert sorted(rank, key=lambda token: token.at[1]) == sorted(rank, key=lambda token: token.home[1])
    assert all(math.dist(token.at, token.home) < 1.5 * token.radius for token in rank)
