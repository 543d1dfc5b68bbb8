"""The notation that players bring from other games and bots."""

from itertools import product

import icepool
import pytest

from rules.dice import caveats
from rules.dice.chances import enumerate_rolls
from rules.dice.expression_odds import odds_of, reading_of
from rules.dice.odds_text import success
from rules.dice.parsing import parse
from rules.dice.rolling import roll
from rules.dice.source import SeededDice
from rules.dice.text import show
from rules.refusal import Refusal
from tests.scripted import ScriptedDice


def working(text, *faces):
    dice = ScriptedDice(*faces)
    shown = show(roll(text, dice), markdown=False)
    assert dice.left == []
    return shown.partition("\n")[2]


def refusal(text):
    with pytest.raises(Refusal) as refused:
        odds_of(text)
    return str(refused.value)


def test_d66_is_tens_and_units():
    results = [10 * tens + units for tens, units in product(range(1, 7), repeat=2)]
    assert [roll("d66", ScriptedDice(n)).total for n in range(1, 37)] == results
    assert odds_of("D66").chances == pytest.approx(dict.fromkeys(results, 1 / 36))
    assert reading_of("d66") == "1d66 (two d6 read as tens and units)"
    assert odds_of("d666").mean == pytest.approx(388.5)


def test_a_leading_zero_gives_a_die_with_66_sides():
    assert list(odds_of("d066").chances) == list(range(1, 67))
    assert reading_of("d066") == "1d066"


@pytest.mark.parametrize(
    ("short", "full"),
    [("2D", "2d6"), ("1D-3", "1d6-3"), ("3Dkh2+1", "3d6kh2+1"), ("2D+1D vs 8+", "2d6+1d6 vs 8"), ("2#2D", "2#2d6")],
)
def test_dice_with_no_sides_have_six(short, full):
    assert parse(short) == parse(full)


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("2d6+1 vs 8", [4, 5], "[4, 5] + 1 = 10: success, margin +2"),
        ("2d6 vs 8", [4, 4], "[4, 4] = 8: success, margin 0"),
        ("2d6VS8", [4, 3], "[4, 3] = 7: failure, margin -1"),
        ("2#dF vs 0", [1, 2], "[-1] = -1: failure, margin -1\n[0] = 0: success, margin 0"),
        ("d4-3 vs -1", [3], "[3] - 3 = 0: success, margin +1"),
        ("3d6t5 vs 2", [5, 6, 1], "[5✓, 6✓, 1] = 2: success, margin 0"),
        ("2d6!!", [6, 2, 6, 3], "[6!+6!+3, 2] = 17"),
        ("2d6!!kh1", [6, 5, 1], "[6!+1, (5)] = 7"),
        ("2d6!!>=5kl1", [5, 6, 4, 1], "[(5!+4), 6!+1] = 7"),
        ("3d6!!t8", [6, 6, 5, 1, 2], "[6!+1, 6!+2✓, 5] = 1"),
        ("2d6ro1!!", [3, 1, 6, 1], "[3, 1→6!+1] = 10"),
    ],
)
def test_worked_example(text, faces, shown):
    assert working(text, *faces) == shown


def test_verdicts_outlast_the_dice_in_a_shortened_reply():
    rolled = roll("200#2d6 vs 8", SeededDice(1))
    shown = show(rolled, markdown=True, limit=2000)
    assert shown.count("✓") == sum(total >= 8 for total in rolled.total) == 200 - shown.count("✗")


@pytest.mark.parametrize(
    ("text", "chance"),
    [("2d6 vs 8", "41.7%."), ("2d6 vs 2", "100%."), ("2d6 vs 13", "0.0%."), ("d6! vs 200", "<0.1%.")],
)
def test_the_chance_of_a_test(text, chance):
    assert success(odds_of(text), parse(text).against) == f"Chance of success: {chance}"


def test_a_sample_never_makes_a_test_certain():
    assert success(odds_of("d1000000 vs 2"), 2) == "Chance of success: >99.9% (estimated)."


