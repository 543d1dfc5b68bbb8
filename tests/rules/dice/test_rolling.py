from itertools import permutations

import pytest

from rules.dice.parsing import parse
from rules.dice.rolling import roll
from rules.dice.source import SeededDice
from tests.scripted import ScriptedDice


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+3", [6, 3], 12),
        ("d20", [17], 17),
        ("d%", [100], 100),
        ("4dF", [1, 2, 3, 3], 1),
        ("2+3*1d4", [2], 8),
        ("(2+3)*1d4", [2], 10),
        ("10-1d4-3", [2], 5),
        ("1d8/2", [7], 3),
        ("-1d8/2", [7], -4),
        ("1d8--2", [7], 9),
        ("2 × 1D6 − 1", [4], 7),
        (" 4 d 6\tKH\u00a03 ", [1, 2, 3, 4], 9),
        ("4d6k3", [3, 1, 6, 3], 12),
        ("2d20kh", [4, 15], 15),
        ("2d20kl1", [4, 15], 4),
        ("4d6d1", [3, 1, 6, 3], 12),
        ("4d6 d 1", [3, 1, 6, 3], 12),
        ("8d6d6", [1, 2, 3, 4, 5, 6, 1, 1], 11),
        ("4d6dh1", [3, 1, 6, 3], 7),
        ("3d6dh1dl1", [4, 4, 4], 4),
        ("2d6kh1+2d6", [1, 5, 2, 3], 10),
        ("2d6!", [6, 2, 6, 1], 15),
        ("2d6!>=5", [5, 4, 3], 12),
        ("2d6! >= 5", [5, 4, 3], 12),
        ("2dF!", [3, 2, 1], 0),
        ("2d6ro<=2", [2, 5, 1], 6),
        ("2d6ro>=5", [2, 5, 6], 8),
        ("2d6ro2", [1, 2, 4], 5),
        ("4d6t4", [3, 4, 6, 1], 2),
        ("4d6>>4", [3, 4, 6, 1], 2),
        ("4d6>=4", [3, 4, 6, 1], 2),
        ("3d6t4f1", [1, 1, 5], -1),
        ("3dFt0", [1, 2, 3], 2),
        ("2d6t4+1d6t6+1", [4, 5, 5], 3),
        ("2d6!t5", [6, 5, 5], 3),
        ("2d6!kh1", [6, 2, 5], 6),
        ("2d6!kh3", [3, 2], 5),
        ("2d6!kl3", [3, 2], 5),
        ("1d6ro=1!", [1, 6, 1], 7),
        ("3d6kl2t4", [6, 5, 1], 1),
        ("2#1d6+1", [3, 5], [4, 6]),
        ("2X 1d6", [3, 5], [3, 5]),
        ("1#1d6", [3], [3]),
        ("2×1d6", [3], 6),
    ],
)
def test_worked_example(text, faces, total):
    dice = ScriptedDice(*faces)
    assert roll(text, dice).total == total
    assert dice.left == []


def test_dice_are_first_dice_then_rerolls_then_explosions():
    result = roll("3d6ro=1!", ScriptedDice(6, 1, 3, 2, 5))
    assert result.dice == [6, 1, 3, 2, 5]
    assert result.outcomes[0].throws[0].faces == [6, 5, 2, 3]


def test_fate_dice_are_listed_by_their_own_faces():
    assert roll("3dF", ScriptedDice(1, 2, 3)).dice == [-1, 0, 1]


@pytest.mark.parametrize("explode", ["!", "!>=5"])
def test_the_order_of_modifiers_changes_nothing(explode):
    texts = ["8d6" + "".join(order) for order in permutations(["ro<=2", explode, "kh5", "t4", "f1"])]
    assert {parse(text) for text in texts} == {parse(texts[0])}
    assert all(roll(text, SeededDice(7)) == roll(texts[0], SeededDice(7)) for text in texts)
