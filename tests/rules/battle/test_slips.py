"""What Ready would lose is foretold truly, in every system."""

import pytest

from rules.battle.board import Fate
from rules.battle.slips import slips
from rules.battle.state import Readiness
from tests.skirmish import Skirmish


def at_the_edge(system, order):
    """A1 keeps to an order until that is about to take it off the map."""
    game = Skirmish.of(f"{system}/duel")
    game.order("A1", order, standing=True)
    game.order("all", "evade", standing=True, player="b")
    while "A1" not in slips(game.view("a"), Readiness.PHASE).straying:
        game.finish_round()
        assert game["A1"].fate is None
        assert game.battle.result is None
    return game


ways_off = pytest.mark.parametrize(
    ("system", "order"), [("univer6", "F4"), ("slag", "W1"), ("traveller", "+1"), ("fullthrust", "hold")]
)


@ways_off
def test_a_ship_that_is_said_to_stray_does(system, order):
    game = at_the_edge(system, order)
    game.finish_round()
    assert game["A1"].fate is Fate.WITHDRAWN


@ways_off
def test_a_ship_that_flees_is_no_slip(system, order):
    game = at_the_edge(system, order)
    game.order("A1", "flee")
    assert not slips(game.view("a"), Readiness.PHASE)


@pytest.mark.parametrize(("system", "order"), [("univer6", "F4"), ("slag", "W1")])
def test_the_remedy_keeps_it_on_the_map(system, order):
    game = at_the_edge(system, order)
    game.order("A1", slips(game.view("a"), Readiness.PHASE).remedy["A1"])
    game.finish_round()
    assert game["A1"].fate is None
