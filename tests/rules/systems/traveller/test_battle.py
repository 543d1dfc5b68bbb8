import pytest

from rules.battle.battle_setup import Pace
from rules.battle.board import Fate, Phase
from rules.battle.simulation import simulate
from rules.library.stock import scenario_named
from rules.refusal import Refusal


@pytest.mark.parametrize("pace", Pace)
def test_a_round_asks_twice_at_either_pace_and_early_orders_run(battle, design, pace):
    game = battle(design("Frigate"), design("Frigate"), pace=pace)
    game.order("A1", "+2; fire B1")
    assert game.ready("a") == []
    assert game.ready("b")[-2:] == [
        "New targets to fire at: A1 pinpoints B1.",
        "New targets to fire at: B1 pinpoints A1.",
    ]
    assert (game.view().phase, game.battle.waiting) == ("fire", ("a", "b"))
    assert game.ready()[0].startswith("A1 fires its front guns at B1 (range 50). 2 shots")
    assert game.battle.round == 2


def test_nobody_is_asked_to_fire_without_a_target_in_range(battle, design):
    game = battle(design(), design())
    game.ready()
    assert (game.battle.round, game.view().phase) == (2, "move")


@pytest.mark.parametrize(("lost", "winner"), [(0, None), (1, "A")])
def test_after_round_30_the_larger_share_of_tonnage_wins(battle, design, lost, winner):
    game = battle(design(), design("Fighter squadron"))
    game.edit("B1", fighters_lost=lost)
    game.battle = game.battle.but(round=30)
    game.finish_round()
    assert (game.battle.result.winner, game.battle.result.timed_out) == (winner, True)


def test_three_sides_fight_on_until_one_is_left(battle, design):
    game = battle(design(), design(), design())
    game.order("A1", "close C1")
    game.surrender("c")
    assert game.ready()[0] == "A1's order changes: C1 is gone, so it steers by B1."
    game.surrender("b")
    assert (game.battle.result.winner, game["B1"].fate) == ("A", Fate.SURRENDERED)


def test_a_wreck_is_refused(battle, design):
    with pytest.raises(Refusal, match="Plain is out of action: it has no sensors"):
        battle((design(), {"damage": {"damage": {"sensors": 600}}}), design())


def test_crews_are_rolled_by_service_but_a_players_own_keeps_its_rank(battle, design):
    own, civil = (design(), {"fleet_id": 1, "battles": 22}), (design(), {"setup": {"service": "Civil"}})
    game = battle([own, design("Patrol ship")], civil, rolled_crews=True)
    rolled = game.events("crew")
    assert [(event.ship, event.service) for event in rolled] == [("A2", "paramilitary"), ("B1", "civil")]
    assert [game[code].rank for code in ("A1", "A2", "B1")] == ["Elite", *(event.rank for event in rolled)]
    assert [event.ship for event in battle(design(), civil).events("crew")] == ["B1"]


def test_repairs_mend_the_worst_system_unless_another_is_named(battle, design):
    game = battle(design(), design(), repairs=True)
    game.edit("A1", damage={"hull": 2000, "jump": 203, "sensors": 450, "computer": 40})
    assert game.run("repairs", 2, 2) == ["A1 fails to repair its sensors."]
    assert game.run("repairs", 2, 3) == ["A1 repairs 100 damage to its sensors: sensors 2 → 3."]
    game.order("A1", "repair computer")
    assert game.run("repairs", 6, 6) == ["A1 repairs 40 damage to its computer."]
    assert (
        game.run("repairs", 1, 1)[0]
        == "A1's order changes: there is no damage to its computer, so it works on its sensors."
    )
    assert game["A1"].damage == {"hull": 2000, "jump": 203, "sensors": 350}


def test_a_large_crew_repairs_more_and_brings_batteries_back(battle, design):
    game = battle(design("Battleship"), design(), repairs=True)
    game.edit("A1", damage={"weapons": 500})
    assert game.run("repairs", 6, 6) == ["A1 repairs 300 damage to its weapons: batteries 181 → 184."]


def test_nothing_is_repaired_without_the_option(battle, design):
    game = battle(design(), design())
    game.edit("A1", damage={"sensors": 450})
    assert game.run("repairs") == []


@pytest.mark.parametrize(("squadrons", "winner"), [(4, "B"), (16, "A")])
def test_100_fighters_lose_to_a_battleship_and_400_beat_it(squadrons, winner):
    swarm = scenario_named("traveller/swarm")
    battle_setup = swarm.battle_setup([])
    battle_setup = battle_setup.but(entries=(*battle_setup.entries[:1] * squadrons, battle_setup.entries[-1]))
    assert [simulate(swarm.system, battle_setup, str(seed)).result.winner for seed in range(8)] == [winner] * 8


def test_on_a_d10_a_recruit_passes_six_routine_tasks_in_ten_and_duels_end(battle, design):
    game = battle((design(), {"battles": 0, "figures": {Phase.FIRE: 4}}), design(), d10=True)
    assert (game["A1"].skill, game["A1"].sensor_ops, game["A1"].gunnery) == (6, 6, 9)
    duel = scenario_named("traveller/duel")
    battle_setup = duel.battle_setup([]).but(options={"d10": True})
    assert not any(simulate(duel.system, battle_setup, str(seed)).result.timed_out for seed in range(10))


def test_the_sheet_shows_what_is_left(battle, design):
    game = battle(design("Dreadnought"), design())
    game.edit("A1", damage={"weapons": 1500, "sensors": 100})
    _, middle, batteries = game.system.display.sheet(game.battle.board, "A1").blocks
    assert [side.note for side in middle.left.figures] == ["armour 115", "armour 100", "armour 80", "armour 100"]
    assert "Sensors 79 of 80" in str(middle.right)
    assert "beam laser-13 (105 of 120; 42; 11; 9; 540; 75)" in str(batteries)
    assert batteries.columns == ("Count", "Side", "End", "Factor", "Damage", "Pierces")


def test_a_move_is_previewed_with_the_arcs_that_it_will_give(battle, design):
    game = battle(design("Frigate"), design())
    game.order("A1", "L60")
    view = game.view("a")
    assert view.expect("A1", "L60", False).endswith("if B1 coasts, it is in the right arc at range 54")
    bands = game.system.chart.scene(view, "A1").plan.bands
    assert [(band.name, band.outline[0]) for band in bands if band.name] == [
        (f"{count} batteries", (-28, -3.46)) for count in (2, 6, 2, 6)
    ]
