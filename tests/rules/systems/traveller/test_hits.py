"""Defences, screens and damage in play. Dice fall in this order: defence, to hit, screens, locations."""

import pytest

from rules.battle.board import Fate, Phase
from rules.refusal import Refusal

HIT, MISS = (6, 6), (1, 1)
FUEL, SENSORS = (3, 4), (1, 3)


@pytest.fixture
def shoot(battle):
    """A1 is about to fire everything at B1."""

    def shoot(*sides, **options):
        game = battle(*sides, **options).line_up()
        game.order("A1", "fire B1")
        return game

    return shoot


def test_a_hit_is_told_with_its_dice_and_its_damage(shoot, design):
    game = shoot(design(), design())
    assert game.run("fire", 1, 3, *SENSORS) == [
        "A1 fires its front guns at B1 (range 20). 1 shot: 1 hit.",
        "B1 is damaged: hull 2,700 → 2,550, crew 1,200 → 1,170, sensors 6 → 5.",
    ]
    assert game.told[0].line().dice == (
        "1× beam laser (factor 6) to hit (routine +3: needs 4+ on 2d6): on target with 4\n"
        "Each hit does 300 damage, and strikes: sensors with 1 then 3"
    )


def test_defence_comes_first_and_a_stopped_shot_never_rolls_to_hit(shoot, design):
    game = shoot(
        design(batteries=[(1, "pulse laser-13", 6)]), design(batteries=[(1, "missile", 1), (1, "sandcaster", 7)])
    )
    assert game.run("fire", 5, 5)[0].endswith("1 intercepted: no hits.")
    assert game.run("fire", 5, 4, *MISS)[0].endswith(": no hits.")


def test_defence_and_hit_on_a_d10(shoot, design):
    game = shoot(design(), design(batteries=[(1, "missile", 1), (1, "sandcaster", 7)]), d10=True)
    assert game.run("fire", 5, 8, *FUEL)[0].endswith(": 1 hit.")
    assert game.told[0].line().dice.splitlines()[:2] == [
        "Sandcaster against beam laser (difficult, skill 9: needs 4 or less on d10): failed with 5",
        "1× beam laser (factor 6) to hit (average, skill 8: needs 8 or less on d10): on target with 8",
    ]


def met(game):
    game.run("fire")
    return {salvo.weapon: [each.by for each in salvo.defences] for salvo in game.told[0].salvos}


def test_the_heaviest_shot_meets_the_best_battery_that_can_stop_it(shoot, design):
    attacker = design(
        batteries=[(4, "missile", 3), (4, "fusion gun", 3), (4, "particle accelerator", 9), (4, "nuclear missile", 3)]
    )
    defender = design(batteries=[(1, "sandcaster", 4), (1, "beam laser-8", 2), (1, "repulsor", 6)])
    assert met(shoot(attacker, defender)) == {
        "particle accelerator F9": [],
        "nuclear missile F3": ["repulsor F6"],
        "fusion gun F3": ["sandcaster F4"],
        "missile F3": ["beam laser-8 F2"],
    }


def test_a_laser_that_fires_cannot_defend(shoot, design):
    game = shoot(design(batteries=[(1, "missile", 3)]), design())
    game.order("B1", "fire A1")
    assert met(game) == {"missile F3": []}


def test_a_meson_hit_must_pass_the_screen_and_then_the_configuration_and_ignores_armour(shoot, design):
    game = shoot(design(batteries=[(1, "meson gun", 3)]), design(meson_screen=2, armour=115))
    assert game.run("fire", *HIT, 45)[0].endswith("1 on target, 1 screened: no hits.")
    assert game.run("fire", *HIT, 46, 10)[0].endswith("1 on target, 1 screened: no hits.")
    game.run("fire", *HIT, 46, 11, 3, 4, 4)
    assert game["B1"].damage == {"hull": 1500, "crew": 300, "sensors": 500, "fuel": 1000}


