"""Which batteries fire at whom."""

import pytest

from rules.refusal import Refusal
from rules.tabletop.aiming import aim

BEAM, MISSILE, SPINAL = "beam laser-13 F4", "missile F4", "spinal particle accelerator F10"


@pytest.fixture
def frigate(battle, design):
    """B1 is ahead, B2 and B3 are to the left, and B4 is astern."""
    game = battle(design("Frigate"), [design()] * 4)
    return game.line_up(B2=(0, 10, 0), B3=(0, 30, 0), B4=(-40, 0, 0))


@pytest.mark.parametrize(
    ("order", "shots"),
    [
        ("fire B1 only", {("B1", BEAM): 1, ("B1", MISSILE): 1}),
        ("fire B2 only", {("B2", BEAM): 4, ("B2", MISSILE): 2}),
        ("fire nearest only", {("B2", BEAM): 4, ("B2", MISSILE): 2}),
        ("fire B2, B3 only", {("B2", BEAM): 2, ("B2", MISSILE): 1, ("B3", BEAM): 2, ("B3", MISSILE): 1}),
        ("fire B2 missile", {("B2", MISSILE): 2}),
        ("fire B2 5", {("B2", BEAM): 4, ("B2", MISSILE): 1}),
        ("fire B2 2, B3 3 laser", {("B3", BEAM): 3, ("B2", BEAM): 1, ("B2", MISSILE): 1}),
        ("fire B3, B2 1 beam only", {("B2", BEAM): 1, ("B3", BEAM): 3, ("B3", MISSILE): 2}),
        ("hold fire", {}),
    ],
)
def test_batteries_fire_by_arc_and_as_they_are_split(frigate, order, shots):
    frigate.order("A1", order)
    frigate.run("fire")
    assert frigate.fired() == shots


def test_batteries_that_cannot_bear_on_the_named_target_take_others(frigate):
    frigate.order("A1", "fire B3")
    frigate.run("fire")
    assert {target for target, _ in frigate.fired()} == {"B3", "B1", "B4"}


def test_a_battery_fires_once_though_rounding_lets_it_bear_in_every_arc(battle, design):
    game = battle(design(), [design()] * 2).line_up(B2=(0, 10, 0))
    game.order("A1", "fire B1, B2")
    game.run("fire")
    assert game.fired() == {("B1", "beam laser-8 F6"): 1}


@pytest.mark.parametrize(
    ("order", "told"),
    [
        ("fire B2 2 then B4", "A1's order changes: B2 is not pinpointed, so it fires at B4."),
        ("fire B2 2, B3 1", "A1's order changes: B2 is not pinpointed, so it fires at B3."),
        ("fire B2", "A1's order changes: B2 is not pinpointed, so it fires at the best target."),
        ("fire B2 only", "A1's order changes: B2 is not pinpointed, so it holds fire."),
        ("fire B1 4 beam", "A1's order changes: only 1 of its batteries can carry out “B1 4 beam”."),
    ],
)
def test_an_order_that_has_become_impossible_is_cut(frigate, order, told):
    frigate.order("A1", order, standing=True)
    frigate.edit("A1", pinpointed=("B1", "B3", "B4"))
    assert frigate.run("fire")[0] == told
    assert bool(frigate.fired()) == ("only" not in order)


@pytest.mark.parametrize(
    ("order", "refusal"),
    [
        ("fire B4", "A1 has not pinpointed B4, so it cannot aim at it. It can fire at B1, B2 or B3."),
        ("fire B1 3 beam", "B1 is in A1's front arc, with 1 battery free for “B1 3 beam”. Try “fire B1 1 beam”."),
        ("fire B2 3 beam, B3 3 beam", "Try “fire B2 3 beam, B3 1 beam”."),
        ("fire B2 14", "A1 has 13 batteries for that, and each fires once. Try “fire B2”."),
        ("fire B2 meson", "A1 has no “meson” to fire. Choose beam or missile, or leave it out."),
        ("fire A1", "A1 is on your own side."),
    ],
)
def test_refusals(frigate, order, refusal):
    frigate.edit("A1", pinpointed=("B1", "B2", "B3"))
    with pytest.raises(Refusal) as refused:
        frigate.order("A1", order)
    assert refusal in str(refused.value)


