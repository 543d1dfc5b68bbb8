from collections import Counter

import pytest

from rules.battle.battle_setup import Entry
from rules.library.fitness import is_warship
from rules.library.fleets import fighting_points, fleet_points, generate_fleet, is_within, usual_points
from rules.library.navies import navies, warships
from rules.library.stock_designs import stock_designs
from rules.ranks import REGULAR
from rules.systems import SYSTEMS

LOE, FULL_THRUST = SYSTEMS["loe"], SYSTEMS["fullthrust"]
every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))


def design(system, name):
    return next(each.design for each in stock_designs(system.id) if each.design.name == name)


def ships(system, *designs):
    return [
        Entry(side="A", name=name, design=design(system, name).model_dump(mode="json"), battles=REGULAR.battles)
        for name in designs
    ]


def classes(fleet):
    return Counter(ship.design["name"] for ship in fleet)


@every_system
def test_a_usual_budget_buys_a_small_named_fleet_that_is_no_mirror(system):
    budget, seen = usual_points(system), set()
    for seed in map(str, range(8)):
        first = generate_fleet(system, "A", budget, seed)
        second = generate_fleet(system, "B", budget, seed, enemy=first)
        for fleet in (first, second):
            assert is_within(fleet_points(system, fleet), budget)
            assert 2 <= len(fleet) <= 6
        assert classes(first) != classes(second)
        assert len({ship.name for ship in first + second}) == len(first + second)
        seen.add(str(classes(first)))
    assert len(seen) > 2
    assert generate_fleet(system, "A", budget, seed) == first


@every_system
def test_a_navy_claims_its_own_warships_and_meets_navies_that_exist(system):
    for navy in navies(system.id).values():
        assert all(map(navy.claims, warships(system.id, navy)))
        assert all(is_warship(system, each) for each in warships(system.id, navy))
        assert {*navy.enemies} <= {*navies(system.id)}


@pytest.mark.parametrize(
    ("own", "levels"), [("Trireme", {1}), ("Ship of the line", {2}), ("Destroyer", {3}), ("Ether raider", {4, 5})]
)
def test_an_enemy_is_of_the_same_age(own, levels):
    enemy = ships(LOE, own, own, own)
    fleet = generate_fleet(LOE, "B", fleet_points(LOE, enemy), "1", enemy=enemy)
    assert {ship.design["tl"] for ship in fleet} <= levels


def test_a_budget_that_no_fleet_meets_gives_the_nearest():
    assert classes(generate_fleet(FULL_THRUST, "B", 1, "1")) == {"Wren": 1}
    full = generate_fleet(FULL_THRUST, "B", 10**6, "1", room=26)
    assert len({ship.name for ship in full}) == 26
    assert not is_within(fleet_points(FULL_THRUST, full), 10**6)


def test_a_campaigns_design_serves_unless_it_is_outsized():
    heron = design(FULL_THRUST, "Heron")
    extra = [heron.but(name="Egret"), type(heron)(name="Roc", mass=500, hull=100)]
    fleets = [generate_fleet(FULL_THRUST, "B", 1200, str(seed), designs=extra) for seed in range(12)]
    used = {name for fleet in fleets for name in classes(fleet)}
    assert "Egret" in used
    assert "Roc" not in used


@every_system
def test_damage_lowers_what_a_ship_counts_for(system):
    largest = warships(system.id, next(iter(navies(system.id).values())))[-1]
    (whole,) = ships(system, largest.name)
    hurt = whole.but(damage=system.shipyard.damaged(largest, 60))
    assert 0 < fighting_points(system, [hurt]) < fighting_points(system, [whole]) == fleet_points(system, [hurt])


def test_a_freighter_is_no_warship():
    assert not is_warship(SYSTEMS["slag"], design(SYSTEMS["slag"], "Pusher"))


@pytest.mark.parametrize("name", ["Dart", "Lance", "Rampart"])
def test_a_lone_ship_meets_another_class_of_its_points(name):
    system = SYSTEMS["univer6"]
    own = ships(system, name)
    fleet = generate_fleet(system, "B", fleet_points(system, own), "1", enemy=own)
    assert classes(fleet) != classes(own)
    assert is_within(fleet_points(system, fleet), fleet_points(system, own))
