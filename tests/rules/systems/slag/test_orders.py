from random import Random

import pytest

from rules.battle import pilots
from rules.battle.board import Phase
from rules.library.stock import scenario_named
from rules.refusal import Refusal
from rules.systems.slag.orders import LANGUAGE
from rules.tabletop.aiming import aim
from tests.rules.systems.slag.arena import SLAG, Arena


def facing(gap=5):
    return Arena(("A", "SDB", (0, 0)), ("B", "Pusher", (gap, 0)), ("B", "Marauder", (1, 0)))


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("  2 East, north-east ", "E2 NE1"),
        ("MOVE e2", "E2"),
        ("move close in on b1", "close B1"),
        ("Thrust 5 ECM off close nearest", "thrust 5; ecm off; close nearest"),
        ("full thrust, e3", "thrust full; E3"),
        ("hold, fire", "hold; fire best"),
        ("hold fire", "hold fire"),
        ("fire at b1's engines", "fire B1; aim engines"),
        ("fire b1 aim at the guns and jump drive", "fire B1; aim guns drive"),
        ("fire g5s at B1 and 2 missiles at b2", "fire B1 G5s, B2 missiles 2"),
        ("launch 3 missiles at B1", "fire B1 missiles 3"),
        ("fire b1 l2d x1, b2 then b3 only", "fire B1 L2d 1, B2 then B3 only"),
        ("fire b1 mg 2 close-in", "fire B1 MG 2 pointblank"),
        ("fire b1 combine", "fire B1 combined"),
        ("close b1 and board", "close B1; board best"),
        ("lose c, q, sc", "lose C Q CL"),
        ("launch all", "launch"),
        ("deploy a sensor drone e4", "drone E4"),
        ("tow a2", "clamp A2"),
        ("dock with a1", "dock A1"),
        ("jettison cargo", "drop pods"),
        ("sprint ne 2; run silent", "sprint NE2; silent"),
        ("throw a3 northeast", "throw A3 NE"),
        ("repair a2 engine", "repair A2 engines"),
    ],
)
def test_orders_as_people_type_them(typed, standard):
    assert "; ".join(map(str, LANGUAGE.read(typed))) == standard
    assert LANGUAGE.read(standard) == LANGUAGE.read(typed)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("F3", "Move by compass"),
        ("E6", "nearest legal order is “E5”"),
        ("thrust 6", "give Thrust 5"),
        ("thrust fast", "whole number"),
        ("E1; W1", "two move orders"),
        ("fire B9", "no B9"),
        ("fire A1", "own side"),
        ("fire B1 P7s", "Its ready weapons are: G5s, L2d and M"),
        ("fire B1 M 3, B2 M 3", "takes 6 shots of M, and A1 has 5"),
        ("fire B1 M 0", "at least 1"),
        ("fire B1 banana", "does not fit"),
        ("aim wings", "not a system"),
        ("board B1", "has 0 boarding parties"),
        ("launch", "aboard it: none"),
        ("drone E5", "Try “drone E4”"),
        ("clamp B1", "no clamp"),
        ("drop pods", "no cargo pods"),
        ("throw cargo A1", "no mass driver"),
    ],
)
def test_refusals_name_the_rule(typed, why):
    with pytest.raises(Refusal, match=why):
        facing().order("A1", typed)


def test_ships_can_be_named():
    assert facing().order("A1", "close ship 1; fire ship 2").accepted["A1"][1].order.text == "fire B2"


def test_fire_commands_add_up_where_they_split():
    arena = facing()

    def fire(*parts):
        (checked,) = arena.order("A1", aim(arena.view("a"), "A1", *parts)).accepted["A1"]
        return checked.order.text, checked.order.complete

    assert fire("b1", "g5s", None) == ("fire B1 G5s", False)
    assert fire("Ship 2", "M", 2) == ("fire B1 G5s, B2 M 2", False)
    assert fire("B1", "M", 3) == ("fire B1 G5s, B2 M 2, B1 M 3", False)
    assert fire("best", "L2d", None)[1]
    assert fire("B2", None, None) == ("fire B2", True)
    with pytest.raises(Refusal, match="Choose G5s, L2d or M"):
        fire("B1", "cannon", None)


def test_targets_say_what_would_hit_and_what_it_would_take():
    arena = facing(gap=9)
    arena.to_fire()
    notes = {choice.text: choice.note for choice in SLAG.choices.targets(arena.view("a"), "A1")}
    assert "G5s would miss by 2: needs range 7 or 3 ships combined; 2× L2d needs range 0" in notes["B1"]
    assert "G5s would miss by 2: needs Close Combat or 3 ships combined" in notes["B2"]
    assert notes["B2"].startswith("Ship 2, range 1: M takes 1 to kill; G5s")
    arena.edit("B1", at=(5, 0))
    assert arena.expected("A1", "fire B1 G5s") == "at B1: G5s hits at +2 for 5 boxes"


def test_the_first_choices_are_to_close_and_to_fire():
    view = facing().view("a")
    assert [view.choices("A1", phase)[0].text for phase in Phase] == ["close nearest", "fire best"]


def test_one_standing_order_serves_a_mixed_fleet_and_its_craft():
    arena = Arena(("A", "SDB", (0, 0), {"craft": ["Vector"]}), ("A", "Pusher", (0, 0)), ("B", "Bastion", (12, 0)))
    assert not arena.order("all", "close nearest; fire best", standing=True, player="a").refused
    arena.play()
    assert "A3 moves 7 sectors east" in arena.play()


def test_the_expert_uses_missiles_craft_combined_fire_called_shots_and_boarders():
    setups = [scenario_named(f"slag/{name}").battle_setup([]) for name in ("pirate-raid", "fleet")]
    battles = (pilots.play_out(SLAG, each, str(seed), Random(0)) for each in setups for seed in range(10, 15))
    events = [event for each in battles for made in each for stop in made.stops for event in stop.report.events]
    assert {"launched", "joined", "boarded", "captured"} <= {event.kind for event in events}
    assert any(event.kind == "did" and event.deed == "launch" for event in events)
    assert any(event.kind == "fired" and event.harm and event.harm.called for event in events)
