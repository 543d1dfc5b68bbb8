"""Layouts that real battles produce."""

from dataclasses import replace
from itertools import combinations, cycle, islice
from random import Random

import pytest

from bot.render.pictures.labels import place_labels
from bot.render.pictures.lettering import CAPITAL
from bot.render.pictures.plane import Box, bearing, step
from bot.render.pictures.replay import choose_views
from bot.render.pictures.tokens import place_tokens, token_radius
from bot.render.pictures.view import WIDTH, choose_view
from rules.battle import pilots
from rules.battle.battle_setup import autopilot
from rules.battle.scene import HexField, Marker, OpenPlane, Scene, Zone
from rules.battle.view import view_of
from rules.library.stock import scenario_named
from rules.systems import SYSTEMS

TABLE = OpenPlane(tuple(Box(0, 0, 72, 48).corners), "MU", 12)


def lines(left, right, gap, ground=TABLE, top=14):
    sides = ("A", left, 0), ("B", right, 180)
    ships = [Marker(f"{side}{k + 1}", side, (x, top + gap * k), turn) for side, x, turn in sides for k in range(6)]
    return Scene(ground, tuple(ships))


def lay_out(scene, view, ghosts=()):
    tokens = place_tokens(scene.markers, view, token_radius(scene.markers, view))
    return tokens, place_labels(tokens, scene, view, ghosts)


def tags(labels):
    return {label.text for label in labels if label.plated}


def test_fleets_in_the_middle_of_the_table_fill_the_picture():
    scene = lines(22, 50, 4)
    view = choose_view(scene, None)
    assert Box.holding(view.pixel(ship.at) for ship in scene.markers).width > 0.55 * WIDTH
    assert Box.holding(map(view.pixel, TABLE.edge)).holds(view.frame)


def test_a_ship_about_to_leave_the_table_sees_the_edge():
    view = choose_view(lines(22, 50, 4, top=3), None)
    assert not view.frame.distance(view.pixel((36, 0)))


def test_reach_beyond_the_table_does_not_widen_the_crop():
    reaches = [Zone("A", tuple(Box(0, 0, 72, 48).grown(more).corners), framed=True) for more in (0, 30)]
    assert len({choose_view(replace(lines(22, 50, 4), zones=(zone,)), None) for zone in reaches}) == 1


def test_a_close_rank_gets_smaller_tags():
    scene = lines(6, 66, 3)
    _, labels = lay_out(scene, choose_view(scene, None))
    assert tags(labels) == {ship.code for ship in scene.markers}
    assert not any(a.box.overlaps(b.box) for a, b in combinations(labels, 2))


def test_a_ship_with_no_room_for_a_tag_costs_no_other_ship_its_own():
    scene = lines(22, 50, 6)
    view = choose_view(scene, None)
    _, labels = lay_out(scene, view, [Box.around(view.pixel(scene.markers[2].at), 170, 170)])
    assert tags(labels) == {ship.code for ship in scene.markers} - {"A3"}
    assert [label.owner.marker.code for label in labels if not label.plated] == ["A3"]


@pytest.mark.parametrize("inside", [-5, 5, 30])
def test_a_wreck_on_the_rim_is_whole_and_named_or_left_out(inside):
    scene = lines(22, 50, 4)
    view = choose_view(scene, None)
    wreck = Marker("A7", "A", (36, view.centre[1] + (view.height / 2 - inside) / view.scale), wreck=True)
    tokens, labels = lay_out(replace(scene, markers=(*scene.markers, wreck)), view)
    assert all(view.frame.holds(token.box) for token in tokens)
    assert (wreck in [token.marker for token in tokens]) == ("A7" in tags(labels)) == (inside > 0)


def test_ships_too_close_for_their_numbers_move_apart_and_keep_their_formation():
    ships = [Marker(f"A{k + 1}", "A", (4 + 1.5 * (k // 10), 6 + 4 * (k % 10)), 0) for k in range(30)]
    scene = Scene(TABLE, (*ships, Marker("B1", "B", (70, 24), 180)))
    tokens, _ = lay_out(scene, choose_view(scene, None))
    for a, b in combinations(tokens, 2):
        assert not a.box.overlaps(b.box)
        for along, across in (0, 1), (1, 0):
            if a.home[across] == b.home[across]:
                assert (a.at[along] < b.at[along]) == (a.home[along] < b.home[along])


def test_a_long_line_folds_instead_of_stretching():
    ships = [Marker(f"A{k + 1}", "A", (30, 2 + 0.7 * k), 0) for k in range(30)]
    scene = Scene(TABLE, (*ships, Marker("B1", "B", (40, 46), 180)))
    tokens, _ = lay_out(scene, choose_view(scene, None))
    drawn, true = (Box.holding(getattr(token, place) for token in tokens[:30]) for place in ("at", "home"))
    assert drawn.height < 1.25 * true.height


@pytest.mark.parametrize("system", SYSTEMS)
def test_thirty_a_side_can_be_read_on_a_phone_from_deployment_to_melee(system):
    battle_setup = scenario_named(f"{system}/fleet").battle_setup([autopilot("A", "charge"), autopilot("B", "charge")])
    fleets = ([entry.but(setup={}) for entry in battle_setup.entries if entry.side == side] for side in "AB")
    battle_setup = battle_setup.but(entries=[entry for fleet in fleets for entry in islice(cycle(fleet), 30)])
    made = pilots.play_out(SYSTEMS[system], battle_setup, "seed", Random(0))
    for stop in islice((stop for progress in made for stop in progress.stops), 7):
        scene = SYSTEMS[system].chart.scene(view_of(SYSTEMS[system], stop.battle), None)
        tokens, labels = lay_out(scene, choose_view(scene, None))
        assert {label.owner for label in labels} >= {t for t in tokens if t.marker.code and not t.marker.wreck}
        assert min(label.size for label in labels) * CAPITAL * 400 / WIDTH >= 8
        assert not any(a.box.overlaps(b.box) for a, b in combinations(labels, 2))


def test_a_sector_with_no_room_is_not_named_in_another():
    apex = 36, 24
    zones = [Zone("A", (apex, *(step(apex, k + turn, 9) for turn in (0, 45, 90))), str(k), True) for k in (0, 90)]
    scene = Scene(TABLE, (), zones=tuple(zones))
    view = choose_view(scene, None)
    x, y = view.pixel(apex)
    _, (label,) = lay_out(scene, view, [Box(x, 0, WIDTH, y)])
    assert label.text == "90"
    assert 90 < bearing((x, y), label.box.centre) < 180


@pytest.mark.parametrize("ground", [TABLE, HexField(90)])
def test_a_replay_closes_in_once_the_fleets_have_met_and_loses_no_ship(ground):
    scenes = [lines(36 - half, 36 + half, 1, ground) for half in (33, 31, 8, 7, 8)]
    views = choose_views(scenes)
    assert views[0] == views[1] != views[2] == views[3] == views[4]
    assert views[2].scale > views[0].scale
    assert views[2].height == views[0].height
    for scene, view in zip(scenes, views, strict=True):
        assert not any(view.frame.distance(view.pixel(ship.at)) for ship in scene.markers)
