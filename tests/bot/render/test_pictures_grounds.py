"""Grounds, their edges and their coordinates."""

import math
from itertools import combinations

import pytest

from bot.render.pictures import hexes, rulers
from bot.render.pictures.lettering import CAPITAL, measure
from bot.render.pictures.plane import Box, edges
from bot.render.pictures.view import WIDTH
from rules.battle.scene import HexField, Marker, Scene
from tests.bot.render.scenes import (
    DISC,
    DUEL,
    FIELD,
    TABLE,
    at,
    encloses,
    hexes_within,
    lines,
    picture,
    ranks,
    view_for,
)


@pytest.mark.parametrize("markers", [(), (Marker("A1", "A", at(10, 0), 0),)], ids=["empty", "near the edge"])
def test_the_edge_of_the_field_shows(markers):
    colours = picture(Scene(FIELD, markers)).getcolors()
    assert sum(count for count, colour in colours if math.dist(colour, hexes.EDGE) < 20) > 700


@pytest.mark.parametrize("radius", [0, 1, 4])
def test_the_border_follows_the_outermost_hexes(radius):
    border = hexes.border(HexField(radius))
    assert [spot for spot in hexes_within(radius + 2) if encloses(border, spot)] == hexes_within(radius)
    assert all(math.dist(*edge) == pytest.approx(1 / math.sqrt(3)) for edge in edges(border))


@pytest.mark.parametrize("ground", [TABLE, DISC])
def test_an_empty_plane_shows_whole(ground):
    view = view_for(Scene(ground, ()))
    assert view.frame.holds(Box.holding(map(view.pixel, ground.edge)))


def test_fleets_in_the_middle_of_the_table_fill_the_picture():
    scene = lines(22, 50, 4)
    view = view_for(scene)
    assert Box.holding(view.pixel(ship.at) for ship in scene.markers).width > 0.55 * WIDTH
    assert Box.holding(map(view.pixel, TABLE.edge)).holds(view.frame)


def test_a_ship_about_to_leave_the_table_sees_the_edge():
    view = view_for(lines(22, 50, 4, top=-45))
    assert not view.frame.distance(view.pixel((36, -48)))


@pytest.mark.parametrize("scene", [DUEL, ranks(30)])
def test_a_hexs_first_number_ends_its_slant_and_its_second_begins_its_row(scene):
    view = view_for(scene)
    firsts, seconds = rulers.numbers(FIELD, view)
    for q, (x, y) in firsts:
        r = (y - view.pixel((0, 0))[1]) / view.scale / hexes.ROW
        assert view.pixel(at(q, r)) == pytest.approx((x, y))
    assert [y for _, (_, y) in seconds] == pytest.approx([view.pixel(at(0, r))[1] for r, _ in seconds])


def test_a_table_is_numbered_from_its_bottom_left_corner_and_no_further_than_its_edge():
    view = view_for(Scene(TABLE, ()))
    across, up = rulers.numbers(TABLE, view)
    assert [number.text for number in across] == ["0", "12", "24", "36", "48", "60", "72"]
    assert [number.text for number in up] == ["48", "36", "24", "12", "0"]
    assert (across[1].at[0], up[1].at[1]) == pytest.approx(view.pixel((12, -36)))


@pytest.mark.parametrize("scene", [DUEL, ranks(30), Scene(FIELD, ()), Scene(DISC, ()), lines(30, 32, 1)])
def test_there_are_always_coordinates_and_none_is_cut_off_or_touches_another(scene):
    view = view_for(scene)
    firsts, seconds = rulers.numbers(scene.ground, view)
    assert min(len(firsts), len(seconds)) >= 3
    boxes = [Box.around(each.at, measure(each.text, rulers.SIZE), CAPITAL * rulers.SIZE) for each in firsts + seconds]
    assert all(Box(0, 0, WIDTH, view.height).holds(box) and not box.overlaps(view.frame) for box in boxes)
    assert not any(a.grown(4).overlaps(b) for a, b in combinations(boxes, 2))
