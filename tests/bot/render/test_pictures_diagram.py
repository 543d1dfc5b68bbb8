from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from bot.render.pictures.diagram import WIDTH, draw_diagram, kind_letters
from rules.battle.sheet import Cell, Diagram

LEGEND = ("Hull", "Heat sinks", "Armour", "Crew", "Cargo", "Drive", "Fire control", "Screens")
NUMBERS = tuple(str(k) for k in range(1, 11))
PLAIN = Cell("", 0)


def grid(corner):
    """Ten by ten, with the given cell at the top left."""
    return Diagram(((corner, *[PLAIN] * 9), *[(PLAIN,) * 10] * 9), LEGEND, NUMBERS[::-1], NUMBERS)


def grey(diagram):
    return Image.open(BytesIO(draw_diagram(diagram))).convert("L")


def changes(first, second):
    return ImageChops.difference(first, second).point(lambda level: 255 * (level > 48))


@pytest.mark.parametrize("kind", range(8))
def test_losing_a_cell_changes_most_of_that_cell_and_nothing_else(kind):
    changed = changes(grey(grid(Cell("a", kind))), grey(grid(Cell("a", kind, lost=True))))
    left, top, right, bottom = changed.getbbox()
    assert max(right, bottom) < WIDTH / 5
    assert changed.histogram()[255] > 0.5 * (right - left) * (bottom - top) > 1500


def test_kinds_differ_in_greyscale():
    pictures = [grey(grid(Cell("", kind))) for kind in range(8)]
    assert all(changes(*pair).histogram()[255] > 30 for pair in combinations(pictures, 2))


def test_kinds_get_their_initials_or_else_a_free_letter():
    assert kind_letters(["Engine 34/36", "Weapons 45/45", "Life Support 10/12", "Cargo 7/7"]) == list("EWLC")
    assert kind_letters(["Hull", "Heat sinks", "Hold", "", "12"]) == list("HSOAB")


@pytest.mark.parametrize("lost", [False, True])
def test_long_text_shows_and_stays_in_its_cell(lost):
    left, _, right, _ = changes(grey(grid(Cell("", 0, lost))), grey(grid(Cell("WWWW", 0, lost)))).getbbox()
    assert right - left < WIDTH / 12


@pytest.mark.parametrize("part", ["legend", "row_labels", "column_labels"])
def test_the_legend_and_labels_are_drawn(part):
    reordered = replace(grid(PLAIN), **{part: (*getattr(grid(PLAIN), part)[:-1], "8")})
    assert changes(grey(grid(PLAIN)), grey(reordered)).getbbox()


@pytest.mark.parametrize("rows", [(), ((),), ((PLAIN,), (PLAIN,) * 7), ((PLAIN,) * 80,)])
def test_rows_of_any_length_draw_without_labels(rows):
    assert grey(Diagram(rows, ("Hull",))).width >= WIDTH


def test_whole_spent_and_lost_cells_differ_in_greyscale():
    pictures = [grey(grid(Cell("a", 0, **state))) for state in ({}, {"spent": True}, {"lost": True})]
    assert all(changes(*pair).histogram()[255] > 400 for pair in combinations(pictures, 2))


@pytest.mark.parametrize("labelled", [False, True])
@pytest.mark.parametrize(("text", "length", "least"), [("*L2d", 23, 50), ("", 40, 26)])
def test_long_rows_wrap_rather_than_shrink(text, length, least, labelled):
    def rows(last):
        row = (Cell(text, 0),) * length
        columns = tuple(map(str, range(length))) * labelled
        return grey(Diagram((row, (*row[1:], last)), LEGEND, ("Port", "Starboard"), columns))

    whole = rows(Cell(text, 0))
    left, _, right, _ = changes(whole, rows(Cell(text, 0, lost=True))).getbbox()
    assert whole.width == WIDTH
    assert right - left >= least