@pytest.mark.parametrize(
    "text", ["2d66kh1", "d66ro<=26+d4", "2d66t41f16", "d66ro>=61!", "d6ro6!!", "2d6!!kh1", "2d8!!dh1t9f1", "dF!!"]
)
def test_odds_agree_with_rolling_every_sequence_of_faces(text):
    found, rolled = odds_of(text).chances, enumerate_rolls(lambda dice: roll(text, dice).total).chances
    assert max(abs(found.get(n, 0) - rolled.get(n, 0)) for n in {*found, *rolled}) < 2e-6


def test_roll_and_keep_has_exact_odds():
    found, expected = odds_of("6d10!!k3"), icepool.d10.explode(depth=8).highest(6, 3)
    assert found.mean == pytest.approx(float(expected.mean()), abs=1e-5)
    assert found.caveat == odds_of("10d10!!k5").caveat == caveats.ENDLESS


@pytest.mark.parametrize(
    ("text", "pointer"),
    [("2d6>=8", "write 2d6 vs 8"), ("3d6kh2t7", "write 3d6kh2 vs 7"), ("2D!>>9f1", "write 2d6! vs 9")],
)
def test_a_target_that_no_die_can_reach_points_to_a_test(text, pointer):
    assert pointer in reading_of(text)


@pytest.mark.parametrize("text", ["2d6>=6", "2d6!!t8", "d66>=41"])
def test_a_target_within_reach_does_not(text):
    assert " vs " not in reading_of(text)


def test_a_negative_die_is_not_mistaken_for_disadvantage():
    assert working("-d20+5", 8) == "-[8] + 5 = -3"
    assert reading_of("-d20+5") == "-1d20 + 5 (-d20 is read as a negative roll: for disadvantage, write 2d20kl1)"
    assert reading_of("5-d20") == "5 - 1d20"


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("4d6-L", "4d6dl1"),
        ("5d6-2H+1", "5d6dh2+1"),
        ("4d6 keep highest 3", "4d6kh3"),
        ("1d6 ie", "1d6!"),
        ("3d6 ie5", "3d6!>=5"),
        ("5d10cs>=8", "5d10t8"),
        ("5d10xcs>7df<=1", "5d10!t8f1"),
        ("+d20", "2d20kh1"),
        ("1d20+5 with disadvantage", "2d20kl1+5"),
        ("/r 2W6", "2d6"),
        ("2D 8+", "2d vs 8"),
        ("1d20 DC 15", "1d20 vs 15"),
        ("2d6>7", "2d6 vs 8"),
        ("2d6+1>=8", "2d6+1 vs 8"),
        ("2d6+1>8", "2d6+1 vs 9"),
        ("1d20 damage", "1d20"),
        ("1d20+5 damage", "1d20+5"),
        ("1d8 slashing + 2d6 [fire]", "1d8 + 2d6"),
        ("strength: 4d6-L", "4d6dl1"),
    ],
)
def test_a_refusal_gives_the_roll_in_our_spelling(theirs, ours):
    message = refusal(theirs)
    assert any(f"rite {ours}{end}" in message for end in (" instead", ",", "."))
    assert parse(ours)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d20 damage", "label"),
        ("2d6 vs", "one whole number"),
        ("2d6 vs 2d6", "subtract"),
        ("2d6 vs 8+1", "one whole number"),
        ("2d6 vs " + "9" * 20, "too large"),
        ("2d6!>=8", "vs 8"),
        ("3d6!!5", "!!>=5"),
        ("2d6!!kh3", "keeps 3 dice out of 2"),
        ("1d6!!>=1", "never end"),
        ("900d6!!", "1,000 dice"),
        ("d66ro17", "No face of a d66"),
        ("6/(2*1d6!!kh1-15)", "divide by zero"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(("text", "test"), [("2d6<=5", "2d6 vs 6"), ("2d6<8", "2d6 vs 8"), ("2d6=8", "2d6 vs 8")])
def test_any_other_comparison_points_to_a_test_too(text, test):
    with pytest.raises(Refusal, match=test):
        reading_of(text)
