import pytest

from rules.battle.board import Fate
from rules.geometry.hexes import distance
from rules.refusal import Refusal
from rules.systems.univer6.orders import LANGUAGE
from tests.skirmish import Skirmish


@pytest.fixture
def game():
    """A1 is a Dart, with Max Move 5, at (0, 0) facing 0."""
    game = Skirmish.of("univer6/fleet")
    game.edit("A1", at=(0, 0))
    return game


@pytest.mark.parametrize(
    ("order", "at", "facing"),
    [("F5", (5, 0), 0), ("L5", (0, 0), 5), ("F2 L F2", (4, -2), 1), ("R F R F", (-1, 2), 4), ("hold", (0, 0), 0)],
)
def test_each_hex_and_each_turn_costs_one_move(game, order, at, facing):
    game.order("A1", order)
    game.ready()
    assert (game["A1"].at, game["A1"].facing) == (at, facing)


def test_a_move_past_max_move_is_refused_with_the_nearest_legal_one(game):
    with pytest.raises(Refusal, match=r"takes 6 moves, and A1's Max Move is 5.*“F3 L F”"):
        game.order("A1", "F3 L F2")


def test_a_ship_passes_through_another_but_stops_short_of_ending_on_one(game):
    game.edit("B1", at=(2, 0))
    game.edit("B2", at=(4, 0))
    game.order("A1", "F4")
    assert "A1 stops short, as B2 is in the way." in game.ready()
    assert game["A1"].at == (3, 0)


def test_a_standing_move_is_cut_when_engines_are_lost(game):
    game.order("A1", "F5", standing=True)
    game.edit("A1", grid=game["A1"].grid.replace("E", "e", 25))
    assert "A1's order changes: its Max Move has fallen to 2." in game.ready()
    assert game["A1"].at == (2, 0)


def test_stepping_off_the_map_withdraws_even_if_the_move_would_come_back(game):
    game.edit("A1", at=(15, 0))
    game.order("A1", "F L3 F")
    assert "leaves the map" in game.view("a").expect("A1", "F L3 F", False)
    game.ready()
    assert game["A1"].fate is Fate.WITHDRAWN


@pytest.mark.parametrize(("order", "gap"), [("close B1", 3), ("keep 6 B1", 6), ("keep 9 B1", 9), ("evade", 11)])
def test_intents_find_their_range(game, order, gap):
    for code in ("B2", "B3", "B4", "B5", "B6"):
        game.edit(code, fate=Fate.WITHDRAWN)
    game.order("A1", order)
    game.ready()
    assert distance(game["A1"].at, game["B1"].at) == gap


def test_closing_on_a_lost_ship_steers_by_the_nearest(game):
    game.order("A1", "close B6")
    game.edit("B6", fate=Fate.DISABLED)
    assert "A1's order changes: B6 is gone, so it steers by B1." in game.ready()


@pytest.mark.parametrize("facing", range(6))
def test_evade_stays_on_the_map_and_flee_leaves_it_even_at_move_one(game, facing):
    slow = game["A1"].grid.replace("E", "e", 45)
    game.edit("A1", at=(-13, 0), facing=facing, grid=slow)
    game.edit("A6", at=(-14, 9), facing=facing)
    game.order("A1", "flee", standing=True)
    game.order("A6", "evade", standing=True)
    for _ in range(20):
        game.finish_round()
    assert (game["A1"].fate, game["A6"].fate) == (Fate.WITHDRAWN, None)


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        *(
            (typed, "F2 L F")
            for typed in ("FFLF", "f2lf", "2F L F", "f 2, l, f", "Forward 2, left, forward.", "move 2f 1l 1f")
        ),
        ("L 2F", "L F2"),
        ("Close on b2", "close B2"),
        ("close", "close nearest"),
        ("keep 7 from B2", "keep 7 B2"),
        ("FIRE at b2", "fire B2"),
        ("fire 3 at B1 and 4 shots at B2", "fire B1 3, B2 4"),
        ("fire B1 x3 B2 ×4 then B3 only", "fire B1 3, B2 4 then B3 only"),
        ("F2 then fire best", "F2; fire best"),
        ("hold, fire best", "hold; fire best"),
        ("fire\nevade", "fire best; evade"),
        ("stay; hold fire", "hold; hold fire"),
    ],
)
def test_orders_as_people_type_them(typed, spelled):
    assert "; ".join(map(str, LANGUAGE.read(typed))) == spelled


@pytest.mark.parametrize(
    "typed", ["", "back 2", "F-1", "F2.5", "3", "keep B1", "F; L", "fire B1 0", "fire B1 soon", "close A"]
)
def test_what_is_not_an_order_is_refused_whole(typed):
    with pytest.raises(Refusal):
        LANGUAGE.read(typed)
