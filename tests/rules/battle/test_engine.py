import pytest

from rules.battle import engine
from rules.battle.battle_setup import Pace, Player
from rules.battle.board import Fate, Phase
from rules.battle.state import Readiness
from rules.battle.view import view_of
from rules.dice.stream import DiceStream
from rules.library.stock import scenario_named
from rules.refusal import Refusal
from tests.skirmish import Skirmish


def duel(pace=Pace.SWIFT, gap=16):
    """A1 acts first."""
    game = Skirmish.of("univer6/duel", pace)
    game.edit_board(initiative=("A1", "B1"))
    game.edit("B1", at=(gap - 8, 0))
    game.battle = game.battle.but(turn="A1", asked=("a",)) if pace is Pace.TABLE else game.battle
    return game


def teams():
    sides = {"a": "A", "a2": "A", "b": "B"}
    return Skirmish.of("univer6/fleet", players=[Player(id=id, name=id, side=side) for id, side in sides.items()])


def test_nothing_runs_until_everyone_is_ready():
    game = duel()
    game.order("A1", "F2")
    assert game.ready("a") == []
    assert game.battle.waiting == ("b",)
    assert game.ready("b") == ["A1 moves 2 hexes: now at (-6, 0), facing east."]


def test_ready_can_be_taken_back_and_orders_changed_until_they_run():
    game = duel()
    game.order("A1", "F2")
    game.ready("a")
    game.ready("a", readiness=None)
    assert game.ready("b") == []
    game.order("A1", "F3")
    game.ready("a")
    assert game["A1"].at == (-5, 0)


def test_a_phase_in_which_nobody_has_a_choice_is_not_waited_for():
    game = duel()
    game.ready()
    assert (game.battle.round, game.view().phase, game.battle.wait) == (2, Phase.MOVE, 1)


def test_only_the_side_with_a_choice_is_waited_for():
    game = duel(gap=9)
    game.edit("B1", grid=game["B1"].grid.replace("W", "w", 1))
    game.ready()
    assert (game.view().phase, game.battle.waiting) == (Phase.FIRE, ("a",))


def test_early_orders_make_a_round_one_wait_with_a_report_for_each_phase():
    game = duel(gap=10)
    game.order("A1", "F; fire B1")
    game.ready(readiness=Readiness.ROUND)
    assert [(report.round, report.phase) for report in game.reports[1:]] == [(1, Phase.MOVE), (1, Phase.FIRE)]
    assert (game.battle.round, game.battle.waiting, game.battle.orders) == (2, ("a", "b"), {})


def test_a_move_is_too_late_in_the_fire_phase_unless_it_is_standing():
    game = duel(gap=5)
    game.ready()
    with pytest.raises(Refusal, match="too late for A1's move"):
        game.order("A1", "F")
    game.order("A1", "F", standing=True)
    game.ready()
    game.ready()
    assert game["A1"].at == (-7, 0)


def test_a_standing_order_repeats_gives_way_for_one_round_and_can_be_cancelled():
    game = duel()
    game.order("A1", "F", standing=True)
    places = []
    for line in (None, "hold", None, "Cancel"):
        if line:
            game.order("A1", line)
        game.finish_round()
        places.append(game["A1"].at[0])
    assert places == [-7, -7, -6, -6]


def test_a_standing_order_replaces_this_rounds_order():
    game = duel()
    game.order("A1", "F3")
    game.order("A1", "F", standing=True)
    game.ready()
    assert game["A1"].at == (-7, 0)


def test_an_intent_is_worked_out_at_the_ships_turn():
    game = duel(gap=10)
    game.order("A1", "F3")
    game.order("B1", "keep 6 A1")
    game.ready()
    assert game["B1"].at == (1, 0)


def test_table_pace_stops_at_each_ship_and_shows_what_has_happened():
    game = duel(Pace.TABLE)
    game.order("A1", "F4")
    assert (game["A1"].at, game.battle.turn, game.battle.waiting) == ((-4, 0), "B1", ("b",))
    with pytest.raises(Refusal, match="too late"):
        game.order("A1", "F")
    game.order("B1", "F4")
    assert (game.view().phase, game.battle.turn) == (Phase.FIRE, "A1")


