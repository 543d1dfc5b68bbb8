from math import dist

import pytest

from rules.battle.board import Fate
from rules.refusal import Refusal
from rules.systems.traveller.targets import sighting


def test_two_sides_start_in_facing_lines(battle, design):
    game = battle([design()] * 2, [design()] * 2)
    assert [(ship.at, ship.heading, ship.speed) for ship in game.battle.board.ships.values()] == [
        ((-30, 0), 0, 4),
        ((-30, 3), 0, 4),
        ((30, 0), 180, 4),
        ((30, -3), 180, 4),
    ]


def test_a_ship_turns_and_then_moves_by_its_new_speed_and_one_without_orders_coasts(battle, design):
    game = battle(design(), design())
    game.order("A1", "L30 +2")
    assert game.run("move") == [
        "A1 turns 30° left and speeds up by 2: now at (-25, 3), heading 30° (north-east), speed 6.",
        "B1 coasts: now at (26, 0), heading 180° (west), speed 4.",
    ]
    assert game["A1"].at == (-24.8, 3)


@pytest.mark.parametrize(
    ("order", "refusal"),
    [
        ("R51 +1", "turn rate is 50° a round. The nearest legal order is “R50 +1”."),
        ("+5", "has 4 G, so its speed changes by 4 at most. The nearest legal order is “+4”."),
        ("-3", "cannot go backwards. The nearest legal order is “-2”."),
        ("close A1", "cannot steer by itself"),
        ("broadside B7", "There is no B7"),
        ("flicker 1", "has no black globe"),
        ("tactics defence", "has no tactics pool"),
        ("repair power", "optional rule, and it is off"),
    ],
)
def test_refusals(battle, design, order, refusal):
    game = battle(design(), design())
    game.edit("A1", speed=2)
    with pytest.raises(Refusal) as refused:
        game.order("A1", order)
    assert refusal in str(refused.value)


def test_a_heading_or_speed_is_worked_towards(battle, design):
    game = battle(design(), design())
    game.order("A1", "heading 280 speed 10", standing=True)
    assert game.run("move")[0].startswith("A1 turns 50° right and speeds up by 4")
    assert game.run("move")[0].startswith("A1 turns 30° right and speeds up by 2")


def test_a_standing_order_is_cut_to_what_a_damaged_drive_can_do(battle, design):
    game = battle(design(), design())
    game.order("A1", "L50 +4", standing=True)
    game.edit("A1", damage={"manoeuvre": 700})
    assert game.run("move")[0] == "A1's order changes: “L50 +4” is beyond it, so it makes “L40 +1”."
    game.edit("A1", damage={"manoeuvre": 743})
    assert game.run("move")[0] == "A1 has no manoeuvre drive, so it coasts."


def test_intents_are_worked_out_from_the_board_before_anyone_moved(battle, design):
    ends = set()
    for first in ("L50 +4", "R50 -4"):
        game = battle(design(), design())
        game.order("A1", first)
        game.order("B1", "close A1")
        game.run("move")
        ends.add(game["B1"].at)
    assert ends == {(22, 0)}


@pytest.mark.parametrize(("order", "gap"), [("close B1", 0), ("keep 25 B1", 25), ("keep 90 best", 90)])
def test_keep_settles_at_its_range(battle, design, order, gap):
    game = battle(design(), design())
    game.edit("B1", speed=0)
    game.order("A1", order, standing=True)
    for _ in range(20):
        game.run("move")
    assert dist(game["A1"].at, game["B1"].at) == pytest.approx(gap, abs=2)


def test_broadside_holds_the_target_in_a_side_arc_within_radar_range(battle, design):
    game = battle(design("Frigate"), design())
    game.order("A1", "broadside B1", standing=True)
    game.run("move")
    for _ in range(8):
        game.run("move")
        seen = sighting(game["A1"], game["B1"], "2d6")
        assert (seen.arc in ("left", "right"), seen.range <= 50) == (True, True)


@pytest.mark.parametrize("name", ["Armed freighter", "Dreadnought", "Fighter squadron"])
def test_evade_stays_on_the_map_and_flee_leaves_it(battle, design, name):
    game = battle([design(name)] * 2, design())
    game.order("A1", "evade", standing=True)
    game.order("A2", "flee", standing=True)
    game.order("B1", "close A1", standing=True)
    for _ in range(30):
        game.run("move")
    assert [ship.fate for ship in game.battle.board.ships.values()] == [None, Fate.WITHDRAWN, None]


@pytest.mark.parametrize(("x", "fate"), [(146, None), (146.01, Fate.WITHDRAWN)])
def test_the_edge_is_150_from_the_centre(battle, design, x, fate):
    game = battle(design(), design())
    game.edit("A1", at=(x, 0))
    game.run("move")
    assert game["A1"].fate is fate


def test_a_ship_detects_and_then_pinpoints_and_keeps_what_it_has(battle, design):
    game = battle(design(), design(jammer=True))
    assert game.run("sensors", 2, 2, 1, 2, 2, 3) == [
        "A1 cannot fire at B1 this round: its sensors fail to pinpoint it.",
        "New targets to fire at: B1 pinpoints A1.",
    ]
    assert game.run("sensors", 2, 3, 4, 4) == ["A1 cannot fire at B1 this round: its sensors fail to pinpoint it."]
    assert game.told[0].line().dice == (
        "A1 to detect (routine +2: needs 5+ on 2d6): found B1 with 5\n"
        "A1 to pinpoint (difficult +2: needs 9+ on 2d6): missed B1 with 8"
    )
    assert game.run("sensors", 4, 5) == ["New targets to fire at: A1 pinpoints B1."]
    assert game.run("sensors") == []


def test_sensors_on_a_d10(battle, design):
    game = battle(design(), design(), d10=True)
    assert game.run("sensors", 9, 7, 10) == [
        "New targets to fire at: A1 pinpoints B1.",
        "B1 cannot fire at A1 this round: its sensors fail to pinpoint it.",
    ]
