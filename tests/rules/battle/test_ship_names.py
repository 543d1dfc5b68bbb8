"""A ship may be called anything, even a word of the orders."""

import pytest

from rules.battle.orders import review
from rules.systems import SYSTEMS
from rules.tabletop.aiming import aim
from tests.skirmish import Skirmish


def facing(system, name):
    game = Skirmish.of(f"{system}/fleet")
    game.edit("B2", name=name)
    if system == "slag":
        game.edit("B2", revealed=True)
    return game.view("a")


def spelled(view, line):
    return review(view, {"A1": line}, standing=False).spelled("A1")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("name", ["Rest", "Stay", "Dice", "The Rest", "Everything", "Stop", "Fighter 1", "Gun 1"])
def test_a_name_where_a_target_stands_is_the_ship(system, name):
    view = facing(system, name)
    for line in ("fire {}", "fire at {}", "fire B1 then {}", "close {}; fire {} only", "keep 5 {}"):
        assert spelled(view, line.replace("{}", name)) == spelled(view, line.replace("{}", "B2"))
    assert aim(view, "A1", name) == "fire B2"
    assert aim(view, "A1", f"B1 then {name}") == "fire B1 then B2"


@pytest.mark.parametrize(("system", "name"), [("traveller", "Pulse"), ("univer6", "Evade"), ("fullthrust", "Beams")])
def test_at_picks_the_ship_over_a_weapon_or_a_verb(system, name):
    assert spelled(facing(system, name), f"fire at {name}") == "fire B2"


def test_a_ship_may_be_called_after_a_move():
    assert spelled(facing("traveller", "Coast"), "coast; fire Coast") == "coast; fire B2"


@pytest.mark.parametrize(
    ("system", "name", "line", "meant"),
    [
        ("univer6", "Stay", "stay; fire B1", "hold; fire B1"),
        ("univer6", "Shots", "fire B1 3 shots", "fire B1 3"),
        ("univer6", "Rest", "fire 3 at B1, rest at B3", "fire B1 3, B3"),
        ("univer6", "None", "fire none", "hold fire"),
        ("univer6", "Best", "fire at best", "fire best"),
        ("univer6", "B1", "fire at B1", "fire B1"),
        ("univer6", "Hold", "fire hold", "hold fire"),
        ("slag", "Stop", "scan, stop", "scan; hold"),
        ("fullthrust", "Beams", "fire beams", "fire best beams"),
    ],
)
def test_a_name_does_not_change_what_an_order_says(system, name, line, meant):
    view = facing(system, name)
    assert spelled(view, line) == meant


@pytest.mark.parametrize(
    ("system", "name", "meant"),
    [("univer6", "Hold Fire", "hold fire"), ("slag", "Incoming", "fire incoming"), ("loe", "Fire Ship", "fire B2")],
)
def test_a_name_does_not_change_what_a_target_of_fire_says(system, name, meant):
    view = facing(system, name)
    assert aim(view, "A1", name).lower() == meant.lower()