def test_the_fire_command_adds_to_a_split_and_replaces_what_it_contradicts(frigate):
    def fire(target, weapon=None, shots=None):
        line = aim(frigate.view("a"), "A1", target, weapon, shots)
        return frigate.order("A1", line).accepted["A1"][0].order.text

    assert fire("B1") == "fire B1"
    assert fire("b2") == "fire B2"
    assert fire("B2", "Missiles") == "fire B2 missile, B2"
    assert fire("B3", "missile") == "fire B3 missile, B2"
    assert fire("B2", "Beam laser-13", 1) == "fire B3 missile, B2 1 beam, B2"
    assert fire("best") == "fire B3 missile, B2 1 beam, best"
    with pytest.raises(Refusal, match="“torpedo; flee” is not one weapon"):
        fire("B1", "torpedo; flee")


def test_radar_aims_to_50_and_ladar_further_but_with_difficulty(battle, design):
    game = battle(design(), design(ladar=True)).line_up(B1=(50.5, 0, 180))
    with pytest.raises(Refusal, match=r"B1 is 50\.5 away, and radar aims to 50"):
        game.order("A1", "fire B1")
    for x, difficulty in ((50.5, "difficult"), (50, "routine")):
        game.edit("B1", at=(x, 0))
        game.order("B1", "fire A1")
        game.run("fire", 1, 1)
        assert f"to hit ({difficulty} +3" in game.told[0].line().dice


@pytest.mark.parametrize(
    ("drive", "heading", "order", "fires", "swung"),
    [
        ("thruster", 5, "fire B1", True, False),
        ("thruster", 6, "fire B1", True, True),
        ("thruster", 50, "fire B1", True, True),
        ("thruster", 51, "fire B1", False, False),
        ("thruster", 6, "fire B1 steady", False, False),
        ("grav", 50, "fire B1 steady", True, False),
    ],
)
def test_spinal_aim(battle, design, drive, heading, order, fires, swung):
    game = battle(design(drive=drive, batteries=[(1, "particle accelerator", 10)]), design())
    game.line_up(A1=(0, 0, heading)).order("A1", order)
    game.run("fire")
    assert (("B1", SPINAL) in game.fired(), game["A1"].swung) == (fires, swung)


@pytest.mark.parametrize(("drive", "reach"), [("thruster", 5), ("grav", 50)])
def test_steady_narrows_only_a_thruster_ships_spinal_reach(battle, design, drive, reach):
    game = battle(design(drive=drive, batteries=[(1, "particle accelerator", 10)]), design()).line_up(A1=(0, 0, 60))
    with pytest.raises(Refusal, match=f"its spinal mount reaches {reach}°"):
        game.order("A1", "fire B1 spinal steady")


def test_a_swing_costs_exactly_one_move(battle, design):
    game = battle(design(batteries=[(1, "particle accelerator", 10)]), design(tons=50_000, sensors=50))
    game.line_up(A1=(0, 0, 60))
    with pytest.raises(Refusal, match="B1 is 60° off A1's heading, and its spinal mount reaches 50°"):
        game.order("A1", "fire B1 spinal")
    game.line_up(A1=(0, 0, 20)).order("A1", "fire B1 spinal")
    game.finish_round()
    assert game.battle.waiting == ("b",)
    with pytest.raises(Refusal, match=r"cannot turn or change speed\. The nearest legal order is “coast”"):
        game.order("A1", "L10")
    game.finish_round()
    assert game.order("A1", "L10").accepted


def test_best_shares_a_sides_fire_out_where_nearest_piles_it_on(battle, design):
    targets = {}
    for word in ("best", "nearest"):
        game = battle([design(batteries=[(40, "fusion gun", 9)])] * 2, [design(tons=200, crew=5)] * 6)
        game.line_up(A2=(0, 1, 0)).order("all", f"fire {word}", player="a")
        game.run("fire")
        targets[word] = len(game.fired())
    assert targets == {"best": 6, "nearest": 1}


def test_a_dreadnought_fires_300_batteries_on_one_order_in_a_line_for_each_target(battle, design):
    game = battle(design("Dreadnought"), [design("Battleship")] * 4)
    game.line_up(B2=(0, 20, 0), B3=(0, -20, 0), B4=(-20, 0, 0)).order("A1", "fire best")
    game.run("fire")
    lines = [event.line() for event in game.told if event.kind == "volley"]
    assert sum(game.fired().values()) == 300
    assert len(lines) == 4
    assert all(len(line.text) < 130 < len(line.dice) for line in lines)