def test_a_damper_meets_nuclear_missiles_and_fibre_optics_soften_them(shoot, design):
    target = design(nuclear_damper=4, fibre_optic=True, batteries=[(1, "fusion gun", 1)])
    game = shoot(design(batteries=[(1, "nuclear missile", 4)]), target)
    assert game.run("fire", *HIT, 50)[0].endswith("1 on target, 1 screened: no hits.")
    game.run("fire", *HIT, 51, 3, 2)
    assert game["B1"].damage["computer"] == 300


@pytest.mark.parametrize(("hits", "fate"), [(1, Fate.DISABLED), (3, Fate.DISABLED), (4, Fate.DESTROYED)])
def test_a_ship_endures_three_cripples(shoot, design, hits, fate):
    game = shoot(design(batteries=[(4 * hits, "meson gun", 8)]), design(tons=400))
    game.run("fire", *HIT * hits, *[100] * hits)
    assert (game["B1"].fate, game["B1"].damage) == (fate, {})


def test_a_great_spinal_meson_kills_outright_through_a_black_globe(shoot, design):
    game = shoot(design(batteries=[(1, "meson gun", 24)]), design(tons=500_000, black_globe=9))
    game.edit("B1", flicker=9)
    assert game.run("fire", *HIT, 100)[1:] == ["B1 is hit. Meson fire tears it apart.", "B1 is destroyed by A1."]


@pytest.mark.parametrize(("before", "fate"), [(749, None), (750, Fate.DISABLED)])
def test_a_broken_hull_takes_a_ship_out(shoot, design, before, fate):
    game = shoot(design(), design(tons=1000))
    game.edit("B1", damage={"hull": before})
    game.run("fire", *HIT, *FUEL)
    assert game["B1"].fate is fate


def test_fire_is_simultaneous_so_both_can_be_destroyed_for_a_draw(shoot, design):
    game = shoot(*[design(tons=100, agility=0, batteries=[(1, "particle accelerator", 9)])] * 2)
    game.order("B1", "fire A1")
    game.run("fire", *HIT, *HIT, *FUEL, *FUEL)
    assert (game["A1"].fate, game["B1"].fate) == (Fate.DESTROYED, Fate.DESTROYED)
    assert game.system.victory.result(game.battle.board).winner is None


def test_points_beyond_a_pool_or_on_a_missing_system_are_lost(shoot, design):
    game = shoot(design(), design(jump=0, computer=1))
    game.run("fire", *HIT, 3, 1)
    game.run("fire", *HIT, 3, 2)
    assert game["B1"].damage == {"hull": 375, "crew": 60, "computer": 100}


def test_black_globes_cut_both_ways_and_the_targets_stores_its_share(shoot, design):
    game = shoot(*[design(black_globe=5, sinks=1, jump=0)] * 2)
    game.edit("A1", flicker=2)
    game.edit("B1", flicker=5)
    game.run("fire", *HIT, *FUEL)
    assert (game["A1"].stored, game["B1"].stored, game["B1"].damage["hull"]) == (0, 120, 60)
    assert game.run("fire", *HIT, *FUEL)[1].endswith("black globe charge 120 → 240. Its black globe overloads.")
    assert game["B1"].fate is Fate.DESTROYED


def test_sinks_drain_only_while_the_globe_is_off(battle, design):
    game = battle(*[design(black_globe=5, sinks=1, jump=0)] * 2)
    with pytest.raises(Refusal, match="“flicker 5” is its most"):
        game.order("A1", "flicker 6")
    game.order("A1", "flicker 5")
    for code in ("A1", "B1"):
        game.edit(code, stored=100)
    game.run("move")
    assert [(game[code].flicker, game[code].stored) for code in ("A1", "B1")] == [(5, 100), (0, 79)]


@pytest.mark.parametrize(("heading", "hull"), [(180, 0), (90, 105), (270, 120), (0, 150)])
def test_a_hit_meets_the_armour_of_the_facing_that_it_strikes(shoot, design, heading, hull):
    game = shoot(design(), design(armour=70, facings={"front": 90, "right": 60, "aft": 40}))
    game.edit("B1", heading=heading)
    game.run("fire", *HIT, *FUEL)
    assert game["B1"].damage.get("hull", 0) == hull


