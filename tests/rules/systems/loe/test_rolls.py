import pytest

from rules.systems.loe.attack import Hurdles, against_milieu, attack, hurdles, interception_target, speed_roll
from rules.systems.loe.odds import Quarry
from rules.systems.loe.part_files import fit_named
from rules.systems.loe.rolls import Roll, chance, damage_control, hits, saves
from rules.systems.loe.tags import read_tags
from tests.rules.systems.loe.seafight import build, engaged
from tests.scripted import ScriptedDice


def ahead(weapon, *defences, hull="Battleship"):
    fit = fit_named(weapon, {})
    return hurdles(Roll(fit.attack), fit.tl, fit.has, build(hull, tl=5, armour=list(defences)).protection)


def needs(roll):
    return roll and roll.target - roll.modifier


@pytest.mark.parametrize("target", range(2, 11))
def test_a_die_averages_a_tenth_for_each_face_that_reaches_the_target(target):
    assert chance(hits, Roll(target)) == (11 - target) / 10


def test_natural_ones_and_tens():
    assert not hits(1, Roll(2, +2))
    assert not saves(1, Roll(2, +2))
    assert hits(10, Roll(9, -2))
    assert not saves(10, Roll(9, -2))


@pytest.mark.parametrize(("weapon_tl", "left"), [(5, 2), (3, 2), (2, 1), (1, 0)])
def test_pierce_and_break_lose_one_for_each_level_behind(weapon_tl, left):
    assert against_milieu(2, weapon_tl, 3) == left
    assert against_milieu(1, 1, 5) == 0


@pytest.mark.parametrize(
    ("weapon", "defences", "armour"),
    [
        ("heavy-rifle", ["Rolled Steel"], 10),
        ("greek", ["Ironclad"], 8),
        ("greek", ["Oak Boarding"], 10),
        ("heavy-rifled", ["Ironclad"], 9),
        ("heavy-rifled", ["Rolled Steel"], 8),
        ("light-rifle", ["4 Rolled Steel"], 5),
        ("heavy-rifle", ["Oak Boarding"], None),
        ("beam", ["Rolled Steel"], 9),
        ("beam", ["Rolled Steel", "Mirrored"], 8),
        ("medium-rifle", ["Rolled Steel", "Mirrored", "Torpedo Blisters"], 9),
        ("vector", ["Rolled Steel", "Mirrored"], 9),
        ("torpedo", ["Rolled Steel", "Torpedo Blisters"], 7),
        ("superlaser", ["Rolled Steel", "Mirrored", "Torpedo Blisters"], 9),
        ("superlaser", ["Mirrored", "Torpedo Blisters"], None),
    ],
)
def test_armour_saves(weapon, defences, armour):
    assert needs(ahead(weapon, *defences).armour) == armour


def test_hybrid_beats_mirrors_even_when_it_is_also_tagged_energy():
    mirrored = build(armour=["Rolled Steel", "Mirrored"]).protection
    assert [needs(hurdles(Roll(5), 5, read_tags(tags), mirrored).armour) for tags in ("Energy", "Energy Hybrid")] == [
        7,
        8,
    ]


def test_break_weakens_a_shield_by_milieu_and_pierce_does_not():
    field = build(tl=4, armour=["Scattering Field"]).protection
    assert needs(ahead("vector", "Scattering Field").shield) == 7
    assert needs(ahead("heavy-rifle", "Scattering Field").shield) == 6
    assert [needs(hurdles(Roll(5), tl, read_tags("B2"), field).shield) for tl in (4, 3, 2)] == [8, 7, 6]


def test_v_allows_no_shield_or_armour_but_can_be_evaded():
    assert ahead("disruptor", "Scattering Field", "Rolled Steel") == Hurdles(Roll(5), speed=Roll(7))


def test_only_slow_attacks_can_be_evaded_and_on_eleven_less_move():
    assert [needs(ahead("torpedo", hull=hull).speed) for hull in ("Cruiser", "Small Sailing Ship", "Galley")] == [
        7,
        9,
        10,
    ]
    assert ahead("missile").speed is None
    assert needs(speed_roll(4, +2)) == 5


@pytest.mark.parametrize(
    ("weapon", "target"),
    [("thel", 5), ("gatling", 7), ("flak", 7), ("sam", 6), ("advanced-rifle", 6), ("vector", 4), ("torpedo", None)],
)
def test_interception_numbers(weapon, target):
    fit = fit_named(weapon, {})
    assert interception_target(fit.attack, fit.has) == target


def test_a_die_stops_at_the_first_hurdle_that_defeats_it():
    dice = ScriptedDice(*[6], *[7, 5], *[7, 6, 7], *[7, 6, 9], *[7, 6, 8, 8], *[7, 6, 8, 7])
    outcome = attack(6, Hurdles(Roll(7), Roll(7), Roll(9), Roll(8)), dice, [Roll(5), Roll(7)])
    assert (outcome.damage, dice.left) == (1, [])
    assert (outcome.interception, outcome.speed, outcome.shield, outcome.armour) == (
        [5, 6],
        [7, 6, 6, 6],
        [9, 8, 8],
        [8, 7],
    )


def test_a_fragile_shield_goes_on_a_one_even_in_mid_volley():
    outcome = attack(2, ahead("flak", "Reactive Armour"), ScriptedDice(8, 1, 8))
    assert (outcome.shield_lost, outcome.damage) == (True, 2)
    assert not attack(2, ahead("flak", "Scattering Field"), ScriptedDice(8, 1, 8, 6)).shield_lost


def test_damage_control_is_not_rolled_when_it_cannot_succeed():
    assert damage_control(2, -1, ScriptedDice(3, 10)) == (3, 10)
    assert damage_control(2, -2, ScriptedDice()) == ()


def test_a_heavy_rifle_damages_the_missile_cruiser_32_times_in_100():
    fight = engaged("Dreadnought", "Missile cruiser")
    assert Quarry(fight["B1"]).damage(fight["A1"], fit_named("heavy-rifle", {})) == pytest.approx(0.32)
