"""What every system's procedures and rulebook must do."""

from collections import Counter
from math import sqrt

import pytest

from rules.dice.source import SeededDice
from rules.dice.stream import DiceStream
from rules.library.rulebook import look_up, rulebook
from rules.ranks import ELITE
from rules.reference.procedure import Crewed, Rolled
from rules.reference.resolving import parameters, read_procedure, resolve
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from tools.benchmarks.examples import at_limits, ordinary

every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))


def every(kind=object):
    found = {
        f"{id}-{each.name}": each
        for id, system in SYSTEMS.items()
        for each in system.procedures
        if issubclass(each, kind)
    }
    return pytest.mark.parametrize("procedure", found.values(), ids=list(found))


@every_system
def test_it_has_its_procedures(system):
    assert 6 <= len({each.name for each in system.procedures}) == len(system.procedures) <= 25


@every()
def test_each_parameter_is_described_and_bounded(procedure):
    for each in parameters(procedure):
        assert 0 < len(each.about) <= 100
        assert each.name not in ("ship", "rolled", "seed", "json")
        assert each.type is bool or each.most is not None


@every()
def test_it_shows_its_working_at_ordinary_sizes_and_at_its_limits(procedure):
    for given in (ordinary(procedure), at_limits(procedure)):
        resolution = resolve(read_procedure(procedure, given), SeededDice(1)).resolution
        assert resolution.verdict
        assert resolution.working


@every()
def test_only_a_rolled_procedure_rolls(procedure):
    dice = DiceStream("seed")
    resolve(read_procedure(procedure, ordinary(procedure)), dice)
    assert bool(dice.drawn) == issubclass(procedure, Rolled)


@every(Rolled)
def test_rolled_results_agree_with_the_exact_odds(procedure):
    asked, dice, trials = read_procedure(procedure, ordinary(procedure)), SeededDice(7), 1500
    odds, rolled = asked.odds(), Counter(asked.resolve(dice).result for _ in range(trials))
    assert sum(odds.chances.values()) == pytest.approx(1, abs=1e-4)
    assert len(odds.chances) > 1
    assert rolled.keys() <= odds.chances.keys()
    # A Kolmogorov-Smirnov bound that a true distribution passes 999 times in 1,000.
    for outcome, chance in odds.at_least().items():
        assert abs(sum(times for each, times in rolled.items() if each >= outcome) / trials - chance) < 1.95 / sqrt(
            trials
        )


@every(Rolled)
def test_dice_thrown_by_hand_must_be_exactly_the_ones_that_it_needs(procedure):
    asked, dice = read_procedure(procedure, ordinary(procedure)), DiceStream("seed")
    expected = asked.resolve(dice)
    faces = [str(face) for _, face in dice.drawn]
    assert resolve(asked, SeededDice(0), ",".join(faces)).resolution == expected
    wrong = {"too many": [*faces, "1"], "cannot show": ["101", *faces[1:]], "too few": faces[:-1]}
    for told, thrown in wrong.items():
        if thrown:
            with pytest.raises(Refusal, match=told):
                resolve(asked, SeededDice(0), " ".join(thrown))


@every(Crewed)
def test_a_crews_rank_gives_parameters_that_are_still_legal(procedure):
    for given in (ordinary(procedure), at_limits(procedure)):
        crewed = read_procedure(procedure, given).with_crew(ELITE, None)
        assert read_procedure(procedure, dict(crewed)) == crewed


@every_system
def test_every_rule_says_where_it_is_from_and_is_found_by_each_of_its_names(system):
    book = rulebook(system)
    assert book.credit
    assert len({rule.title for rule in book.rules}) == len(book.rules) >= 15
    for rule in book.rules:
        assert 0 < sum(len(text) for _, text in rule.passages()) < 2500
        assert look_up(system, rule.title.upper())[0] == rule
        assert all(rule in look_up(system, name)[:3] for name in rule.also)
