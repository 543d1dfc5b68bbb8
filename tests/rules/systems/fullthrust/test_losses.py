"""What goes with a lost system, and what a ship that cannot fire or move is told."""

import re

import pytest

from rules.refusal import Refusal
from tests.rules.systems.fullthrust.stage import SYSTEM, Stage, beam, design, savasku, ship

CARRIER = design(hangars=2)
NEEDLER = design({"type": "needle"})


def aboard(stage):
    return [bay.fighters for bay in stage["A1"].bays]


def test_a_hangar_that_fails_its_check_loses_its_fighters_for_good():
    stage = Stage(ship(CARRIER, 10), ship(design(beam(1)), 20, course=9))
    stage.move()
    stage.edit("A1", hull=31)
    told = stage.fire(4, 1, 1, 6, 1, 6, B1="fire A1")
    assert told[-2:] == ["A1 loses 6 fighters that had not launched.", "A1 repairs its hangar."]
    assert aboard(stage) == [0, 6]
    damage = SYSTEM.shipyard.damage(stage["A1"])
    SYSTEM.shipyard.audit(CARRIER, damage)
    assert SYSTEM.shipyard.condition(CARRIER, damage).text == "hull 30/40, 6 fighters lost"


@pytest.mark.parametrize(("order", "left"), [("hold", [0, 6]), ("launch to 10 44", [6, 6])])
def test_a_needled_hangar_loses_only_fighters_that_are_in_it(order, left):
    stage = Stage(ship(CARRIER, 10), ship(NEEDLER, 20, course=9))
    stage.move(A1=order)
    stage.fire(6, B1="fire A1 needles hangar")
    assert (stage.names("A1", stage["A1"].lost), aboard(stage)) == (["hangar"], left)


def test_a_gm_who_takes_a_hangar_takes_its_fighters_and_can_give_both_back():
    stage = Stage(ship(CARRIER, 10), ship(NEEDLER, 20))
    board = SYSTEM.corrections.edit(stage.board, "A1", "lost systems", "hangar")
    assert SYSTEM.corrections.values(board, "A1")["fighters aboard"] == "6"
    with pytest.raises(Refusal, match="0 to 6"):
        SYSTEM.corrections.edit(board, "A1", "fighters aboard", "12")
    board = SYSTEM.corrections.edit(
        SYSTEM.corrections.edit(board, "A1", "lost systems", "none"), "A1", "fighters aboard", "12"
    )
    assert board == stage.board


@pytest.mark.parametrize(
    ("mass", "power", "lack"),
    [
        (20, "attacks rest", "2 of the 3 fire controls needed"),
        (40, "attacks 3", "too little energy in its attacks pool"),
        (20, "attacks 3", "2 of the 3 fire controls needed and too little energy in its attacks pool"),
    ],
)
def test_a_savasku_that_cannot_fire_is_told_what_it_lacks(mass, power, lack):
    stage = Stage(ship(savasku(mass), 10), ship(design(beam(4)), 40, course=9))
    stage.move(A1=f"power {power}; fire B1 beams only")
    assert stage.view("a").expect("A1", "fire best", False) == f"it has {lack} to fire at B1"
    assert f"A1 has {lack} to fire beams at B1, so those shots are held." in stage.fire()


def test_a_savasku_out_of_range_is_still_told_that_nothing_bears():
    stage = Stage(ship(savasku(40), 10), ship(design(beam(4)), 50, course=9))
    stage.move(A1="power attacks rest; fire B1 gravitons only")
    assert "A1 cannot bring gravitons to bear on B1, so those shots are held." in stage.fire()


@pytest.mark.parametrize(("lost", "lack"), [(1, "no fire control left"), (2, "no weapon ready")])
def test_a_human_ship_that_cannot_fire_is_told_what_it_lacks(lost, lack):
    stage = Stage(ship(design(beam(2)), 10), ship(design(beam(2)), 20, course=9))
    stage.move(A1="fire B1")
    stage.edit("A1", lost=(lost,))
    assert f"A1 has {lack} to fire at B1, so those shots are held." in stage.fire()


@pytest.mark.parametrize(
    ("split", "mended"),
    [
        ("thrust 1 screens 2 adaf 2 attacks rest", "thrust 3 screens 2 adaf 2 attacks rest"),
        ("screens 3 attacks 24", "thrust 3 screens 3 attacks 16"),
        ("thrust 0 screens 10e drones 1", "thrust 3 screens 10e drones 1 attacks rest"),
    ],
)
def test_the_fix_for_too_little_thrust_keeps_the_rest_of_the_split(split, mended):
    stage = Stage(ship(savasku(40), 10), ship(design(), 40))
    fix = re.findall("“(.*?)”", stage.refusal("A1", f"+3; power {split}"))[-1]
    assert fix == f"+3; power {mended}"
    stage.move(A1=fix)
    assert stage["A1"].velocity == 3
