from statistics import mean

import pytest

from rules.systems.fullthrust import hull, rolls
from rules.systems.fullthrust.arcs import arc_of
from tests.scripted import ScriptedDice

FACES = range(1, 7)


@pytest.mark.parametrize(
    ("screens", "scores", "plain", "rerolled"),
    [
        (0, [0, 0, 0, 1, 1, 2], 2 / 3, 4 / 5),
        (1, [0, 0, 0, 0, 1, 2], 1 / 2, 19 / 30),
        (2, [0, 0, 0, 0, 1, 1], 1 / 3, 7 / 15),
        (3, [0, 0, 0, 0, 0, 1], 1 / 6, 3 / 10),
    ],
)
def test_the_beam_table_and_its_means(screens, scores, plain, rerolled):
    assert [rolls.beams(1, screens, ScriptedDice(face), rerolls=False).total for face in FACES] == scores
    assert rolls.beam_mean(screens, rerolls=False) == pytest.approx(plain)
    assert rolls.beam_mean(screens) == pytest.approx(rerolled)


def test_rerolls_come_after_the_first_dice_repeat_and_ignore_screens_and_armour():
    roll = rolls.beams(2, 3, ScriptedDice(6, 5, 6, 4))
    assert (roll.dice, roll.then, roll.total, roll.piercing) == ((6, 5), (6, 4), 4, 3)


def test_a_beam_loses_a_die_every_12_and_a_limit_is_in_the_nearer_band():
    assert [rolls.beam_dice(3, gap) for gap in (0, 12, 12.0000001, 12.01, 24, 36, 36.1)] == [3, 3, 3, 2, 2, 1, 0]


def test_a_submunition_pack_loses_a_die_every_6():
    assert [rolls.submunition_dice(gap) for gap in (6, 12, 18, 18.1)] == [3, 2, 1, 0]


@pytest.mark.parametrize(
    ("gap", "needs", "average"), [(6, 2, 35 / 12), (12, 3, 7 / 3), (18, 4, 7 / 4), (24, 5, 7 / 6), (30, 6, 7 / 12)]
)
def test_torpedoes_and_buzz_cutters_hit_by_range_for_one_die_with_no_reroll(gap, needs, average):
    assert rolls.torpedoes(2, gap, ScriptedDice(needs - 1, needs, 6)).total == 6
    assert rolls.torpedo_mean(gap) == pytest.approx(average)
    assert rolls.torpedo_mean(30.1) == 0


def test_armour_takes_half_of_each_torpedo_rounded_up():
    assert rolls.torpedoes(2, 1, ScriptedDice(6, 6, 3, 5)).piercing == 3


def test_13_missile_damage_on_4_armour_leaves_9_on_the_hull():
    roll = rolls.salvo(2, ScriptedDice(5, 6, 6, 1))
    assert roll.total - hull.absorbed(4, roll.total, roll.piercing) == 9
    assert hull.absorbed(20, roll.total, roll.piercing) == 7


def test_a_salvo_averages_12_25_undefended_and_9_752_against_one_pds():
    def average(stopped, rerolls_left):
        hits = mean(len(rolls.salvo(stopped, ScriptedDice(face, *[1] * 6)).then) for face in FACES)
        if rerolls_left is None:
            return 3.5 * hits
        again = rerolls_left - 1 if rerolls_left else None
        return mean(average(stopped + rolls.kill_score(face), again if face == 6 else None) for face in FACES)

    assert average(0, None) == 12.25
    assert average(0, 4) == pytest.approx(9.752, abs=0.001)


def test_point_defence_scores():
    assert [rolls.kill_score(face) for face in FACES] == [0, 0, 0, 1, 1, 2]
    assert [rolls.light_beam_score(face) for face in FACES] == [0, 0, 0, 0, 1, 1]
    assert rolls.kills(1, ScriptedDice(6, 5), score=rolls.light_beam_score).total == 2
    assert rolls.kills(1, ScriptedDice(6), rerolls=False).total == 2


def test_hull_rows_have_their_spare_boxes_at_the_top():
    assert (hull.rows(15), hull.rows(2), hull.rows(19)) == ((4, 4, 4, 3), (1, 1, 0, 0), (5, 5, 5, 4))


@pytest.mark.parametrize(
    ("before", "after", "check"),
    [(12, 10, None), (10, 9, (1, 6)), (9, 7, None), (9, 6, (2, 5)), (4, 3, (3, 4)), (12, 5, (2, 4)), (12, 1, (3, 2))],
)
def test_thresholds_of_12_boxes_are_one_worse_for_each_extra_row(before, after, check):
    assert hull.threshold(12, before, after) == check


def test_crew_factors_and_the_boxes_that_take_them():
    assert (hull.crew_factors(64, civilian=False), hull.crew_factors(64, civilian=True)) == (4, 2)
    assert hull.crew_boxes(27, 5) == (6, 12, 18, 24, 27)
    assert hull.crew_boxes(19, 4) == (5, 10, 15, 19)


def test_one_two_or_three_parties_repair_on_6_5_or_4():
    assert [rolls.repair_needs(parties) for parties in (1, 2, 3, 4)] == [6, 5, 4, 4]


@pytest.mark.parametrize(
    ("target", "arc"),
    [
        *[((0, 5), "F"), ((5, 2), "FS"), ((5, -2), "AS"), ((0, -5), "A"), ((-5, -2), "AP"), ((-5, 2), "FP")],
        *[((1, 3**0.5), "F"), ((5, 0), "FS"), ((-5, 0), "FP"), ((-1, -(3**0.5)), "AP"), ((0, 0), "F")],
    ],
)
def test_six_arcs_with_a_line_going_to_the_one_nearer_the_bow(target, arc):
    assert arc_of((0, 0), 12, target) == arc
