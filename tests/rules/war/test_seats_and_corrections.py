import pytest

from rules.campaign.campaign import Member
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from rules.war import autopilot
from rules.war.corrections import correct_holder, correct_position, correct_treasury
from rules.war.orders import Move
from rules.war.seats import join, leave, new_war
from tests.theatre import ANN, CAT, Theatre


@pytest.mark.parametrize("asked", [{"factions": 5}, {"factions": 1}, {"turns": 2}, {"turns": 25}, {"budget": 10}])
def test_a_war_past_its_limits_is_refused(asked):
    with pytest.raises(Refusal, match=r"\d to \d"):
        new_war(SYSTEMS["univer6"], "1", **asked)


def test_a_newcomer_takes_over_the_autopilots_ships_and_gives_their_own_ready():
    game = Theatre(3)
    (ship,) = game.post("C", 9, "Lance")
    game.war = autopilot.play(game.war, game.roster, "C")
    game.take(join(game.war, game.roster, CAT))
    assert (game.roster.ships[ship].owner, game.war.waiting) == (CAT, ["A", "B", "C"])


def test_someone_who_has_left_can_come_back_only_to_the_same_faction():
    game = Theatre()
    game.war = leave(game.war, ANN.id)
    with pytest.raises(Refusal, match="secrets"):
        join(game.war, game.roster, ANN, "B")
    assert join(game.war, game.roster, ANN).war.faction_of(ANN.id).letter == "A"


def test_a_faction_has_at_most_eight_players():
    game = Theatre()
    for number in range(10, 17):
        game.take(join(game.war, game.roster, Member(str(number), "Someone"), "A"))
    with pytest.raises(Refusal, match="8 players"):
        join(game.war, game.roster, CAT, "A")


def test_a_gm_corrects_a_treasury_a_holder_and_a_position():
    game = Theatre()
    ships = game.post("A", 1, "Lance")
    game.give("A", Move(ships, 2))
    game.war = correct_position(correct_holder(correct_treasury(game.war, "A", -50, "A fine"), 0, "B"), ships, 4)
    view = game.view()
    assert (view.treasury, view.ledger[-1].note, view.holders[0]) == (1450, "GM: A fine", "B")
    assert (game.worlds(ships), view.orders.moves) == ([4], {})
    assert 0 not in correct_holder(game.war, 0, None).holders
    with pytest.raises(Refusal, match="never changes hands"):
        correct_holder(game.war, 1, "B")
