import pytest

from rules.battle import rulings
from rules.battle.board import Fate, Phase
from rules.battle.record import Edited, Placed
from rules.refusal import Refusal
from rules.tabletop.aiming import aim
from tests.rules.systems.loe.seafight import LOE, armed, battle_setup, engaged
from tests.skirmish import Skirmish, everything_shown


def rule(fight, ruling):
    fight.battle = rulings.apply(LOE, fight.battle, ruling).battle


def edit(fight, code, figure, value):
    rule(fight, Edited(by="GM", ship=code, figure=figure, value=value, reason="So."))


def test_a_gm_sinks_and_refloats_a_ship_but_not_under_another():
    fight = engaged("Destroyer", ["Destroyer"] * 2)
    edit(fight, "B1", "mdp", "0")
    assert fight["B1"].fate is Fate.DESTROYED
    edit(fight, "B2", "position", "1, 0")
    with pytest.raises(Refusal, match="cannot share a hex"):
        edit(fight, "B1", "mdp", "2")
    edit(fight, "B1", "position", "2 0")
    edit(fight, "B1", "mdp", "2")
    assert (fight["B1"].fate, fight["B1"].mdp) == (None, 2)


def test_a_gm_sets_afflictions_and_what_has_been_used():
    fight = engaged(armed("superlaser", "vector", armour=["Reactive Armour"]), "Destroyer")
    changes = {"ablaze": "yes", "bees": "yes", "shield lost": "yes", "gunnery bonus": "2", "helm bonus": "-1"}
    for figure, value in (changes | {"superlaser spent": "1", "vector alphas used": "1"}).items():
        edit(fight, "A1", figure, value)
    ship = fight["A1"]
    assert (ship.damcon, ship.attack_bonus, ship.protection.helm, ship.protection.shield) == (-1, 1, -2, None)
    assert (ship.loaded(), ship.alphas("vector")) == ({"vector": 1}, 0)
    assert "shield lost" not in LOE.corrections.values(fight.battle.board, "B1")


def test_a_refereed_battle_goes_on_with_no_enemy_and_then_with_no_ship():
    refereed = battle_setup("Destroyer", "Destroyer").but(referee="gm")
    fight = Skirmish(LOE, refereed)
    fight.order("A1", "keep 4 B1; fire B1", standing=True)
    fight.surrender("b")
    assert everything_shown(fight.view("a"))["plan"] == {"A1": "hold"}
    assert fight.view("a").expect("A1", "close nearest", False).startswith("ends with no enemy on the map")
    assert fight.finish_round() == ["A1's order changes: B1 is gone, so it holds gatling, torpedo and advanced-rifle."]
    edit(fight, "A1", "mdp", "0")
    assert everything_shown(fight.view("a"))["scene"]
    rule(fight, Placed(by="GM", entry=refereed.entries[1], at="0, 0", index=2))
    assert fight.view("b").choices("B2", Phase.MOVE)[0].text == "E4"


def test_fire_at_a_ship_whose_arrival_was_undone_goes_to_another():
    fight = engaged(armed("light-rifle"), ["Destroyer"] * 2)
    fight.order("A1", "fire B2 then B2")
    fight.edit_board(ships={code: fight[code] for code in ("A1", "B1")})
    assert aim(fight.view("a"), "A1", "B1", "light-rifle", None) == "fire B1 with light-rifle"
    assert fight.shoot(1)[0] == "A1's order changes: B2 is gone, so it turns light-rifle on B1."
