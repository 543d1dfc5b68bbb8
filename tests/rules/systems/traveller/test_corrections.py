"""What a GM can do, and battles that only a referee could keep going."""

import pytest

from rules.battle.battle_setup import Entry, enlisted
from rules.battle.board import Fate
from rules.refusal import Refusal
from tests.scripted import ScriptedDice
from tests.skirmish import everything_shown


def edited(game, code, figure, value):
    game.battle = game.battle.but(board=game.system.corrections.edit(game.battle.board, code, figure, value))
    return game[code]


@pytest.mark.parametrize(
    ("name", "figure", "value", "fate"),
    [
        ("Frigate", "sensors damage", "600", Fate.DISABLED),
        ("Frigate", "hull damage", "4500", Fate.DESTROYED),
        ("Frigate", "cripples", "3", Fate.DISABLED),
        ("Frigate", "cripples", "4", Fate.DESTROYED),
        ("Fighter squadron", "fighters lost", "25", Fate.DESTROYED),
    ],
)
def test_a_ships_fate_follows_its_damage_both_ways(battle, design, name, figure, value, fate):
    game = battle(design(name), design())
    assert edited(game, "A1", figure, value).fate is fate
    assert edited(game, "A1", figure, "0").fate is None
    assert game.system.shipyard.damage(game["A1"]) is None


def test_a_withdrawn_ship_comes_back_only_by_being_put_on_the_map(battle, design):
    game = battle(design(), design())
    game.edit("A1", at=(160, 0), fate=Fate.WITHDRAWN)
    assert edited(game, "A1", "speed", "0").fate is Fate.WITHDRAWN
    with pytest.raises(Refusal, match="off the map"):
        edited(game, "A1", "position", "120, 120")
    assert edited(game, "A1", "position", "-10.25, 5").fate is None


def test_armour_and_pinpoints_can_be_corrected(battle, design):
    game = battle(design("Defence boat"), [design(), design()])
    assert edited(game, "A1", "front armour damage", "2000").armour("front") == 80
    assert edited(game, "A1", "pinpointed", "b2").pinpointed == ("B2",)
    assert edited(game, "A1", "pinpointed", "all").pinpointed == ("B1", "B2")
    with pytest.raises(Refusal, match="not an enemy"):
        edited(game, "A1", "pinpointed", "A1")


def test_a_newcomer_heads_for_the_middle_and_rolls_its_crew(battle, design):
    game = battle(design(), design(), rolled_crews=True)
    entry = Entry(side="B", name="Late", design=design().model_dump(mode="json"), battles=0)
    late = game.system.deployment.place(
        game.battle.board, entry, enlisted(entry, 2, 2), "0, 90", ScriptedDice(6, 6, 6)
    ).ships["B2"]
    assert (late.at, late.heading, late.rank) == ((0, 90), 270, "Elite")


@pytest.mark.parametrize("order", ["close best", "keep 9 B1", "broadside nearest", "evade"])
def test_with_no_enemy_left_a_ship_that_steers_by_one_brakes(battle, design, order):
    game = battle(design(), design())
    game.order("A1", f"{order}; fire B1")
    game.edit("B1", fate=Fate.DESTROYED)
    assert everything_shown(game.view("a"))["plan"] == {"A1": "speed 0"}
    assert "speed 0" in game.view("a").expect("A1", order, False)
    assert game.run("move")[0] == "A1 has no enemy to steer by, so it brakes."
    assert game.run("fire") == ["A1's order changes: B1 is gone, so it holds fire."]


def test_orders_outlive_a_newcomer_that_an_undo_took_away(battle, design):
    game = battle(design(), [design(), design()])
    game.order("A1", "close B2; fire B2 only")
    game.edit_board(ships={code: game[code] for code in ("A1", "B1")})
    assert game.run("move")[0] == "A1's order changes: B2 is gone, so it steers by B1."
    assert game.run("fire") == ["A1's order changes: B2 is gone, so it holds fire."]
