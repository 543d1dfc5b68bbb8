"""What interior hits do to a ship that is still in action."""

import pytest

from rules.battle.board import Fate
from rules.refusal import Refusal
from rules.systems.traveller.built_ship import BuiltShip
from rules.systems.traveller.hits import Location

HIT, POWER, JUMP = (6, 6), (3, 3), (3, 1)


@pytest.mark.parametrize(
    ("damage", "figures"),
    [
        ({"power": 20}, (4, 3, [4, 4, 4])),
        ({"power": 102}, (3, 3, [3, 4, 4])),
        ({"power": 225}, (2, 2, [2, 4, 4])),
        ({"power": 449}, (1, 1, [1, 4, 4])),
        ({"fuel": 1349}, (1, 1, [1, 4, 4])),
        ({"power": 102, "fuel": 675}, (2, 2, [2, 4, 4])),
        ({"power": 225, "manoeuvre": 400}, (1, 1, [2, 4, 4])),
    ],
)
def test_g_and_lasers_follow_a_frigates_power_but_missiles_and_sand_do_not(design, damage, figures):
    ship = BuiltShip(design=design("Frigate"), damage=damage)
    assert (ship.g, ship.agility, [group.factor for group in ship.groups]) == figures


def test_a_hit_on_the_plant_is_told_and_weakens_the_next_move_and_volley(battle, design):
    game = battle(design(), design(tons=1500)).line_up()
    game.order("A1", "fire B1")
    assert game.run("fire", *HIT, *POWER)[1].endswith("power 338 → 188, thrust 4 → 2, weapons weaker by 3 factors.")
    notes = game.system.display.sheet(game.battle.board, "B1").notes
    assert "It makes 56% of full power, so its drive and energy weapons are weaker." in notes
    with pytest.raises(Refusal, match="B1 has 2 G"):
        game.order("B1", "+3", standing=True)
    game.order("A1", "hold fire")
    game.order("B1", "fire A1")
    game.run("fire", *HIT, *POWER)
    assert (game.fired(), game["A1"].damage[Location.HULL]) == ({("A1", "beam laser-8 F3"): 1}, 75)


def test_a_starved_spinal_meson_gun_no_longer_kills_outright(battle, design):
    game = battle(design(batteries=[(1, "meson gun", 24)]), design(tons=500_000, crew=5000, sensors=200)).line_up()
    game.edit("A1", damage={Location.POWER: 674})
    game.order("A1", "fire B1")
    game.run("fire", *HIT, 100, 4)
    assert (game["B1"].fate, game["B1"].damage[Location.HULL]) == (None, 500)


def test_mending_the_plant_brings_the_power_back(battle, design):
    game = battle(design("Frigate"), design(), repairs=True)
    game.edit("A1", damage={Location.POWER: 102})
    assert game.run("repairs", *HIT) == [
        "A1 repairs 100 damage to its power plant: power 348 → 448, thrust 3 → 4, weapons stronger by 1 factor."
    ]


@pytest.mark.parametrize(("stored", "fate"), [(18, None), (19, Fate.DESTROYED)])
def test_a_damaged_jump_drive_stores_less_for_a_black_globe(battle, design, stored, fate):
    game = battle(design(), design(black_globe=1)).line_up()
    game.edit("B1", stored=stored, damage={Location.JUMP: 50})
    game.order("A1", "fire B1")
    assert "jump range 2 → 1" in game.run("fire", *HIT, *JUMP)[1]
    assert (game["B1"].capacity, game["B1"].fate) == (18, fate)
