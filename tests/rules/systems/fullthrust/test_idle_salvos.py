import pytest

from rules.battle.battle_setup import Pace
from rules.battle.slips import slips
from rules.battle.state import Readiness
from tests.skirmish import Skirmish


def idle(game, readiness):
    return slips(game.view("a"), readiness).idle.get("A2", "")


@pytest.mark.parametrize(
    ("pace", "readiness", "remedy"),
    [
        (Pace.SWIFT, Readiness.PHASE, "salvo best"),
        (Pace.SWIFT, Readiness.ROUND, "salvo best; fire best"),
        (Pace.TABLE, Readiness.PHASE, ""),  # Its turn to place them is still to come.
        (Pace.TABLE, Readiness.ROUND, "salvo best; fire best"),
    ],
)
def test_ready_asks_about_salvos_that_it_would_pass(pace, readiness, remedy):
    assert idle(Skirmish.of("fullthrust/first-contact", pace), readiness) == remedy


def test_the_remedy_places_the_salvos():
    game = Skirmish.of("fullthrust/first-contact")
    game.order("A2", idle(game, Readiness.ROUND))
    assert idle(game, Readiness.ROUND) == ""
    game.ready()
    assert len(game["A2"].spent) == 2


def test_salvos_that_are_held_or_out_of_reach_raise_no_question():
    held, far = Skirmish.of("fullthrust/first-contact"), Skirmish.of("fullthrust/first-contact")
    held.order("A2", "hold salvos", standing=True)
    far.edit("A2", at=(1, 1))
    assert (idle(held, Readiness.PHASE), idle(far, Readiness.PHASE)) == ("", "")
