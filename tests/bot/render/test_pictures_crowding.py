"""Every code can be read on a phone, however the ships lie."""

import math
from dataclasses import replace
from io import BytesIO
from itertools import combinations, cycle, islice
from random import Random

import pytest
from PIL import Image

from bot.render.pictures.lettering import CAPITAL
from bot.render.pictures.plane import Box
from bot.render.pictures.replay import choose_views, draw_replay
from rules.battle import pilots
from rules.battle.battle_setup import autopilot
from rules.battle.scene import HexField, Marker, Plan, Scene
from rules.battle.view import view_of
from rules.library.stock import scenario_named
from rules.systems import SYSTEMS
from tests.bot.render.scenes import DISC, DUEL, PHONE, SEA, TABLE, at, duel, laid_out, lines, melee, ranks


def scrum(count):
    chance = Random(count)
    spots = ((30 + chance.randrange(12), -20 - chance.randrange(8)) for _ in range(2 * count))
    return Scene(
        TABLE, tuple(Marker(f"{side}{k + 1}", side, next(spots), 30 * k) for side in "AB" for k in range(count))
    )


MIXED = Scene(
    DISC,
    (
        Marker("A1", "A", (-30, 0), 17),
        Marker("A12b", "A", (-27, 8), 340, hull="fighter", count=6),
        Marker("B1", "B", (30, 0), hull="base"),
        Marker("B2", "B", (28, 3), 200, 0.5),
        Marker("", "A", (5, -8), hull="missile", count=2),
        Marker("", "A", (5, -8), hull="missile"),
        Marker("", "B", (-10, 4), hull="missile"),
        Marker("", "C", (12, -16), hull="drone"),
    ),
)
CONVOYS = Scene(
    SEA,
    (
        *(Marker(f"{side}{k + 1}", side, (0, 0), hull="sailing ship") for side in "ABC" for k in range(7)),
        *(Marker(f"{side}8", side, (3, 0), hull="galley") for side in "ABD"),
        Marker("A9", "A", (-5, 0)),
    ),
)
CARRIER = (
    Marker("A1", "A", (-140, 0), 0),
    *(Marker(f"A1{k}", "A", (-140, 0), 0, hull="fighter", count=4) for k in "abc"),
)
# Each scene with the least height of its codes, in pixels on a phone.
SCENES = {
    "far duel": (ranks(1), 10),
    "close duel": (DUEL, 10),
    "six a side": (ranks(6), 10),
    "eight a side": (ranks(8), 10),
    "brawl": (melee("AB", 8, 2), 10),
    "melee": (melee("AB", 6, 5), 10),
    "thirty in ranks": (ranks(30), 9),
    "thirty in a melee": (melee("AB", 30, 7), 9),
    "four sides over the whole field": (melee("ABCD", 30, 15), 9),
    "close ranks on a table": (lines(6, 66, 3), 8),
    "full table": (lines(2, 70, 3, top=-45, count=15), 9),
    "disc": (lines(-30, 30, 3, DISC, -12, 8), 8),
    "small scrum": (scrum(5), 8),
    "scrum": (scrum(20), 9),
    "mixed": (MIXED, 8),
    "convoys": (CONVOYS, 8),
    "carrier by the frame": (Scene(DISC, (*CARRIER, Marker("B1", "B", (100, 90), 100))), 8),
}


def assert_legible(scene, least):
    view, tokens, labels = laid_out(scene)
    afloat = [token for token in tokens if not token.marker.wreck]
    codes = [label for label in labels if label.owner in afloat and label.owner.marker.code]
    named = [marker.code for label in codes for marker in label.owner.markers]
    assert sorted(named) == sorted(marker.code for marker in scene.markers if marker.code and not marker.wreck)
    assert all(label.text.removeprefix(label.side).startswith(label.owner.marker.number) for label in codes)
    assert min(label.size for label in codes) * CAPITAL * PHONE >= least
    assert all(view.frame.holds(each.box) for each in (*tokens, *labels))
    assert not any(a.box.overlaps(b.box) for things in (afloat, labels) for a, b in combinations(things, 2))
    assert not any(label.box.overlaps(token.box) for label in labels for token in afloat if token is not label.owner)


@pytest.mark.parametrize(("scene", "least"), SCENES.values(), ids=SCENES)
def test_every_ship_is_whole_with_a_code_that_a_phone_can_show_and_nothing_overlaps(scene, least):
    assert_legible(scene, least)