def test_a_beaten_facing_gives_way_and_stays_beaten_in_the_next_battle(shoot, battle, design):
    armoured = design(tons=1500, armour=74, facings={"aft": 50})
    game = shoot(design(), armoured)
    assert game.run("fire", *HIT, *FUEL) == [
        "A1 fires its front guns at B1 (range 20). 1 shot: 1 hit, 1 for surface damage.",
        "B1 is damaged: front armour 74 → 73.",
    ]
    game.run("fire", *HIT, *FUEL)
    again = battle((armoured, {"damage": game.system.shipyard.damage(game["B1"])}), design())["A1"]
    assert (again.damage["hull"], again.armour("front"), again.armour("left")) == (100, 72, 74)


def test_each_fighter_fires_and_each_hit_kills_one(shoot, design):
    game = shoot(design(batteries=[(8, "fusion gun", 1)]), design(fighters=3, tons=20, agility=0))
    game.order("B1", "fire A1")
    told = game.run("fire", *MISS * 3, *HIT * 2)
    assert told[1:] == [
        "B1 fires its front guns at A1 (range 20). 3 shots: no hits.",
        "B1 is damaged: fighters 3 → 1.",
    ]
    assert game.run("fire", *MISS, *HIT * 2)[-1] == "B1 is destroyed by A1."


def dms(game, attacker="A1"):
    """Of each hit task, by weapon."""
    game.run("fire")
    volleys = [event for event in game.told if event.kind == "volley" and event.attacker == attacker]
    return {salvo.type: [each.task.dm for each in salvo.aims] for volley in volleys for salvo in volley.salvos}


def test_tactics_go_on_the_heaviest_shots_while_they_help_and_come_back_each_round(shoot, design):
    guns = [(4, "fusion gun", 1), (4, "particle accelerator", 1)]
    game = shoot(design(batteries=guns, ship_tactics=3), design(tons=10_000, sensors=50))
    assert dms(game) == dms(game) == {"particle": [4], "fusion": [3]}


def test_the_best_fleet_tactics_make_one_pool_for_the_whole_side(battle, design):
    heavy = design(batteries=[(1, "particle accelerator", 9)], fleet_tactics=1)
    game = battle([(design(), {"setup": {"fleet_tactics": 3}}), heavy], design(agility=4, tons=10_000)).line_up()
    game.edit("A2", at=(0, 1))
    game.order("all", "fire B1", player="a")
    assert dms(game, "A2") == {"particle": [3]}


def test_tactics_can_be_kept_for_one_target(battle, design):
    guns = [(4, "fusion gun", 1), (4, "particle accelerator", 1)]
    game = battle(design(batteries=guns, ship_tactics=2), [design()] * 2).line_up()
    game.order("A1", "fire B1 particle, B2 fusion; tactics B2")
    assert dms(game) == {"particle": [2], "fusion": [4]}


@pytest.mark.parametrize(("order", "dm"), [("fire A1", 2), ("fire A1; tactics defence", 4), ("hold fire", 4)])
def test_tactics_go_on_defence_when_ordered_or_when_nothing_is_fired(shoot, design, order, dm):
    game = shoot(design(), design(batteries=[(1, "fusion gun", 1), (1, "sandcaster", 6)], ship_tactics=2))
    game.order("B1", order)
    game.run("fire")
    assert game.told[0].salvos[0].defences[0].task.dm == dm


def test_characters_replace_the_crews_skill_at_their_stations(battle, design):
    game = battle((design(), {"figures": {Phase.MOVE: 0, Phase.FIRE: 5}}), design())
    game.run("sensors")
    assert [event.detecting[0].task.dm for event in game.told] == [0, 2]
    game.line_up().order("A1", "fire B1")
    assert dms(game) == {"beam": [6]}
