import re
from random import Random

import pytest

from rules.battle import pilots
from rules.battle.battle_setup import Pace
from rules.refusal import Refusal
from tests.rules.systems.slag.arena import SLAG, Arena
from tests.skirmish import Skirmish, everything_shown

LOOK_ALIKES = {
    "Magnitogorsk": {"craft": ["Pirate Fighter"]},
    "Cutter": {"ecm": False, "thrust": 5, "battles": 22, "bonus": "Sensors +2, Initiative +1"},
    "Marauder": {"ecm": False, "damage": {"lost": [2]}},
    "Boarding Craft": {"ecm": False},
}
PROBES = [
    *("board B1", "ram B2", "clamp B1", "dock B1", "repair B2", "fire B1 L2d", "fire B2 M 9", "fire B3", "close B3"),
    *("fire Magnitogorsk", "fire Ship 3", "close Ship 4", "fire B1", "fire B2", "keep 2 B1", "fire best", "drone B2"),
]


def seen_by_the_enemy(first, second, pace):
    """Two rounds in which the pirates manoeuvre and are shot at without being hit."""
    ours = ("A", "SDB", (-9, 0)), ("A", "Boarding Craft", (-9, 0)), ("A", "Helping Eye", (-9, 0))
    theirs = ("B", first, (9, 0), LOOK_ALIKES[first]), ("B", second, (9, -2), LOOK_ALIKES[second])
    arena, seen = Arena(*ours, *theirs, pace=pace, fog=True), []
    arena.order("all", "close nearest; fire best", standing=True, player="b")
    arena.order("A1", "keep 9 B1; fire B1 G5s", standing=True)
    arena.order("A3", "keep 12 best", standing=True)
    while arena.battle.round < 3:
        seen += [everything_shown(arena.view(reader)) for reader in ("a", None)]
        for code, line in ((code, line) for code in ("A1", "A2", "A3") for line in PROBES):
            try:
                view = arena.view("a")
                checked = view.check(code, line)
                seen.append(view.expect(code, checked[0].order.text, False))
            except Refusal as refusal:
                seen.append(str(refusal))
        arena.ready(arena.battle.waiting[0])
    assert not any(arena[code].known for code in ("B1", "B2"))
    assert len(arena.events("fired")) == 2
    return seen, arena.reports


@pytest.mark.parametrize("pace", Pace)
@pytest.mark.parametrize("pair", [("Magnitogorsk", "Boarding Craft"), ("Cutter", "Marauder")])
def test_nothing_changes_when_two_look_alikes_swap(pair, pace):
    assert seen_by_the_enemy(*pair, pace) == seen_by_the_enemy(*reversed(pair), pace)


def test_a_contact_shows_nothing_until_thrust_is_declared_and_then_only_its_look():
    arena = Arena(("A", "SDB", (0, 0)), ("B", "Cutter", (9, 0)), fog=True)
    assert SLAG.display.summary(arena.view("a").sight, "B1").place == "(9, 0), unidentified"
    arena.play(B1="thrust 5; ecm off")
    arena.play()
    assert SLAG.display.summary(arena.view("a").sight, "B1").place == "(9, 0), unidentified, Signature 1, Thrust 5"
    contact = arena.view("a").sight.ships["B1"]
    assert (contact.name, contact.commander, contact.entry) == ("", "", None)
    assert "box" not in arena.expected("A1", "fire B1")


def test_firing_or_being_hit_identifies_a_ship_and_drops_its_disguise():
    arena = Arena(("A", "SDB", (0, 0)), ("B", "Pusher", (7, 0)), ("B", "Cutter", (9, 0), {"thrust": 5}), fog=True)
    told = arena.play(A1="fire B1 G5s")
    assert "A1 is identified: SDB. B1 is identified: Pusher." in told
    assert not arena["B2"].known
    assert "B2 is identified: Cutter." in arena.play(B2="fire A1")
    arena.play()
    assert arena["B2"].thrust == 7


def test_a_contact_moves_by_its_thrust_unless_it_scans():
    for scan, order in (("", ["B1", "A1"]), ("; scan", ["A1", "B1"])):
        arena = Arena(("A", "Pirate Fighter", (0, 0)), ("B", "Magnitogorsk", (9, 0)), fog=True)
        arena.play(A1="E1", B1=f"E1{scan}")
        assert [event.ship for event in arena.events("moved")] == order
        assert arena["B1"].known == bool(scan)


