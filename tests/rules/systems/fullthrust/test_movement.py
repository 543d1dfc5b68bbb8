from math import dist

import pytest

from rules.battle.battle_setup import Pace
from rules.systems.fullthrust import plots
from rules.systems.fullthrust.notation import LANGUAGE
from rules.systems.fullthrust.plots import Drive
from rules.systems.fullthrust.steps.initiative import contest
from tests.rules.systems.fullthrust.stage import SYSTEM, Stage, beam, design, savasku, ship
from tests.scripted import ScriptedDice


def far_apart(built=None, velocity=6, **options):
    return Stage(ship(built or design(), 10, velocity=velocity), ship(design(), 70, course=9), **options)


@pytest.mark.parametrize(
    ("course", "velocity", "order", "end", "after"),
    [
        (12, 8, "+2", (0, 10), (12, 10)),
        (12, 8, "P2 +3", (-7.696, 7.330), (10, 11)),
        (3, 10, "P3", (4.330, 7.5), (12, 10)),
        (7, 6, "S1 +5", (-7.696, -7.330), (8, 11)),
        (12, 0, "S2", (0, 0), (2, 0)),
        (12, 8, "S6", (4, -4), (6, 8)),
        (12, 8, "P1 S1", (-2, 7.464), (12, 8)),
    ],
)
def test_cinematic_examples(course, velocity, order, end, after):
    flight = plots.cinematic((0, 0), course, velocity, *LANGUAGE.read(order))
    assert flight.end == pytest.approx(end, abs=0.001)
    assert (flight.facing, flight.velocity) == after


@pytest.mark.parametrize(
    ("velocity", "order", "end", "after"),
    [
        (10, "TP3, MD6", (-6, 10), (9, 12, 329.04)),
        (10, "TP2, MD6", (-5.196, 13), (10, 14, 338.21)),
        (10, "MD6, TP2", (0, 16), (10, 16, 0)),
        (6, "PS2", (2, 6), (12, 6, 18.43)),
    ],
)
def test_vector_examples(velocity, order, end, after):
    flight = plots.vector((0, 0), 12, 0, velocity, *LANGUAGE.read(order))
    assert flight.end == pytest.approx(end, abs=0.001)
    assert (flight.facing, flight.velocity, flight.course) == pytest.approx(after, abs=0.01)


def test_turns_may_take_half_the_thrust_but_thrust_1_and_advanced_drives_all_of_it():
    assert [Drive(thrust).most_turn for thrust in range(6)] == [0, 1, 1, 1, 2, 2]
    assert far_apart(design(advanced_drive=True)).order("A1", "P4").accepted


@pytest.mark.parametrize(
    ("vector", "order", "told"),
    [
        (False, "P2 +3", "The nearest legal order is “P2 +2”."),
        (False, "S3", "may turn 2 points. The nearest legal order is “S2”."),
        (False, "-4", "cannot go below 0. The nearest legal order is “-3”."),
        (False, "8P2+1: 9", "from velocity 3 to 4"),
        (False, "MD2", "cinematic movement"),
        (True, "P1", "vector movement"),
        (True, "MD5", "“MD4”"),
        (True, "TP6, PS2, MD4", "“TP6, PS1, MD4”"),
        (True, "TP1, MD2, TS1", "“TP1, MD2”"),
        (True, "PP1, PR1", "“PP1”"),
    ],
)
def test_an_illegal_move_is_refused_with_the_nearest_legal_one(vector, order, told):
    assert told in far_apart(velocity=3, vector=vector).refusal("A1", order)


def test_a_ship_without_an_order_coasts_and_ships_never_collide():
    stage = Stage(ship(design(), 10, velocity=6), ship(design(), 22, course=9, velocity=6))
    stage.move()
    assert stage["A1"].at == stage["B1"].at == (16, 24)
    assert not stage.battle.result