def test_table_pace_does_not_stop_for_a_ship_with_an_order_or_a_ready_player():
    game = duel(Pace.TABLE)
    game.order("B1", "F4")
    assert game["B1"].at == (8, 0)
    assert game.ready("a") == ["B1 moves 4 hexes: now at (4, 0), facing west."]


def test_table_pace_waits_for_the_rest_of_a_split_volley():
    game = duel(Pace.TABLE, gap=5)
    game.order("B1", "hold")
    game.order("A1", "hold; fire B1 4")
    assert game.battle.turn == "A1"
    game.ready("a")
    assert len(game.events("volley")[0].eye_rolls) == 4


def test_both_paces_give_the_same_battle_from_the_same_orders():
    boards = []
    for pace in Pace:
        game = Skirmish.of("univer6/duel", pace)
        last, first = reversed(game.battle.board.initiative)
        game.order(last, "close nearest; fire best", standing=True)
        game.order(first, "keep 7 nearest; fire best", standing=True)
        while not game.battle.result:
            game.ready()
        boards.append(game.battle.board)
    assert boards[0] == boards[1]


def test_team_mates_share_a_view_but_command_their_own_ships():
    game = teams()
    assert game.view("a2").own_ships() == ["A2", "A4", "A6"]
    game.order("A2", "F")
    assert game.view("a").order("A2", "move").text == "F"
    assert game.view("b").orders == game.view().orders == {}
    assert view_of(game.system, game.battle, gm=True).orders == game.view("a").orders
    with pytest.raises(Refusal, match=r"A2 is not your ship. You command A1, A3, A5"):
        game.order("A2", "F", player="a")
    assert game.ready("a", "b") == []


def test_a_gm_who_plays_sees_only_their_side():
    game = duel()
    game.order("B1", "F")
    assert view_of(game.system, game.battle, "a", gm=True).orders == {}


def test_a_surrender_takes_only_that_players_ships_and_stops_the_wait_for_them():
    game = teams()
    game.ready("a", "b")
    game.surrender("a2")
    assert [game[code].fate for code in ("A1", "A2")] == [None, Fate.SURRENDERED]
    assert (game.battle.round, game.battle.waiting) == (2, ("a", "b"))
    with pytest.raises(Refusal, match="no ships left"):
        game.ready("a2")


def test_four_sides_fight_on_until_one_is_left():
    game = Skirmish.of("univer6/melee")
    game.surrender("a")
    game.surrender("d")
    assert game.battle.result is None
    game.surrender("b")
    assert game.battle.result.winner == "C"
    with pytest.raises(Refusal, match="over"):
        game.ready("c")


def test_an_order_to_all_stands_for_the_ships_that_can_obey():
    receipt = Skirmish.of("univer6/fleet").order("all", "F5", player="a")
    assert list(receipt.accepted) == ["A1", "A6"]
    assert "A2's Max Move is 4" in receipt.refused["A2"]


def test_ships_can_be_named_in_an_order_without_changing_its_words():
    game = duel()
    game.edit("B1", name="Left")
    assert game.order("A1", "left").accepted["A1"][0].order.text == "L"
    assert game.order("A1", "close LEFT").accepted["A1"][0].order.text == "close B1"


def test_the_dice_of_a_report_can_be_checked_from_the_seed():
    game = duel(gap=5)
    game.order("A1", "fire B1")
    game.finish_round()
    first = game.events("volley")[0].eye_rolls[0]
    assert DiceStream("seed", game.reports[-1].first_roll - 1).roll(100) == first


def test_a_muster_must_have_two_sides_of_at_most_thirty():
    scenario = scenario_named("univer6/duel")
    battle_setup = scenario.battle_setup([])
    a, b = battle_setup.entries
    with pytest.raises(Refusal, match="two sides"):
        engine.begin(scenario.system, battle_setup.but(entries=(a,)), "seed")
    with pytest.raises(Refusal, match="Side B has 31 ships"):
        engine.begin(scenario.system, battle_setup.but(entries=(a, *[b] * 31)), "seed")
