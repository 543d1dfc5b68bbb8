"""What a player is told to expect, and what the autopilot does with the orders that they have given."""

from random import Random

import pytest

from rules.battle import pilots, shortcuts
from rules.battle.battle_setup import Pace
from rules.battle.board import Phase
from tests.rules.systems.fullthrust.stage import SYSTEM, Stage, beam, design, savasku, ship, stock
from tests.skirmish import everything_shown


def notes(stage, code):
    return {each.text: each.note for each in SYSTEM.choices.targets(stage.view(code[0].lower()), code)}


@pytest.fixture
def airborne():
    """A1a is flying, and will reach B1 in round 2."""
    stage = Stage(ship(design(beam(4), hangars=2), 10), ship(design(screens=1), 45))
    stage.turn(A1="launch 1 attack B1 no sprint")
    return stage


def test_targets_and_fire_orders_give_the_mean_damage_and_the_chance_to_hit():
    stage = Stage(ship(design(beam(2), {"type": "torpedo"}, fire_controls=2), 10), ship(design(screens=1), 30))
    # One beam die hits 1 time in 3, and so does the torpedo.
    assert notes(stage, "A1")["B1"].endswith("range 20, ahead: 56% to hit, about 1.8 damage")
    stage.move()
    assert notes(stage, "A1")["B1"].endswith("range 20, ahead: 56% to hit, about 1.8 damage")
    assert stage.expect("A1", "fire B1") == "B1: torpedoes ×1, beams ×1, 56% to hit, about 1.8 damage"


def test_a_savasku_that_has_yet_to_plot_is_given_the_odds_of_its_power_order():
    stage = Stage(ship(savasku(10), 10), ship(design(), 20))
    stage.order("A1", "power attacks 2")
    assert "beams ×2, 75% to hit, about 1.6 damage" in stage.expect("A1", "fire B1")


def test_a_group_is_given_its_odds(airborne):
    airborne.move()
    assert airborne.expect("A1a", "fire B1") == "6 dice at B1, 91% to hit, about 3.8 damage"


def test_point_defence_counts_towards_luck():
    stage = Stage(ship(design(hangars=1), 10), ship(design(pds=2), 30))
    stage.move(A1="launch")
    stage.fire(4, 1)
    assert [(each.expected, each.scored) for each in stage.events("defence")] == [(1.6, 1)]


def test_a_groups_mission_and_attack_count_as_its_move_and_fire_orders(airborne):
    assert not any(airborne.view("a").has_order("A1a", phase) for phase in Phase)
    airborne.order("A1a", "to 30 40; hold fire")
    assert all(airborne.view("a").has_order("A1a", phase) for phase in Phase)


def test_suggested_orders_keep_a_group_on_its_mission_unless_it_is_recalled(airborne):
    assert shortcuts.suggested(airborne.view("a"), Random(0))["A1a"] == "attack B1 no sprint; fire best"
    airborne.order("A1", "recover")
    assert pilots.plan(airborne.view("a"), "expert", Random(0)) == {"A1": "hold", "A1a": "return"}


@pytest.mark.parametrize("standing", [False, True])
@pytest.mark.parametrize(
    ("built", "order"),
    [
        (savasku(40), "power screens 3 drones 1 attacks 8"),
        (stock("Rookery"), "launch 1 escort A1"),
        (stock("Rookery"), "launch none"),
        (stock("Skua"), "hold salvos"),
    ],
)
def test_the_autopilot_fits_its_move_to_the_orders_that_were_given(built, order, standing):
    stage = Stage(ship(built, 10), ship(design(), 30))
    ((given,),) = stage.order("A1", order, standing).accepted.values()
    stage.order("A1", pilots.plan(stage.view("a"), "expert", Random(0))["A1"])
    assert stage.view("a").order("A1", given.kind) == given.order
    stage.move()
    assert not stage.events("cut")


def test_a_plot_that_was_cut_is_not_given_away_before_salvos_are_placed():
    seen = []
    for order in ("+4", "P2 +2"):
        stage = Stage(ship(design(), 10), ship(stock("Skua"), 30, course=9), pace=Pace.TABLE)
        stage.order("A1", order, standing=True)
        stage.edit("A1", lost=(0,))
        seen.append((stage.ready(), everything_shown(stage.view("b"))))
        assert stage.battle.turn == "B1"
        assert any(f"cannot make “{order}”" in line for line in stage.ready())
    assert seen[0] == seen[1]
