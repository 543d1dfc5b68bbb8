import pytest

from rules.dice.rolling import roll
from rules.dice.source import SeededDice
from rules.dice.text import show
from rules.refusal import Refusal
from tests.scripted import ScriptedDice


def refusal(text, dice=None):
    with pytest.raises(Refusal) as refused:
        roll(text, dice or SeededDice(1))
    return str(refused.value)


@pytest.mark.parametrize(
    ("text", "spellings"),
    [
        ("6d6>4", [">=4", ">=5"]),
        ("6d6!>4", ["!>=4", "!>=5"]),
        ("6d6ro<2", ["ro<=2", "ro<=1"]),
        ("3d6!5", ["!>=5", "!t5"]),
        ("3d6e5", ["!>=5"]),
        ("4d6r2", ["ro<=2", "ro=2"]),
        ("1d20+5>=15", ["1d20+5", "1d20>=10"]),
        ("(2d6)>=7", ["(2d6)", "6d6t4"]),
        ("4d6 d6", ["4d6+d6", "dl6"]),
        ("8d6 d4", ["8d6+d4", "dl4"]),
        ("8d6 d10", ["8d6+d10", "dl10"]),
        ("6d6f1", ["t4f1"]),
    ],
)
def test_an_ambiguous_form_is_answered_with_clear_spellings(text, spellings):
    message = refusal(text)
    assert [spelling for spelling in spellings if spelling not in message] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "nothing to roll"),
        ("2d6 fire", "“fire” is not dice notation"),
        ("2d6+3 to hit", "“to hit” is not dice notation"),
        ("2d6 # damage", "“# damage” is not dice notation"),
        ("4d6 2d6", "sign is missing"),
        ("1 0d6", "sign is missing"),
        ("2d6+", "stops short"),
        ("d", "must follow “d”"),
        ("1+d-6", "must follow “d”"),
        ("2d6+*3", "must come before"),
        ("(2d6", "left open"),
        ("2d6)", "never opened"),
        ("2d6*1.5", "whole numbers"),
        ("2d6x3", "at the very start"),
        ("2#3#1d6", "at the very start"),
        ("4d6+2kh3", "straight after the dice"),
        ("4d6<=2", "upwards"),
        ("٣d6", "0 to 9"),
        ("1d６", "0 to 9"),
        ("1d6²", "0 to 9"),
        ("1d6\u200b", "U+200B"),
        ("1/0", "divides by zero"),
        ("6/(1d1-1)", "divides by zero"),
        ("1d0", "from 1 to 1,000,000 sides"),
        ("0d6", "at least one die"),
        ("0#1d6", "repeated from 1"),
        ("1d1!", "never end"),
        ("1d6!>=1", "never end"),
        ("1d6!>=7", "No face"),
        ("1d6ro=0", "No face"),
        ("1d6!!!", "two “explode”"),
        ("4d6t4>=5", "two “target”"),
        ("4d6kh3kl1", "order would matter"),
        ("4d6kh3dl1", "order would matter"),
        ("4d6kh0", "at least one die"),
        ("2d6kh3", "keeps 3 dice out of 2"),
        ("4d6d6", "leaves no dice"),
        ("4d6dh2dl2", "leaves no dice"),
        ("4d6t4f4", "both succeed and fail"),
        ("1001d6", "1,000 dice"),
        ("999999999d6", "1,000 dice"),
        ("500d6+501d6", "1,000 dice"),
        ("11#100d6", "1,000 dice"),
        ("501d6ro<=6", "1,000 dice"),
        ("1d1000000!>=2", "1,000 dice"),
        ("1d1000001", "1,000,000 sides"),
        ("1d" + "9" * 190, "1,000,000 sides"),
        ("1001#1", "1,000 times"),
        ("9" * 200, "too large"),
        ("999999999*999999999", "too large"),
        ("1+" * 100 + "1", "limit is 200"),
        ("(" * 500 + "1" + ")" * 500, "limit is 200"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal(text)


def test_an_explosion_can_be_the_die_too_many():
    assert roll("999d6!", ScriptedDice(6, *[1] * 999)).total == 1005
    assert "1,000 dice" in refusal("1000d6!", ScriptedDice(6, *[1] * 999))


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("1000d1000000", 1000),
        ("10#100d6", 1000),
        ("500d6ro<=6", 1000),
        ("d6+" * 66 + "d6", 67),
        ("(" * 99 + "d6" + ")" * 99, 1),
        ("-" * 198 + "d6", 1),
    ],
)
def test_a_roll_at_the_limit_is_rolled_and_shown(text, dice):
    result = roll(text, SeededDice(1))
    assert len(result.dice) == dice
    assert show(result, markdown=False).endswith(f"= {result.outcomes[-1].total}")
