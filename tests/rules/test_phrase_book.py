"""Whatever one system accepts for an idea that they share, every registered system accepts."""

from functools import cache

import pytest

from rules.battle.orders import review
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from tests.skirmish import Skirmish

every_system = pytest.mark.parametrize("system", SYSTEMS)

SAME = {
    "hold": ["stay", "hold position", "coast", "drift", "steady", "-", "move hold", "Hold."],
    "flee": ["withdraw", "move flee"],
    "flee east": ["flee e", "withdraw east", "flee to the east", "leave by the east edge", "exit east"],
    "go 3, 2": ["go 3 2", "go (3, 2)", "go to 3,2", "GOTO 3.0, +2.", "move to (3, 2)", "make for 3, 2"],
    "fire B1; go 3, 2": ["fire B1 go 3 2", "fire at B1 and go to (3, 2)"],
    "follow A2": ["FOLLOW a2.", "move follow A2"],
    "follow A2 offset -1, 2": ["follow A2 offset -1 2", "follow A2, offset -1,2"],
    "fire B1; follow A2": ["fire B1 follow A2", "fire at B1 and follow A2"],
    "follow A2; fire best": ["follow A2 and fire"],
    "close B1 together": ["close on B1 Together"],
    "close B1": ["close on b1", "close in on B1", "close with B1", "close to B1", "move close B1"],
    "close nearest": ["close", "close in", "close on the nearest"],
    "keep 7 B1": ["keep 7 from B1", "keep at 7 from B1"],
    "hold fire": ["fire none", "fire hold"],
    "fire best": ["fire", "FIRE AT BEST"],
    "fire nearest": ["fire at the nearest", "fire on the nearest"],
    "fire B1 only": ["fire only B1", "fire only at B1", "fire at B1, only"],
    "fire B1 then B2": ["fire B1 then at B2", "fire at B1, then B2"],
    "fire B1 then B2 only": ["fire B1 then only B2"],
    "fire B1 all": ["fire everything at B1", "fire all at B1", "fire B1 with everything"],
    "close B1; fire best": ["close B1 fire", "close B1 and fire", "close B1, then fire", "close B1\nfire"],
    "fire B1; evade": ["fire B1 evade", "fire at B1 and evade"],
    "fire B1; flee": ["fire B1 and withdraw"],
    "fire B1; keep 7 B2": ["fire B1, keep 7 B2"],
    "fire B1; hold": ["fire B1 and stay", "fire B1, hold position"],
    "hold; fire best": ["hold, fire", "stay and fire", "hold position and fire"],
    "evade; hold fire": ["evade hold fire", "evade and hold fire"],
}
SPLITS = {
    "fire B1, B2": ["fire at B1 and B2", "fire B1 B2"],
    "fire B1 2": ["fire B1 x2", "fire 2 shots at B1", "fire 2 at B1", "fire B1 ×2 shots"],
    "fire B1 2, B2": ["fire 2 shots at B1, rest at B2", "fire at B1 with 2, at B2"],
}
BY_WEAPON = {
    "fire B1 2 {0}, B2": [
        "fire B1 with 2 {0}, rest at B2",
        "fire 2 {0} at B1 and the rest at B2",
        "fire B1 {0} x2, B2",
        "fire at B1 with 2 {0}, at B2",
    ],
    "fire B1, B2 {0}": ["fire B1, {0} at B2", "fire at B1 and {0} at B2"],
    "fire B1 {0}": ["fire {0} at B1", "fire all {0} at B1", "fire {0} B1", "fire at B1 with its {0}"],
    "fire best {0}": ["fire {0}"],
}


@cache
def opening(system):
    return Skirmish.of(f"{system}/fleet").view("a")


def spelled(view, code, line):
    return review(view, {code: line}, standing=False).spelled(code)


def accepts(view, code, line):
    try:
        return bool(spelled(view, code, line))
    except Refusal:
        return False


