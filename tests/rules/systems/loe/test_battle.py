from random import Random

import pytest

from rules.battle import pilots
from rules.battle.battle_setup import Pace, autopilot
from rules.battle.board import Fate, Phase
from rules.battle.scene import HexField
from rules.battle.simulation import simulate
from rules.geometry.hexes import distance
from rules.library.stock import scenario_named
from rules.refusal import Refusal
from tests.rules.systems.loe.seafight import LOE, Seafight, armed, build, engaged

HULK = build()


@pytest.mark.parametrize(("design", "out"), [("Dromon", 2), ("Siege galley", 3), ("Destroyer", 6), ("Sunlance", 13)])
def test_lines_start_by_the_longest_range_present(design, out):
    fight = Seafight([HULK, HULK, design], [HULK] * 2)
    assert [ship.at for ship in fight.battle.board.afloat()] == [(-out, 0), (-out, 1), (-out, 2), (out, 0), (out, -1)]


def test_a_battle_needs_a_weapon():
    with pytest.raises(Refusal, match="No ship here has a weapon that can attack"):
        Seafight(HULK, armed("thel", "bees"))


def test_initiative_is_rolled_each_round_and_the_lower_side_moves_all_its_ships_first():
    fight, firsts = Seafight(["Destroyer"] * 2, ["Destroyer"] * 2), set()
    for way in ["E", "W"] * 4:
        for player in "ab":
            fight.order("all", way, player=player)
        fight.finish_round()
        (first, low), (second, high) = fight.events("initiative")[-1].rolls
        assert low < high
        assert [each.ship for each in fight.events("moved")[-4:]] == [
            f"{side}{n}" for side in (first, second) for n in "12"
        ]
        firsts.add(first)
    assert firsts == {"A", "B"}


def test_a_ship_passes_through_others_but_stops_short_of_one():
    fight = engaged("Destroyer", HULK, 2)
    fight.order("A1", "E3")
    assert "A1 moves 3 hexes east: now at (3, 0)." in fight.finish_round()
    fight.order("A1", "NW1 SW1")
    assert fight.finish_round()[1:] == [
        "A1 stops short, as B1 is in the way.",
        "A1 moves 1 hex north-west: now at (3, -1).",
    ]
    assert fight["B1"].at == (2, 0)


def test_no_move_leaves_the_map():
    fight = Seafight("Destroyer", HULK).place(A1=(-9, 0))
    fight.order("A1", "W4", standing=True)
    fight.finish_round()
    with pytest.raises(Refusal, match=r"That would leave the map\. The nearest legal order is “W2”"):
        fight.order("A1", "W4")
    assert "A1 stops at the edge of the map." in fight.finish_round()
    assert fight["A1"].at == (-15, 0)


def test_a_ship_withdraws_only_from_the_rim_and_the_last_side_left_wins():
    fight = Seafight("Destroyer", HULK).place(A1=(-13, 0))
    fight.order("A1", "flee", standing=True)
    fight.finish_round()
    assert (distance(fight["A1"].at), fight["A1"].fate) == (15, None)
    assert "A1 leaves the battle." in fight.finish_round()
    assert fight.battle.result.winner == "B"


@pytest.mark.parametrize(
    ("order", "gap", "after"),
    [("close B1", 9, 5), ("close best", 3, 1), ("keep 7 nearest", 9, 7), ("keep 7 B1", 5, 7), ("evade", 5, 9)],
)
def test_intents(order, gap, after):
    fight = engaged("Destroyer", "Destroyer", gap)
    fight.order("A1", order)
    fight.ready()
    assert distance(fight["A1"].at, fight["B1"].at) == after


def test_the_side_that_moves_second_steers_by_where_the_first_has_gone():
    fight = engaged("Destroyer", "Destroyer", 6)
    for code, order in (("A1", "keep 5 B1"), ("B1", "keep 7 A1")):
        fight.order(code, order)
    fight.ready()
    assert distance(fight["A1"].at, fight["B1"].at) == {"A": 5, "B": 7}[fight.battle.board.initiative[-1]]


def test_steering_by_a_lost_ship_turns_to_the_nearest():
    fight = Seafight("Destroyer", [HULK] * 2)
    fight.order("A1", "close B2")
    fight.edit("B2", fate=Fate.DESTROYED)
    assert "A1's order changes: B2 is gone, so it steers by B1." in fight.ready()


