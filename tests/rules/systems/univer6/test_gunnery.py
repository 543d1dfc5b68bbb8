import pytest

from rules.battle.board import Fate
from rules.dice.source import SeededDice
from rules.refusal import Refusal
from rules.systems.univer6 import grid
from rules.systems.univer6.steps.gunnery import strike, volley
from rules.systems.univer6.targets import hit_chance
from tests.scripted import ScriptedDice
from tests.skirmish import Skirmish

HIT = (1, 100)


@pytest.fixture
def game():
    """A2 is a Lance and acts first. B1 is a Dart, B2 a Lance and B3 a Rampart, at ranges 5, 9 and 10."""
    game = Skirmish.of("univer6/fleet")
    game.edit_board(initiative=("A2", *(code for code in game.battle.board.ships if code != "A2")))
    for code, q in (("A2", -8), ("B1", -3), ("B2", 1), ("B3", 2)):
        game.edit(code, at=(q, 1))
    game.edit("A2", eye=60)
    game.edit("B1", ace=45)
    return game


def shots_by_target(game):
    return {each.target: len(each.eye_rolls) + each.wasted for each in game.events("volley")}


def test_the_worked_example_of_a_lance_against_a_dart(game):
    lance, dart = game["A2"], game["B1"]
    assert hit_chance(lance, dart) == pytest.approx(0.3304)
    dart, _ = volley(lance, dart, 1, ScriptedDice(*HIT))
    assert dart.reinforcing == 35
    dart, told = volley(lance, dart, 1, ScriptedDice(*HIT, 6, 3))
    assert (dart.reinforcing, dart.damage, dart.shots, dart.range) == (0, 34, 6, 6)
    assert told.line().text == (
        "A2 fires at B1 (range 5). 1 shot: 1 hit of 45 damage. B1's Reinforcing soaks up 35 (none left). B1 "
        "loses 1 Weapons cell."
    )
    assert told.line().dice == (
        "Aim (d100 under Eye 60): on target with 1\n"
        "Dodge (d100 under Ace 45): failed with 100\n"
        "Cells hit: Weapons at row 6, column 3"
    )


def test_rolled_hits_agree_with_the_stated_chance(game):
    dice = SeededDice(1)
    hits = sum(volley(game["A2"], game["B1"], 1, dice)[1].hits for _ in range(5000))
    assert hits / 5000 == pytest.approx(0.3304, abs=0.02)


@pytest.mark.parametrize(("rolls", "hits"), [((60,), 0), ((59, 44), 0), ((59, 45), 1)])
def test_eye_and_ace_must_be_rolled_strictly_under(game, rolls, hits):
    dice = ScriptedDice(*rolls)
    assert (volley(game["A2"], game["B1"], 1, dice)[1].hits, dice.left) == (hits, [])


def test_a_ship_without_engines_cannot_dodge(game):
    adrift = game["B1"].but(grid=game["B1"].grid.replace("E", "e"))
    assert volley(game["A2"], adrift, 1, ScriptedDice(59))[1].hits == 1


def test_an_exact_match_of_reinforcing_causes_no_critical(game):
    assert strike(game["B1"], 80, ScriptedDice())[1] is None
    assert strike(game["B1"], 81, ScriptedDice(1, 1))[0].cells == 99


def test_a_lost_cell_is_rolled_again_and_a_lost_engine_slows_the_ship():
    mule = Skirmish.of("univer6/convoy")["A3"].but(reinforcing=0)
    assert mule.move == 3
    mule, _ = strike(mule, 1, ScriptedDice(1, 1))
    assert mule.move == 2
    mule, critical = strike(mule, 1, ScriptedDice(1, 1, 10, 4))
    assert (critical.picks, critical.goods, mule.cargo) == ((grid.index(1, 1), grid.index(10, 4)), "Medicine", 33)


def test_life_support_gives_out_and_later_shots_are_lost(game):
    # It has lost 10 cells, and 6 Life Support cells cannot make up for 13.
    dart = game["B1"].but(reinforcing=0, grid=game["B1"].grid.replace("E", "e", 10))
    dart, told = volley(game["A2"], dart, 9, ScriptedDice(*HIT, 9, 6, *HIT, 9, 7, *HIT, 9, 8))
    assert (dart.life_left, told.wasted) == (0, 6)


def test_a_disabled_ship_leaves_at_once_and_never_fires(game):
    game.edit("B2", reinforcing=0, grid="e" * 5 + "LL" + "W" * 93)
    game.order("A2", "fire B2")
    game.order("B2", "fire A2")
    assert "B2 is disabled by A2." in game.finish_round()
    assert (game["B2"].fate, list(shots_by_target(game))) == (Fate.DISABLED, ["B2"])


def test_a_ship_hit_early_fires_with_what_it_has_left(game):
    game.edit("B1", reinforcing=0, grid="L" * 20 + "W" * 35 + "C" * 35 + "e" * 10)
    game.order("A2", "fire B1")
    game.order("B1", "fire A2")
    game.finish_round()
    assert game["B1"].damage < 35
    assert (game.events("volley")[1].damage, shots_by_target(game)["A2"]) == (game["B1"].damage, game["B1"].shots)


@pytest.mark.parametrize(
    ("order", "shots"),
    [
        ("fire B1", {"B1": 9}),
        ("fire B1 3, B2 4", {"B1": 3, "B2": 4}),
        ("fire B1 2, B2", {"B1": 2, "B2": 7}),
        ("fire B1, B2", {"B1": 5, "B2": 4}),
        ("fire nearest", {"B1": 9}),
        ("hold fire", {}),
        ("fire B3 then B2", {"B2": 9}),
        ("fire B3 4, B1 5", {"B1": 9}),
        ("fire B3 only", {}),
    ],
)
def test_shots_are_shared_as_ordered_and_pass_on_from_a_target_out_of_range(game, order, shots):
    game.order("A2", order)
    game.finish_round()
    assert shots_by_target(game) == shots


def test_fire_at_a_lost_target_goes_to_the_best_one_left_and_the_report_says_so(game):
    game.order("A2", "fire B1")
    game.edit("B1", fate=Fate.DISABLED)
    assert "A2's order changes: B1 is gone, so it fires at B2." in game.finish_round()


def test_best_prefers_the_ship_that_is_nearest_to_being_disabled(game):
    game.edit("B1", reinforcing=0, grid=game["B1"].grid.replace("L", "l", 2))
    game.order("A2", "fire best")
    game.finish_round()
    assert list(shots_by_target(game)) == ["B1"]


@pytest.mark.parametrize(
    ("order", "told"),
    [
        ("fire B3", "B3 is 10 hexes away, and A2's range is 9. In range: B1, B2."),
        ("fire A1", "A1 is on your own side"),
        ("fire B1 5, B2 5", "needs 10 shots, and A2 has 9"),
        ("fire B9", "There is no B9"),
    ],
)
def test_an_illegal_shot_is_refused_with_the_rule(game, order, told):
    game.ready()
    with pytest.raises(Refusal, match=told):
        game.order("A2", order)


def test_an_unarmed_ship_can_move_but_not_fire(game):
    game.edit("A2", grid=game["A2"].grid.replace("W", "w", 41))
    assert game.order("A2", "F").accepted
    with pytest.raises(Refusal, match="under 5 Weapons cells"):
        game.order("A2", "fire B1")
