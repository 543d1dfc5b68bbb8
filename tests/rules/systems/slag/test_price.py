import pytest

from rules.battle.board import Fate
from rules.ranks import REGULAR, VETERAN
from tests.rules.systems.slag.arena import SLAG, Arena, design

POD = design(0, "H M M", "M M")


@pytest.mark.parametrize(("tech", "points"), [("very low", 4), ("medium", 4), ("high", 6)])
def test_high_tech_is_paid_for_in_points_and_in_the_score(tech, points):
    built = design(1, "DM H SS *Ps AA", "*B H AM×2 PD", tech=tech, cost=4)
    assert SLAG.shipyard.points(built, REGULAR) == points
    assert SLAG.shipyard.points(built, VETERAN) == pytest.approx(1.2 * points)
    arena = Arena(("A", "SDB", (0, 0)), ("B", built, (5, 0)))
    assert arena["B1"].price == points


def after_trading_a_pod_for_a_carrier(*more):
    arena = Arena(("A", POD, (0, 0)), ("B", "SDB", (5, 0)), ("B", "Cutter", (6, 0)), *more)
    arena.edit("A1", fate=Fate.DESTROYED, hit_by="B")
    arena.edit("B1", fate=Fate.DESTROYED, hit_by="A")
    return arena


def test_a_side_that_is_wiped_out_loses_whatever_it_scored():
    arena = after_trading_a_pod_for_a_carrier()
    arena.play()
    result = arena.battle.result
    assert result.winner == "B"
    assert result.reason == "Only side B is left. A side that has lost every ship cannot win on score."
    assert SLAG.victory.final_score(arena.view().sight, result) == "Final score: A 16, B 1."


def test_a_battle_that_was_stored_before_that_ruling_is_still_won_on_score():
    space = after_trading_a_pod_for_a_carrier().battle.board
    stored = space.model_validate_json(space.model_dump_json(exclude={"must_survive"}))
    assert SLAG.victory.result(stored).winner == "A"


def test_a_side_that_got_a_ship_away_can_still_win_on_score():
    arena = after_trading_a_pod_for_a_carrier(("A", POD, (-5, 0)))
    arena.edit("A2", fate=Fate.WITHDRAWN)
    arena.play()
    assert arena.battle.result.winner == "A"


def test_if_every_side_is_wiped_out_the_score_decides():
    arena = after_trading_a_pod_for_a_carrier()
    arena.edit("B2", fate=Fate.DESTROYED, hit_by="A")
    assert SLAG.victory.result(arena.battle.board).winner == "A"
