import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli.dice import dice_odds, roll_dice


def test_a_test_gives_its_margin_and_chance():
    output = roll_dice("2d6 vs 8", seed=3)
    assert output.text.endswith("[2, 5] = 7: failure, margin -1\nChance of success: 41.7%.")
    assert output.value == {
        "total": 7,
        "dice": [2, 5],
        "margin": -1,
        "success": False,
        "chance": pytest.approx(15 / 36),
    }
    repeated = roll_dice("3#2d6 vs 8", seed=3).value
    assert (repeated["margin"], repeated["success"]) == ([-1, -1, 0], [False, False, True])


def test_a_roll_stands_when_its_odds_are_refused():
    output = roll_dice("6/(1d6-1) vs 2", seed=3)
    assert output.text.endswith("success, margin +4")
    assert output.value["chance"] is None


def test_the_odds_of_a_test():
    output = dice_odds("2D vs 8")
    assert "Chance of success: 41.7%." in output.text
    assert (output.value["chance"], output.value["mean"]) == pytest.approx((15 / 36, 7))


def test_a_plain_roll_does_not_load_the_odds():
    code = "import sys, bot.cli.dice as d; d.roll_dice('2d6', 1); sys.exit('rules.dice.odds' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).returncode == 0