def assert_alike(view, code, plain, others):
    assert {line: spelled(view, code, line) for line in others} == dict.fromkeys(others, spelled(view, code, plain))


@every_system
@pytest.mark.parametrize("plain", SAME)
def test_a_shared_idea_has_the_same_words(system, plain):
    assert_alike(opening(system), "A1", plain, SAME[plain])


@every_system
def test_orders_are_spelled_alike(system):
    for line in ("close B1", "keep 7 B1", "evade", "flee", "hold fire", "fire nearest", "fire B1 then B2 only"):
        assert spelled(opening(system), "A1", line) == line


@every_system
def test_stop_holds_unless_the_system_brakes(system):
    assert spelled(opening(system), "A1", "stop") == ("speed 0" if system == "traveller" else "hold")


@every_system
@pytest.mark.parametrize("plain", SPLITS)
def test_fire_splits_by_number(system, plain):
    view = opening(system)
    able = [code for code in view.own_ships() if accepts(view, code, plain)]
    assert_alike(view, able[0], plain, SPLITS[plain])


@every_system
@pytest.mark.parametrize("plain", BY_WEAPON)
def test_fire_splits_by_weapon(system, plain):
    view = opening(system)
    armed = [(code, each.text) for code in view.own_ships() for each in view.system.choices.weapons(view, code)]
    able = [(code, weapon) for code, weapon in armed if accepts(view, code, f"fire B1 2 {weapon}, B2")]
    assert able or not armed
    for code, weapon in able:
        if weapon != "salvos":
            assert_alike(view, code, plain.format(weapon), [line.format(weapon) for line in BY_WEAPON[plain]])


@pytest.mark.parametrize("system", ["univer6", "traveller", "fullthrust"])
def test_a_turn_has_the_same_words(system):
    assert_alike(opening(system), "A1", "left 1", ["port 1", "L1", "P1", "1 port", "1L"])
    assert_alike(opening(system), "A1", "right 1", ["starboard 1", "stbd 1", "R1", "S1"])


@every_system
@pytest.mark.parametrize("line", ["banana", "fire B1 banana", "close banana"])
def test_a_refusal_quotes_the_word_that_failed(system, line):
    with pytest.raises(Refusal, match="“banana”"):
        spelled(opening(system), "A1", line)


@pytest.mark.parametrize(("system", "step"), [("univer6", "F999 "), ("loe", "E999 "), ("slag", "E999 ")])
def test_a_move_of_thousands_of_steps_is_not_read(system, step):
    with pytest.raises(Refusal, match="that far"):
        opening(system).read("A1", step * 100)


def test_a_bad_line_for_a_fleet_is_parsed_once(monkeypatch):
    view, splits = opening("univer6"), []
    split = view.system.language.split
    monkeypatch.setattr(view.system.language, "split", lambda *given: splits.append(given) or split(*given))
    with pytest.raises(Refusal, match="“kumquat”"):
        review(view, dict.fromkeys(view.own_ships(), "fire kumquat"), standing=False)
    assert len(splits) == 1


@pytest.mark.parametrize(("system", "left"), [("fullthrust", "P1"), ("traveller", "L1")])
def test_where_speed_carries_over_it_is_changed_in_plain_words(system, left):
    view = opening(system)
    meant = {
        "faster": "+1",
        "slow down": "-1",
        "brake by 2": "-2",
        "accelerate2": "+2",
        "port 1, accelerate 3": f"{left} +3",
        "turn left 1 and speed up 2": f"{left} +2",
    }
    assert {typed: str(view.read("A1", typed)[0]) for typed in meant} == meant


def test_full_thrust_reads_a_bare_turn_and_a_bare_class_of_beam():
    orders = opening("fullthrust").read("A1", "turn right and speed up 2; fire class 2 at B1")
    assert list(map(str, orders)) == ["S1 +2", "fire B1 beam2"]
