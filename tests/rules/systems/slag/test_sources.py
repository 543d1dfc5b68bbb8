"""Worked examples of the fan page's finer points: sprinting missiles, gas giants, suicide rams and mixed tech."""

import pytest

from rules.refusal import Refusal
from rules.systems.slag.options import GIANT
from tests.rules.systems.slag.arena import SLAG, Arena, design, refit

HERE = (0, 0)
FOE = ("B", "SDB", (-15, 0))
DART = design(1, "SR Z R H B", "AM×2 H JD AP")


def skimming(*ships, **options):
    arena = Arena(*ships, FOE, gas_giant=True, **options)
    arena.play(A1="skim")
    assert arena["A1"].depth == "skim"
    return arena


@pytest.mark.parametrize(("rule", "fate"), [("sprinting", "destroyed"), ("evasion_for_speed", None)])
def test_a_sprinting_kinetic_missile_catches_a_ship_as_fast_as_its_thrust(rule, fate):
    ships = ("A", "SDB", HERE, {"kinetic": True}), ("B", "Fury", (5, 0)), FOE
    arena = Arena(*ships, shoot_missiles=True, **{rule: True})
    arena.to_fire()
    assert ("too slow" in arena.expected("A1", "fire B1 M 1 fast")) == (fate is None)
    arena.play()
    arena.play()
    assert arena["B1"].fate == fate


@pytest.mark.parametrize(("mode", "close"), [("", 0), ("fast", 4)])
def test_a_sprinting_missile_gets_close_combat_by_its_speed(mode, close):
    arena = Arena(("A", "SDB", HERE), ("B", "Fury", (5, 0)), missiles_miss=True, shoot_missiles=True, sprinting=True)
    arena.play(A1=f"fire B1 M 1 {mode}")
    arena.play()
    assert arena.events("arrived")[0].working.close == close


@pytest.mark.parametrize(("order", "engaged"), [("ram B1", "B1"), ("close B1", None)])
def test_drift_lets_a_ship_close_with_a_faster_one_only_to_ram(order, engaged):
    arena = Arena(("A", "Marauder", (-9, 0), {"drift": [9, 0]}), ("B", "Vector", (1, 0)))
    assert "too fast" not in arena.expected("A1", order)
    arena.to_fire()
    assert arena["A1"].engaged == engaged


def test_a_ship_without_2_thrust_stays_in_the_clouds_until_it_has_them():
    arena = skimming(("A", DART, (5, -3)))
    arena.wound("A1", "AM", "AM")
    with pytest.raises(Refusal, match="takes 2 Thrust, and it has 0"):
        arena.order("A1", "E1")
    assert "stays in the gas giant's clouds" in arena.play()
    assert (arena["A1"].at, arena["A1"].depth) == ((5, -7), "stuck")
    arena.edit("A1", lost=())
    assert "climbs out" in arena.play(A1="SE3")


def test_holding_back_thrust_is_no_way_out_of_the_clouds():
    arena = skimming(("A", DART, (5, -3)), evasion_for_speed=True)
    assert "stays in the clouds" in arena.expected("A1", "thrust 1")
    assert "stays in the clouds" in arena.expected("A1", "flee")
    arena.play()
    assert (arena["A1"].at, arena["A1"].depth) == ((5, -7), "stuck")


def test_drift_is_no_way_out_of_the_clouds_and_the_order_warns_of_it():
    slow = refit("Frontier Trader", "AG", "PD")
    arena = Arena(("A", slow, (1, -9), {"drift": [4, 0]}), FOE, gas_giant=True)
    assert "lacks the 2 Thrust to climb out" in arena.expected("A1", "skim")
    arena.play()
    arena.play()
    assert (arena["A1"].at, arena["A1"].drift, arena["A1"].depth) == (GIANT, (0, 0), "stuck")


def test_a_jump_is_no_way_out_of_the_clouds():
    arena = Arena(("A", DART, (5, -3)), FOE, gas_giant=True)
    arena.order("A1", "jump", standing=True)
    arena.play(A1="skim")
    with pytest.raises(Refusal, match="cannot jump from"):
        arena.order("A1", "jump")
    assert "cannot jump, since it is in the gas giant's clouds" in arena.play()


def test_a_hovering_ship_pays_for_the_climb_before_it_chases_anyone():
    arena = Arena(("A", "SDB", GIANT), ("B", "Pusher", (5, -4)), gas_giant=True)
    arena.play(A1="hover")
    arena.play(A1="hover; engage B1")
    assert (arena["A1"].at, arena["A1"].depth) == (GIANT, "hover")
    arena.play(A1="engage B1")
    assert (arena["A1"].at, arena["A1"].depth) == ((5, -6), None)