def test_table_pace_moves_ship_by_ship_but_waits_for_all_fire():
    fight = engaged("Destroyer", "Destroyer", 5, pace=Pace.TABLE)
    first, second = (f"{side}1" for side in fight.battle.board.initiative)
    assert fight.battle.turn == first
    fight.order(first, "hold")
    assert fight.battle.turn == second
    fight.order(second, "hold")
    fight.order("A1", "fire B1")
    assert (fight.ready("a"), fight.battle.waiting) == ([], ("b",))
    assert fight.ready("b")[0].startswith("A1 fires")


def test_nobody_is_asked_to_fire_out_of_range():
    fight = engaged("Destroyer", "Dreadnought", 12)
    fight.ready()
    assert (fight.view().phase, fight.battle.waiting) == (Phase.FIRE, ("b",))


def test_surrender_loses_but_being_unarmed_does_not():
    fight = Seafight("Destroyer", HULK)
    fight.finish_round()
    assert fight.battle.result is None
    fight.surrender("a")
    assert fight.battle.result.winner == "B"


def test_when_no_attack_is_left_the_larger_share_of_mdp_wins():
    fight = engaged(armed("Superlaser"), HULK)
    fight.shoot(5, 1, *[1] * 7, 1, A1="fire B1")
    result = LOE.victory.result(fight.battle.board)
    assert (result.winner, result.timed_out) == ("A", False)
    assert result.reason == "No ship has an attack left. The winner kept 100.0% of its MDP, against 90.0%."


@pytest.mark.parametrize(("changes", "winner"), [({}, None), ({"mdp": 2}, "A"), ({"fate": Fate.WITHDRAWN}, "A")])
def test_after_round_30_shares_are_of_the_mdp_that_each_side_brought(changes, winner):
    fight = Seafight("Dreadnought", ["Destroyer"] * 2, damage={"mdp": 4, "shield_lost": False})
    fight.edit("B2", **changes)
    fight.battle = fight.battle.but(round=30)
    fight.finish_round()
    assert (fight.battle.result.winner, fight.battle.result.timed_out) == (winner, True)


def test_the_expert_outranges_a_slower_ship_and_keeps_its_flak_for_missiles():
    assert pilots.plan(engaged("Destroyer", "Ship of the line", 12).view("a"), "expert", Random(0)) == {
        "A1": "keep 10 B1"
    }
    fight = engaged("Missile cruiser", "Arsenal ship", 5)
    fight.ready()
    assert "hold flak" in pilots.plan(fight.view("a"), "expert", Random(0))["A1"]


def test_the_expert_beats_a_charge_more_often_than_not():
    fleet, won = scenario_named("loe/fleet"), 0
    for ours, theirs in ("AB", "BA"):
        battle_setup = fleet.battle_setup([autopilot(ours, "expert"), autopilot(theirs, "charge")])
        won += sum(simulate(LOE, battle_setup, str(seed)).result.winner == ours for seed in range(10))
    assert won >= 13


def test_the_map_is_a_sea_and_the_sheet_shows_what_is_spent_and_lost():
    fight = engaged("Bombard", "Destroyer")
    assert LOE.chart.scene(fight.view(), None).ground == HexField(15, sea=True)
    assert [band.range for band in LOE.chart.scene(fight.view(), "B1").plan.bands] == [10, 4, 3]
    fight.edit("A1", mdp=11, burning=True, shield_lost=True, spent={"multi-stage": 1})
    sheet = LOE.display.sheet(fight.battle.board, "A1")
    figures, hull, decks = sheet.blocks
    assert "Armour save 7+ (tech level 3), Shield save lost" in str(figures)
    assert "Its armour save is 1 better against Energy attacks." in sheet.notes
    assert "Damage control 10+ (ablaze)" in str(figures)
    assert str(hull) == "Hull (MDP) 11 of 13"
    tiles = [tile for deck in decks.decks for tile in deck.tiles]
    assert [tile.name for tile in tiles if tile.state == "lost"] == ["1 × Reactive Armour"]
    spent = [(tile.name, size) for tile in tiles for size, state in tile.slots if state == "spent" and tile.detail]
    assert spent == [("1 × Multi-stage cannon", 8)]
