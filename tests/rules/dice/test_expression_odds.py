import subprocess
import sys
from collections import Counter
from itertools import accumulate
from pathlib import Path

import icepool
import pytest

from rules.dice import caveats
from rules.dice.chances import enumerate_rolls
from rules.dice.expression_odds import odds_of, reading_of
from rules.dice.rolling import roll
from rules.dice.source import SeededDice
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "mean"),
    [("2d6", 7), ("4d6kh3", 15869 / 1296), ("2d20kl1", 7.175), ("d6!", 4.2), ("500d6!", 2100), ("-7/2", -4)],
)
def test_known_means(text, mean):
    assert odds_of(text).mean == pytest.approx(mean)


def test_a_large_plain_sum_keeps_even_its_rarest_total():
    found = odds_of("100d100")
    assert list(found.chances) == list(range(100, 10_001))
    assert found.chances[101] == pytest.approx(1e-198, rel=1e-9, abs=0)
    assert not found.caveat


@pytest.mark.parametrize(
    "text",
    [
        *["3d1", "4dF", "3dFro<=0kh2", "3d4ro>=3dh1dl1", "4d4kl2t3f1", "3d6t7", "(d6-4)/d3", "-d4*d4-2d3", "d6/-2"],
        *["d6ro6!", "2d6!kh1", "2d8!kh3", "2d8!kl3", "2d8!dl1", "2d8!dh1", "d6ro<=2!t5f1", "dF!", "2d6ro1!kl1t3"],
    ],
)
def test_agrees_with_rolling_every_sequence_of_faces(text):
    found, rolled = odds_of(text).chances, enumerate_rolls(lambda dice: roll(text, dice).total).chances
    assert max(abs(found.get(n, 0) - rolled.get(n, 0)) for n in {*found, *rolled}) < 2e-6


@pytest.mark.parametrize(
    "text",
    [
        *["4d6ro<=2!kh3", "5d6!>=5dh1dl2", "3d6ro6!>=5kh2", "3d4ro<=3!>=3kl4", "10d10!kh5t8f1", "4dF!dl1"],
        *["20d6ro1!", "30d10kh10", "(2d6!+3)*d4/2", "d%-3d20", "60d6ro<=2t4f1"],
    ],
)
def test_agrees_with_a_sample_of_rolls(text):
    found, dice, rolls = odds_of(text), SeededDice(1), 3000
    seen = Counter(roll(text, dice).total for _ in range(rolls))
    assert caveats.ESTIMATED not in found.caveat
    assert seen.keys() <= found.chances.keys()
    gaps = accumulate(chance - seen[outcome] / rolls for outcome, chance in found.chances.items())
    assert max(map(abs, gaps)) < 1.95 / rolls**0.5  # Kolmogorov and Smirnov's test, at one in a thousand.


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("25d12", 25 @ icepool.d12),
        ("40d8ro<=2", 40 @ icepool.d8.reroll([1, 2], depth=1)),
        ("5d6!>=5", 5 @ icepool.d6.explode([5, 6], depth=25)),
        ("100d10t7", 100 @ (icepool.d10 >= 7)),
        ("(3d6-10)/d4", (3 @ icepool.d6 - 10) // icepool.d4),
    ],
)
def test_agrees_with_icepool(text, die):
    found = odds_of(text).chances
    assert max(abs(found.get(n, 0) - float(die.probability(n))) for n in {*found, *die}) < 1e-10


@pytest.mark.parametrize(
    ("text", "caveat"),
    [
        ("4d6kh3", ""),
        ("2d6!+d4!", caveats.ENDLESS),
        ("6#4d6", caveats.ONE_REPEAT),
        ("1000d6", caveats.FAR_TAILS),
        ("800d6!", f"{caveats.ENDLESS} {caveats.DICE_LIMIT}"),
    ],
)
def test_caveats(text, caveat):
    assert odds_of(text).caveat == caveat


@pytest.mark.parametrize(("text", "mean"), [("d1000000", 500_000), ("1000d1000", 500_500), ("100d20kh50/2", 386)])
def test_costly_odds_are_estimated_and_say_so(text, mean):
    found = odds_of(text)
    assert found.caveat.startswith(caveats.ESTIMATED)
    assert found.mean == pytest.approx(mean, rel=0.02)


def test_an_estimate_is_the_same_each_time():
    assert odds_of("900d1000") == odds_of("900d1000")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("6/(d6-1)", "divide by zero"),
        ("1/(d1000000-5)", "divide by zero"),
        ("1/(d6!-601)", "divide by zero"),
        ("1/(1000d6-1000)", "divide by zero"),
        ("1001d6", "1,000 dice"),
        ("501#2d6", "1,000 dice"),
        ("d1000000!>=2", "1,000 dice"),
        ("d6*1000000000000000", "too large"),
        ("999999999999999+d2", "too large"),
        ("2d6 fire", "not dice notation"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(Refusal, match=reason):
        odds_of(text)


def test_a_divisor_may_skip_over_zero():
    assert odds_of("6/(2*d2-3)").chances == {-6: 0.5, 6: 0.5}


def test_reading():
    assert reading_of("4D6k3") == "4d6kh3 (keep the highest 3)"


def test_only_keeping_and_dropping_load_icepool():
    code = "import sys, rules.dice.expression_odds as e; e.odds_of('3d6!'); sys.exit('icepool' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).returncode == 0