def test_a_drifting_ship_cannot_hover():
    arena = Arena(("A", "SDB", GIANT, {"drift": [1, 0]}), FOE, gas_giant=True)
    with pytest.raises(Refusal, match="no drift"):
        arena.order("A1", "hover")


def test_craft_launched_in_the_clouds_must_climb_out_too():
    arena = Arena(("A", "SDB", GIANT, {"craft": ["Vector"]}), FOE, gas_giant=True)
    arena.play(A1="hover; launch")
    with pytest.raises(Refusal, match="can move 5"):
        arena.order("A2", "SE6")


def test_only_a_tug_that_dives_can_lift_a_ship_out():
    arena = skimming(("A", DART, (5, -3)), ("A", "Helping Eye", (5, -7)), ("A", refit("SDB", "SD", "CL"), (5, -7)))
    arena.wound("A1", "AM", "AM")
    assert "A1 is in the clouds, and it is above them" in arena.play(A2="clamp A1")
    assert "A3 clamps on to A1" in arena.play(A3="skim; clamp A1")
    assert "A1 climbs out" in arena.play()


def test_a_streamlined_ship_skims_only_by_crossing_four_sectors():
    arena = skimming(("A", DART, GIANT))
    assert len(arena["A1"].track) - 1 == 4
    # The climb leaves it three sectors, which is too slow to go straight down again.
    with pytest.raises(Refusal, match="4 sectors crossed"):
        arena.order("A1", "skim")


def test_a_sprint_is_no_speed_to_skim_with_until_the_ship_drifts():
    with pytest.raises(Refusal, match="4 sectors crossed"):
        Arena(("A", DART, GIANT), FOE, gas_giant=True, sprinting=True).order("A1", "sprint E4; skim")


def test_an_armoured_ship_skims_on_its_thrust_without_moving():
    assert skimming(("A", "Sledge", GIANT))["A1"].at == GIANT


@pytest.mark.parametrize(("rammer", "points"), [("Pirate Fighter", 2), ("Cutter", 8), ("Fury", 1)])
def test_a_manned_rammer_that_point_defence_shoots_down_counts_double(rammer, points):
    arena = Arena(("A", rammer, HERE), ("B", "Bastion", HERE), ("A", "SDB", (15, 0)))
    assert ("counts double" in arena.expected("A1", "ram B1")) == (rammer != "Fury")
    arena.play()
    assert [event.cause for event in arena.events("struck")] == ["point defence"]
    assert arena.score() == f"A 0, B {points}"


def test_a_manned_rammer_that_a_beam_destroys_on_its_run_counts_double():
    arena = Arena(("A", "Cutter", HERE), ("B", "Bastion", HERE), ("A", "SDB", (15, 0)))
    arena.edit_board(tracking=4)
    arena.play(A1="ram B1", B1="fire A1 G7s")
    assert arena.score() == "A 0, B 8"


@pytest.mark.parametrize(
    ("order", "start", "points"),
    [
        ("ram B1", HERE, 8),
        ("ram best", HERE, 8),
        ("hold fire", HERE, 4),
        ("hold; ram B1", (1, 0), 4),
    ],
)
def test_a_rammer_destroyed_before_its_turn_counts_double_if_it_had_closed(order, start, points):
    arena = Arena(("A", "Cutter", start), ("B", "Bastion", HERE), ("A", "SDB", (15, 0)))
    arena.edit_board(tracking=8)
    arena.edit("B1", crew=arena["B1"].crew.but(initiative=20))
    arena.play(A1=order, B1="fire A1 G7s")
    assert (arena["A1"].fate, arena["A1"].ramming) == ("destroyed", None)
    assert arena.score() == f"A 0, B {points}"


@pytest.mark.parametrize(("mixed", "fate"), [(False, None), (True, "destroyed")])
def test_a_nuclear_damper_does_nothing_under_mixed_tech(mixed, fate):
    damped = design(1, "ND H SS *Ps B", "AM×3 *AP H", tech="high")
    arena = Arena(("A", "SDB", HERE), ("B", damped, (5, 0)), FOE, mixed_tech=mixed)
    assert ("Of no use with Mixed tech: nuclear damper." in SLAG.display.sheet(arena.view().sight, "B1").notes) == mixed
    arena.play(A1="fire B1 M 1")
    arena.play()
    assert arena["B1"].fate == fate