def test_a_vector_ship_faces_one_way_and_drifts_another():
    stage = far_apart(vector=True)
    assert "A1 turns 90° left: now at (16, 24), facing 12 o'clock, velocity 6 on bearing 090°." in stage.move(A1="tp3")


def test_leaving_the_table_is_a_retreat():
    stage = Stage(ship(design(), 3, course=9, velocity=4), ship(design(), 60))
    assert "leaves the table" in stage.expect("A1", "hold")
    stage.move()
    assert (stage["A1"].fate, stage.battle.result.winner) == ("withdrawn", "B")


def test_a_standing_move_is_cut_to_a_damaged_drive():
    stage = far_apart()
    stage.order("A1", "P2 +2", standing=True)
    stage.edit("A1", lost=(0,))
    assert "A1 cannot make “P2 +2”, so it makes “P1 +1”." in stage.move()


@pytest.mark.parametrize("vector", [False, True])
@pytest.mark.parametrize("built", [design(), design(thrust=2), savasku(30)], ids=["fast", "slow", "savasku"])
@pytest.mark.parametrize("order", ["close B1", "keep 20 B1", "evade", "flee"])
def test_intents_reach_their_range_and_only_flee_leaves_the_table(order, built, vector):
    stage = Stage(ship(built, 30, velocity=6), ship(design(), 70, 46), vector=vector, drones_spare_ships=True)
    stage.order("A1", order, standing=True)
    while stage.battle.round < 16 and not stage.battle.result:
        stage.turn()
    gap = dist(stage["A1"].at, stage["B1"].at)
    assert bool(stage["A1"].fate) == (order == "flee")
    assert {"close": gap < 6, "keep": 16 < gap < 24, "evade": gap > 40, "flee": True}[order.split()[0]]


def test_intents_are_all_worked_out_from_the_start_of_the_turn():
    stage = Stage(ship(design(), 26, velocity=6), ship(design(), 46, course=9, velocity=6))
    stage.move(A1="keep 12 B1", B1="keep 12 A1")
    assert stage["A1"].at[0] - 26 == pytest.approx(46 - stage["B1"].at[0])


def test_initiative_goes_to_the_highest_and_ties_roll_again():
    told = contest({"A": 0, "B": 1, "C": 0}, ScriptedDice(4, 3, 6, 2, 5))
    assert told.order == ("C", "B", "A")


def test_the_heaviest_ships_crew_adds_its_step_to_initiative():
    stage = Stage([ship(design(), 5, battles=0), ship(design(mass=130), 5, battles=22)], ship(design(), 60, battles=1))
    stage.move()
    assert stage.events("initiative")[0].bonuses == {"A": 2, "B": -1}


def test_a_written_plot_stays_secret_while_table_pace_stops_for_salvos():
    stage = Stage(ship(design(), 10), ship(design({"type": "rack"}), 30, course=9), pace=Pace.TABLE)
    stage.move(A1="+3")
    assert stage.battle.turn == "B1"
    assert [stage.view(who).sight.plots for who in ("a", "b", None)] == [{"A1": "+3"}, {"B1": "hold"}, {}]
    assert "too late" in stage.refusal("B1", "+1")
    stage.order("B1", "salvo A1")
    assert stage.events("homed")[0].target == "A1"


def test_the_preview_shows_the_plot_and_each_arc_from_where_it_ends():
    stage = far_apart(design(beam(3, "F"), beam(1)))
    stage.order("A1", "+2")
    scene = SYSTEM.chart.scene(stage.view("a"), "A1")
    bands = [f"{band.name} {band.range}".strip() for band in scene.plan.bands]
    assert bands == ["ahead 36", "12", "24", "ahead right 12", "astern right 12", "astern left 12", "ahead left 12"]
    assert scene.plan.bands[0].outline[0] == scene.marker("A1").end == pytest.approx((18, -24))
    assert SYSTEM.chart.scene(stage.view("b"), "A1").marker("A1").course == ()
