"""How a file divides a ship's batteries gains it nothing."""

import pytest

from rules.systems.traveller import SYSTEM
from rules.systems.traveller.built_ship import BuiltShip
from rules.systems.traveller.hits import Location
from rules.systems.traveller.hulls import Arc

WHOLE = [(8, "beam laser-13", 4), (5, "missile", 4)]
SPLIT = [(1, "beam laser-13", 4)] * 8 + [(2, "missile", 4), (2, "missile", 4), (1, "missile", 4)]
ASSORTED = [(1, "beam laser-13", factor) for factor in range(1, 9)] + [(5, "missile", 4)]


@pytest.mark.parametrize("batteries", [WHOLE, SPLIT, ASSORTED])
@pytest.mark.parametrize(("heading", "shots"), [(0, 2), (90, 6)])
def test_thirteen_batteries_on_a_wedge_fire_two_ahead_and_six_abeam(battle, design, batteries, heading, shots):
    game = battle(design(shape="wedge", batteries=batteries), design()).line_up(A1=(0, 0, heading))
    figures = game.system.display.summary(game.battle.board, "A1").figures
    assert "fires 6 batteries to each side, 2 fore or aft" in figures
    game.order("A1", "fire B1")
    game.run("fire")
    assert sum(game.fired().values()) == shots


def test_a_ship_written_either_way_fights_the_same_fight(battle, design):
    def fight(batteries):
        game = battle(design(shape="wedge", batteries=batteries), design("Frigate")).line_up(A1=(0, 0, 90))
        game.edit("A1", damage={Location.WEAPONS: 700})
        game.order("A1", "fire B1")
        game.order("B1", "fire A1")
        return game.run("fire"), game.system.display.sheet(game.battle.board, "A1")

    assert fight(SPLIT) == fight(WHOLE)


def test_the_heaviest_fill_an_arc_unless_the_order_names_others(battle, design):
    mixed = design(batteries=[(1, "missile", 3), (1, "fusion gun", 3), (1, "beam laser-8", 3)])
    for order, weapon in (("fire B1", "fusion gun F3"), ("fire B1 missile, B1", "missile F3")):
        game = battle(mixed, design()).line_up()
        game.order("A1", order)
        game.run("fire")
        assert game.fired() == {("B1", weapon): 1}


def test_a_spinal_mount_takes_no_room_in_the_front_arc(battle, design):
    game = battle(design(batteries=[(1, "particle accelerator", 10), (1, "missile", 3)]), design()).line_up()
    game.order("A1", "fire B1")
    game.run("fire")
    assert sum(game.fired().values()) == 2


def test_targets_in_one_arc_share_it_though_every_group_is_of_one(battle, design):
    game = battle(design(batteries=ASSORTED[:8]), [design()] * 2).line_up(B2=(25, 1, 180))
    game.order("A1", "fire B1, B2")
    game.run("fire")
    assert game.fired() == {("B1", "beam laser-13 F8"): 1, ("B2", "beam laser-13 F7"): 1}


def test_the_odds_beside_a_target_are_those_of_the_shots_that_will_be_fired(battle, design):
    game = battle(design(batteries=ASSORTED), design()).line_up()
    odds = game.system.choices.targets(game.view("a"), "A1")[1].note.split(";")[0].removeprefix("Plain: ")
    assert game.view("a").expect("A1", "fire B1", False) == f"4 batteries at B1 (front arc), {odds}"


def test_each_fighter_has_one_share_too(design):
    assert BuiltShip(design=design(fighters=10, tons=20, batteries=ASSORTED[:4])).broadside(Arc.FRONT) == 10


@pytest.mark.parametrize("batteries", [WHOLE[:1], SPLIT[:8], [*ASSORTED[:3], (5, "beam laser-8", 4)]])
def test_eight_lasers_bear_eleven_losses(design, batteries):
    built = design(batteries=batteries)
    left = [BuiltShip(design=built, damage={"weapons": 100 * losses}).batteries for losses in (7, 10, 11)]
    assert (left, built.pool(Location.WEAPONS)) == ([1, 1, 0], 1100)


def test_a_split_design_keeps_its_lines_and_the_damage_that_was_stored_for_them(design):
    built, damage = design(batteries=SPLIT[:8]), {"damage": {"weapons": 3000}}
    SYSTEM.shipyard.audit(built, damage)
    assert (len(built.batteries), BuiltShip(design=built, **damage).why_out) == (8, "it has no weapons")