@pytest.mark.parametrize("system", SYSTEMS)
def test_thirty_a_side_can_be_read_on_a_phone_from_deployment_to_melee(system):
    battle_setup = scenario_named(f"{system}/fleet").battle_setup([autopilot("A", "charge"), autopilot("B", "charge")])
    fleets = ([entry.but(setup={}) for entry in battle_setup.entries if entry.side == side] for side in "AB")
    battle_setup = battle_setup.but(entries=[entry for fleet in fleets for entry in islice(cycle(fleet), 30)])
    made = pilots.play_out(SYSTEMS[system], battle_setup, "seed", Random(0))
    for stop in islice((stop for progress in made for stop in progress.stops), 7):
        assert_legible(SYSTEMS[system].chart.scene(view_of(SYSTEMS[system], stop.battle), None), 8)


def test_the_chosen_ship_and_its_target_are_taken_out_of_their_stacks():
    _, _, labels = laid_out(replace(CONVOYS, plan=Plan("A4", targets=("B2",))))
    assert {"A4", "A1 +5 more", "B2", "B1 +5 more", "C1 +6 more"} <= {label.text for label in labels}


def test_a_marker_without_a_code_shows_only_its_count():
    assert {label.text for label in laid_out(MIXED)[2]} == {"A1", "A12b ×6", "B1", "B2", "×3"}


def test_a_fleet_of_six_in_its_starting_rank_is_not_moved_aside_and_has_whole_codes():
    scene = lines(6, 66, 4)
    _, tokens, labels = laid_out(scene)
    assert all(math.dist(token.at, token.home) < 1 for token in tokens)
    assert {label.text for label in labels if label.look == "tag"} == {ship.code for ship in scene.markers}


def test_ships_too_close_for_their_numbers_move_apart_and_keep_their_formation():
    ships = [Marker(f"A{k + 1}", "A", (14 + 1.5 * (k // 10), -6 - 4 * (k % 10)), 0) for k in range(30)]
    _, tokens, _ = laid_out(Scene(TABLE, (*ships, Marker("B1", "B", (70, -24), 180))))
    for a, b in combinations(tokens, 2):
        for along, across in (0, 1), (1, 0):
            if a.home[across] == b.home[across]:
                assert (a.at[along] < b.at[along]) == (a.home[along] < b.home[along])


def test_a_long_line_folds_instead_of_stretching():
    ships = [Marker(f"A{k + 1}", "A", (30, -2 - 1.2 * k), 0) for k in range(30)]
    _, tokens, _ = laid_out(Scene(TABLE, (*ships, Marker("B1", "B", (40, -46), 180))))
    drawn, true = (Box.holding(getattr(token, place) for token in tokens[:30]) for place in ("at", "home"))
    assert drawn.height < 1.25 * true.height


@pytest.mark.parametrize("ground", [TABLE, HexField(90)])
def test_a_replay_closes_in_once_the_fleets_have_met_and_loses_no_ship(ground):
    scenes = [lines(36 - half, 36 + half, 1, ground) for half in (33, 31, 8, 7, 8)]
    views = choose_views(scenes, 560)
    assert views[0] == views[1] != views[2] == views[3] == views[4]
    assert views[2].scale > views[0].scale
    for scene, view in zip(scenes, views, strict=True):
        assert not any(view.frame.distance(view.pixel(ship.at)) for ship in scene.markers)


def test_a_replay_shows_a_rounds_tracks_and_its_hits_together():
    track = at(0, 1), at(-1, 0)
    rounds = duel(), duel(track=track), duel(hit=("B1",)), duel(track=track, hit=("B1",))
    gifs = {draw_replay([("The start", DUEL), ("Round 1", each)]) for each in rounds}
    assert len(gifs) == len(rounds)
    assert {Image.open(BytesIO(gif)).n_frames for gif in gifs} == {2}


def test_a_pile_is_seen_close_and_not_named_after_a_prize():
    pile = [Marker("B9", "A", (0, 0), size=4), *(Marker(f"A{k}", "A", (0, 0)) for k in range(1, 6))]
    view, _, labels = laid_out(Scene(HexField(20), tuple(pile)))
    assert [label.text for label in labels] == ["A1 +5 more"]
    assert view.frame.width / view.scale < 5


def test_an_arrow_points_to_a_mentioned_enemy_that_is_out_of_the_picture():
    ships = Marker("A1", "A", (0, 0)), Marker("B1", "B", (2, 0)), Marker("B2", "B", (18, 0))
    labels = laid_out(Scene(HexField(20), ships, plan=Plan("A1", nearest="B1", mentioned=("B1", "B2"))))[2]
    assert [label.text for label in labels if label.arrow is not None] == ["B2"]