def test_craft_stay_aboard_and_unseen_until_their_carrier_is_identified():
    arena = Arena(("A", "SDB", (0, 0), {"craft": ["Vector"]}), ("B", "SDB", (9, 0)), fog=True)
    arena.play()
    assert "A2" not in arena.view("b").sight.ships
    assert "A1 launches A2" in arena.play(A1="fire B1 M 1")
    assert arena.view("b").sight.ships["A2"].name == ""


def test_codes_are_shuffled_and_listed_in_order():
    raids = [Skirmish.of("slag/pirate-raid", seed=str(seed)).battle.board.ships for seed in range(12)]
    assert len({code for ships in raids for code, ship in ships.items() if ship.name == "Magnitogorsk"}) > 3
    assert len({tuple(ships) for ships in raids}) == 1


def test_table_pace_does_not_say_which_contact_is_up():
    arena = Arena(("A", "SDB", (0, 0)), *[("B", "Cutter", (9, 0))] * 2, pace=Pace.TABLE, fog=True)
    arena.ready()
    arena.order("A1", "hold")
    arena.order("B1", "hold")
    assert (arena.view("b").turn, arena.view("b").acted) == ("B2", ("B1",))
    assert (arena.view("a").turn, arena.view("a").acted) == (None, ("A1",))


@pytest.mark.parametrize("first_to_act", ["b", "c"])
def test_table_pace_does_not_say_whose_contact_is_up(first_to_act):
    def seen_by_the_enemy(*commanders):
        theirs = (("B", "Cutter", (9, row), {"commander": who}) for row, who in enumerate(commanders))
        arena, seen = Arena(("A", "SDB", (-9, 0)), *theirs, pace=Pace.TABLE, fog=True), []
        arena.order("all", "hold; hold fire", standing=True, player=first_to_act)
        while arena.battle.round < 3:
            seen.append((arena.view("a"), arena.view()))
            arena.ready(first_to_act if first_to_act in arena.battle.waiting else arena.battle.waiting[0])
        return seen, arena.reports

    assert seen_by_the_enemy("b", "c") == seen_by_the_enemy("c", "b")


def test_a_team_mates_identified_ship_still_acts_on_its_order_alone():
    theirs = [("B", "Cutter", (9, row), {"commander": who}) for row, who in enumerate("bc")]
    arena = Arena(("A", "SDB", (-9, 0)), *theirs, pace=Pace.TABLE)
    arena.ready()
    arena.order("A1", "hold")
    turn = arena.battle.turn
    assert arena.battle.waiting == (arena[turn].commander,)
    arena.order(turn, "W1")
    assert turn in arena.battle.acted


def test_table_pace_does_not_say_how_early_a_contact_would_fire():
    def first_asked(*pair):
        theirs = (("B", design, (12, row), LOOK_ALIKES[design]) for row, design in enumerate(pair))
        arena = Arena(("A", "SDB", (-12, 0)), *theirs, pace=Pace.TABLE, fog=True)
        arena.order("B2", "thrust 3")
        while arena.view().phase == "move":
            arena.ready(arena.battle.waiting[0])
        return arena.view().waiting

    assert first_asked("Magnitogorsk", "Marauder") == first_asked("Marauder", "Magnitogorsk")


def test_the_autopilots_opening_does_not_depend_on_which_pirate_is_which():
    raids = [Skirmish.of("slag/pirate-raid", seed=str(seed)) for seed in range(6)]
    assert len({raid.view("b").ship("Magnitogorsk").code for raid in raids}) > 2
    first, *rest = (pilots.plan(raid.view("b"), "expert", Random(0)) for raid in raids)
    assert len(first) == 7
    assert all(plan == first for plan in rest)


def test_standing_in_for_a_player_keeps_their_disguise_and_their_boarders_course():
    raid = Skirmish.of("slag/pirate-raid")
    raid.finish_round()
    boarder = raid.view("b").ship("Grapple").code
    raid.order(boarder, "board A1")
    lines = pilots.filling_in(view := raid.view("b"), pilots.plan(view, "expert", Random(0)))
    assert len(lines) == 6
    assert boarder not in lines
    assert not re.search("thrust|ecm", str(lines))


def test_the_codes_of_craft_do_not_say_where_their_carriers_stand_among_the_contacts():
    fleets = [Skirmish.of("slag/fleet", seed=str(seed)).battle.board.ships for seed in range(8)]
    carriers = [[ship.carrier for ship in ships.values() if ship.carrier and ship.side == "B"] for ships in fleets]
    assert any(each != sorted(each) for each in carriers)
    assert len({tuple(ships) for ships in fleets}) == 1
