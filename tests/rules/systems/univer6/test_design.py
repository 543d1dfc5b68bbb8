import pytest

from rules.battle.shipyard import BadDesign
from rules.library.stock_designs import stock_designs
from rules.systems.univer6 import design_file, grid

FIGURES = {"name": "Test", "reinforcing": 10, "eye": 50, "ace": 50}
ROWS = ["." * 10] * 6 + ["L" * 10, "W" * 10, "E" * 10, "E" * 10]


def read_design(fields):
    return design_file.read_design(fields)


def problems(**fields):
    with pytest.raises(BadDesign) as bad:
        read_design({**FIGURES, **fields})
    return " ".join(bad.value.problems)


@pytest.mark.parametrize(
    ("fewest", "most", "move"),
    [(0, 0, 0), (1, 15, 1), *((16 + 10 * n, 25 + 10 * n, n + 2) for n in range(8)), (96, 100, 10)],
)
def test_the_engine_table(fewest, most, move):
    assert {grid.max_move(cells) for cells in range(fewest, most + 1)} == {move}


def test_shots_and_range_round_down():
    assert [grid.shots(cells) for cells in (4, 5, 24, 25, 50)] == [0, 1, 4, 5, 10]


@pytest.mark.parametrize(
    ("name", "cells", "crew", "figures"),
    [
        ("Dart", (50, 35, 9), (80, 80, 35), (5, 7, 18)),
        ("Lance", (36, 45, 12), (120, 80, 20), (4, 9, 24)),
        ("Rampart", (16, 55, 18), (200, 75, 10), (2, 11, 36)),
        ("Mule", (26, 25, 15), (250, 55, 25), (3, 5, 30)),
    ],
)
def test_the_stock_ships(name, cells, crew, figures):
    built = next(each.design for each in stock_designs("univer6") if each.design.name == name)
    engines, weapons, life = cells
    assert built.grid.translate(str.maketrans("GOM", "CCC")) == grid.snake(
        ("E" * engines + "W" * weapons + "L" * life).ljust(100, "C")
    )
    assert (built.reinforcing, built.eye, built.ace) == crew
    assert (grid.max_move(engines), grid.shots(weapons), grid.life(life)) == figures


def test_a_drawn_grid_has_y1_at_the_bottom_and_reads_the_same_however_it_is_typed():
    drawn = read_design({**FIGURES, "grid": ROWS})
    assert (drawn.grid[grid.index(1, 1)], drawn.grid[grid.index(3, 10)], drawn.grid[grid.index(10, 1)]) == (
        "E",
        "W",
        "C",
    )
    assert read_design({**FIGURES, "grid": "\r\n".join(f"  {' '.join(row.lower())} " for row in ROWS)}) == drawn
    assert read_design({**FIGURES, "engine": 20, "weapons": 10, "life_support": 10, "cargo": 60}) == drawn


def test_a_cell_apart_from_its_system_is_illegal():
    assert "the Engine cell at Y10 X1 is cut off" in problems(grid=["E" + "." * 9, *ROWS[1:]])


def test_corners_and_opposite_edges_do_not_join():
    assert "Life Support" in problems(grid=[*ROWS[:5], ".L" + "." * 8, "L" + "." * 9, *ROWS[7:]])
    assert "Life Support" in problems(grid=[*ROWS[:5], "L" + "." * 9, "." * 9 + "L", *ROWS[7:]])


def test_cargo_may_be_scattered_and_its_letters_point_to_the_log():
    rows = ["A........A", *ROWS[1:]]
    assert read_design({**FIGURES, "grid": rows, "cargo_log": {"a": "Apples"}}).cargo_log == {"A": "Apples"}
    assert "“A” at Y10 X1 is not" in problems(grid=rows)
    assert "no cargo cell holds B" in problems(grid=rows, cargo_log={"a": "Apples", "b": "Beer"})
    assert "“W” cannot mark cargo" in problems(grid=ROWS, cargo_log={"w": "Wine"})


def test_with_counts_the_logged_goods_share_the_hold():
    counts = {"engine": 40, "weapons": 40, "life_support": 10, "cargo": 10}
    built = read_design({**FIGURES, **counts, "cargo_log": {"a": "Apples", "b": "Beer"}})
    assert (built.grid.count("A"), built.grid.count("B")) == (5, 5)


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"engine": 50, "weapons": 50, "life_support": 1, "cargo": 0}, "add up to 101"),
        ({"engine": 50, "weapons": 50, "life_support": 0, "cargo": 0}, "at least 1 cell"),
        ({"engine": 50, "weapons": 40}, "life_support and cargo: missing"),
        ({"grid": ROWS[1:]}, "draw 10 lines, not 9"),
        ({"grid": ["...", *ROWS[1:]]}, "line 1 has 3 cells"),
        ({"grid": ROWS, "engine": 21}, "21 is given, but the grid has 20"),
    ],
)
def test_a_broken_design_names_the_field_and_the_fix(fields, told):
    assert told in problems(**fields)
