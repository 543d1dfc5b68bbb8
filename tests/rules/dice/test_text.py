import pytest

from rules.dice.rolling import roll
from rules.dice.source import SeededDice
from rules.dice.text import show
from tests.scripted import ScriptedDice


@pytest.mark.parametrize(
    ("text", "faces", "plain", "markdown"),
    [
        ("2d6*2*3", [6, 3], "[6, 3] × 2 × 3 = 54", "[6, 3] × 2 × 3 = **54**"),
        ("3d6k2", [4, 1, 5], "[4, (1), 5] = 9", "[4, ~~1~~, 5] = **9**"),
        ("2d6ro1", [1, 3, 4], "[1→4, 3] = 7", "[~~1~~→4, 3] = **7**"),
        ("2d6!", [6, 2, 6, 1], "[6! 6! 1, 2] = 15", "[6! 6! 1, 2] = **15**"),
        ("3d6t4f1", [5, 1, 3], "[5✓, 1✗, 3] = 0", "[**5**✓, 1✗, 3] = **0**"),
        ("2d6kl1t4", [5, 6], "[5✓, (6)] = 1", "[**5**✓, ~~6~~] = **1**"),
        ("2d6ro1!", [6, 1, 3, 2], "[6! 2, 1→3] = 11", "[6! 2, ~~1~~→3] = **11**"),
        ("2#d6", [4, 2], "[4] = 4\n[2] = 2", "[4] = **4**\n[2] = **2**"),
    ],
)
def test_every_die_is_shown_with_its_marks(text, faces, plain, markdown):
    result = roll(text, ScriptedDice(*faces))
    assert show(result, markdown=False).partition("\n")[2] == plain
    assert show(result, markdown=True).partition("\n")[2] == markdown


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("D20+((5))", "1d20 + 5"),
        ("9-(d4-1)", "9 - (1d4 - 1)"),
        ("-(d%+1)*2", "-(1d100 + 1) × 2"),
        ("3d6/2", "3d6 / 2 (division rounds down)"),
        ("6x 4d6d1", "6#4d6dl1 (rolled 6 times; drop the lowest 1)"),
        ("2d20k+d4", "2d20kh1 + 1d4 (2d20kh1: keep the highest 1)"),
        ("5d6>=5!", "5d6!t5 (each 6 adds another die, count dice of 5 or more)"),
        ("2d6>=7", "2d6t7 (count dice of 7 or more, which no single d6 can show: to test the total, write 2d6 vs 7)"),
    ],
)
def test_the_first_line_says_how_the_roll_was_read(text, heading):
    assert show(roll(text, SeededDice(1)), markdown=False).splitlines()[0] == heading


def test_a_limit_that_is_met_changes_nothing():
    result = roll("20d6", SeededDice(1))
    whole = show(result, markdown=True)
    assert show(result, markdown=True, limit=len(whole)) == whole


@pytest.mark.parametrize("text", ["1000d1000000", "500d6!kh3", "20#50d100", "400#2d6"])
def test_dice_are_left_out_before_totals(text):
    result = roll(text, SeededDice(1))
    shown = show(result, markdown=True, limit=2000)
    totals = [str(outcome.total) for outcome in result.outcomes]
    assert len(shown) <= 2000
    assert shown.lower().endswith("dice left out.")
    assert ", ".join(totals) in shown or all(f"= **{total}**" in shown for total in totals)


def test_totals_that_cannot_fit_are_said_to_be_missing():
    shown = show(roll("1000#1d1000000", SeededDice(1)), markdown=True, limit=2000)
    assert len(shown) <= 2000
    assert shown.endswith("more totals left out.")
