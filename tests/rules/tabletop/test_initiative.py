from rules.tabletop.initiative import roll_off
from tests.scripted import ScriptedDice


def test_the_lowest_goes_first_and_ties_roll_again_among_themselves():
    assert roll_off("AB", 10, ScriptedDice(7, 3)) == [("B", (3,)), ("A", (7,))]
    assert roll_off("ABC", 10, ScriptedDice(4, 9, 4, 2, 2, 8, 1)) == [("C", (4, 2, 1)), ("A", (4, 2, 8)), ("B", (9,))]


def test_a_system_can_put_the_highest_first_and_add_bonuses():
    bonuses = {"A": 2, "B": 0}
    rolled = roll_off("AB", 6, ScriptedDice(1, 3, 4, 5), lambda side, face: -(face + bonuses[side]))
    assert rolled == [("A", (1, 4)), ("B", (3, 5))]
