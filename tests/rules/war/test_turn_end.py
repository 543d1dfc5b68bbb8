import pytest

from rules.refusal import Refusal
from rules.war import money
from rules.war.corrections import correct_treasury
from rules.war.state import Capture, Stage
from rules.war.turn_end import end_early
from tests.theatre import Theatre


def test_a_faction_alone_at_a_world_takes_it_and_scores_and_earns_by_its_value():
    game = Theatre()
    game.hold("B", 0)
    game.post("A", 0, "Rampart", "Rampart", "Rampart")
    record = game.end_turn()
    assert (record.captures, record.scored) == ((Capture(world=0, by="A", was="B"),), {"A": 5, "B": 2})
    assert game.war.treasury("A") == 1500 + 105 + 5 * 12


@pytest.mark.parametrize(("winner", "holder", "worlds"), [("A", "A", [0, 6]), ("B", "B", [2, 0]), (None, "B", [2, 0])])
def test_losers_fall_back_to_their_nearest_world_and_a_draw_goes_to_the_holder(winner, holder, worlds):
    game = Theatre()
    game.hold("A", 2)
    game.hold("B", 0, 6)
    ships = game.post("A", 0, "Lance") + game.post("B", 0, "Lance")
    game.resolve()
    game.decide(0, winner)
    assert (game.end_turn().holders[0], game.worlds(ships)) == (holder, worlds)


def test_a_home_is_only_blockaded_which_stops_its_share_of_income():
    game = Theatre()
    ships = game.post("A", 5, "Lance") + game.post("B", 5, "Lance")
    game.resolve()
    game.decide(5, "A")
    record = game.end_turn()
    assert (record.holders[5], record.blockaded, record.scored["B"], game.worlds(ships)) == ("B", ("B",), 2, [5, 5])
    assert [line.amount for line in game.war.ledger if line.kind == "income"] == [105 + 2 * 12, 105]


@pytest.mark.parametrize("savings", [0, 100, 1500])
def test_a_draft_brings_a_fleet_back_to_half_and_savings_pay_what_they_can(savings):
    game = Theatre()
    game.post("A", 1, "Lance")
    if savings < 1500:
        game.war = correct_treasury(game.war, "A", savings - 1500, "A fine")
    game.end_turn()
    fleet = money.worth(game.view().ships.values())
    assert 750 <= fleet < 750 + 179
    assert game.war.treasury("A") == max(0, savings - (fleet - 259)) + 129


def test_the_last_two_turns_score_double_and_then_the_ships_are_free():
    game = Theatre(turns=3)
    game.hold("B", 0)
    assert [game.end_turn().scored["B"] for _ in range(3)] == [5, 10, 10]
    view = game.view()
    assert (view.stage, view.scores, view.leaders, game.war.enlisted) == (Stage.OVER, {"A": 10, "B": 25}, ["B"], {})


def test_ending_early_keeps_the_scores_and_refunds_what_was_not_delivered():
    game = Theatre()
    game.end_turn()
    before = game.war.treasury("A")
    game.give("A", game.build())
    game.resolve()
    game.war = end_early(game.war)
    assert (game.war.treasury("A"), game.view().leaders) == (before, ["A", "B"])
    with pytest.raises(Refusal, match="is over"):
        end_early(game.war)
