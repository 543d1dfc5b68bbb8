import pytest

from rules.dice import caveats
from rules.dice.chances import add, certain, chance, die, enumerate_rolls, mapped, then, total
from rules.dice.odds_text import brief, table
from rules.refusal import Refusal


def damage(face):
    return (0, 0, 0, 1, 1, 2)[face - 1]


def beam(dice):
    face = dice.roll(6)
    return damage(face) + (beam(dice) if face == 6 else 0)


BEAM = die(6, damage, lambda face: face == 6)


def test_a_die_that_rolls_again_agrees_with_its_rule():
    enumerated = enumerate_rolls(beam)
    assert enumerated.caveat == BEAM.caveat == caveats.ENDLESS
    assert enumerated.chances == pytest.approx({n: BEAM.chances[n] for n in enumerated.chances}, abs=1e-6)


def test_many_batteries():
    found = total(BEAM, 300)
    assert found.mean == pytest.approx(240)
    assert list(found.chances) == sorted(found.chances)


def test_a_chain_of_saves():
    unsaved = then(total(chance(0.5), 10), lambda hits: total(chance(1 / 3), hits))
    assert unsaved.chances == pytest.approx(total(chance(1 / 6), 10).chances)


def test_caveats_carry_through_once():
    for found in add(BEAM, BEAM), mapped(BEAM, abs), then(BEAM, certain), then(die(2), lambda _: BEAM):
        assert found.caveat == caveats.ENDLESS


def test_nothing_and_certainty():
    assert add() == total(BEAM, 0) == chance(0) == certain(0)
    assert chance(1) == certain(1)


def test_a_finite_rule_is_enumerated_in_full():
    found = enumerate_rolls(lambda dice: dice.roll(dice.roll(2)))
    assert (found.chances, found.caveat) == ({1: 0.75, 2: 0.25}, "")


def test_limits():
    with pytest.raises(Refusal, match="too many ways"):
        enumerate_rolls(lambda dice: dice.roll(10**6))
    with pytest.raises(ValueError, match="roll again"):
        die(6, again=lambda _: True)
    with pytest.raises(ValueError, match="probability"):
        chance(1.5)
    with pytest.raises(ValueError, match="tries"):
        total(BEAM, -1)


@pytest.mark.parametrize(
    ("found", "result", "what", "line"),
    [
        (die(6), 4, "damage", "Mean 3.5 damage; 4 or more comes up 50% of the time"),
        (BEAM, 0, "damage", "Mean 0.8 damage; 0 comes up 50% of the time"),
        (BEAM, 99, "damage", "Mean 0.8 damage; 99 or more comes up <1% of the time"),
        (chance(0.42), 0, "a hit", "Chance of a hit: 42%"),
        (chance(0.999), 1, "a hit", "Chance of a hit: >99%"),
        (chance(1), 1, "a hit", "Chance of a hit: 100%"),
        (chance(0), 0, "a hit", "Chance of a hit: 0%"),
    ],
)
def test_brief(found, result, what, line):
    assert brief(found, result, what) == line


def test_table():
    assert table(die(2)).splitlines() == [
        "Mean 1.5. Likely 1 to 2 (100% of rolls).",
        "",
        "Result  Exactly  At least",
        "     1   50.00%      100%",
        "     2   50.00%    50.00%",
    ]
