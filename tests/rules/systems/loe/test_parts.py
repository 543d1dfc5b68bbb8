import pytest
from pydantic import ValidationError

from rules.battle.shipyard import BadDesign
from rules.documents import read_document
from rules.library.designs import inspect_file
from rules.refusal import Refusal
from rules.systems.loe.part_files import fit_named, hull_named, stock_fits, stock_hulls
from rules.systems.loe.parts import SLOTS
from rules.systems.loe.tags import read_tags
from tests.rules.systems.loe.seafight import LOE, build, engaged

# TL, MDP and Move, then the weapon, engine, armour, option and cargo slots at each TL from the hull's own to 5.
HULLS = {
    "Galley": (1, 1, 1, [(0, 1, 0, 4, 0), (0, 1, 0, 6, 0), (0, 1, 0, 7, 0), (0, 2, 0, 8, 0), (0, 4, 0, 10, 0)]),
    "Small Sailing Ship": (2, 2, 2, [(3, 3, 0, 1, 0), (4, 3, 0, 2, 0), (5, 4, 0, 3, 0), (7, 6, 0, 5, 0)]),
    "Large Sailing Ship": (2, 3, 1, [(6, 3, 0, 2, 0), (8, 3, 0, 4, 0), (10, 4, 0, 6, 0), (14, 6, 0, 9, 0)]),
    "Patrol Boat": (3, 1, 4, [(2, 4, 0, 1, 0), (4, 6, 0, 2, 0), (6, 8, 0, 3, 0)]),
    "Small Warship": (3, 3, 4, [(4, 4, 2, 2, 0), (6, 6, 3, 3, 0), (8, 8, 4, 5, 0)]),
    "Cruiser": (3, 5, 4, [(6, 4, 4, 4, 0)] * 3),
    "Battleship": (3, 10, 4, [(10, 4, 8, 6, 0)] * 3),
    "Carrier": (3, 7, 4, [(5, 4, 6, 10, 10)] * 3),
}

# TL, slots, attack, shots, range, tags.
WEAPONS = {
    "Mechanical throwers": (1, 1, 9, 1, 2, ""),
    "Heavy mechanical throwers": (1, 2, 8, 1, 3, ""),
    "Burning projectiles": (1, 1, None, 1, 0, "Burning"),
    "Bees": (1, 1, None, 1, 0, "Bees"),
    "Greek fire projectors": (1, 1, 8, 1, 1, "P1 energy"),
    "medium muzzleloader cannon banks": (2, 1, 8, 1, 3, ""),
    "heavy muzzleloader cannon banks": (2, 2, 7, 1, 4, ""),
    "medium rifled cannon banks": (2, 1, 8, 1, 5, "P1"),
    "heavy rifled cannon banks": (2, 2, 7, 1, 8, "P1"),
    "Light naval rifle turrets": (3, 1, 7, 1, 8, ""),
    "Medium naval rifle turrets": (3, 2, 7, 1, 12, "P1"),
    "Heavy naval rifle turrets": (3, 3, 6, 1, 16, "P2"),
    "Advanced naval rifle turrets": (3, 1, 7, 1, 10, "AA1"),
    "Flak cannons": (3, 1, 8, 2, 5, "AA1"),
    "gatling-turrets": (3, 1, 9, 3, 3, "AA2"),
    "THEL system": (3, 1, None, 1, 0, "PD, Energy"),
    "Torpedo banks": (3, 1, 7, 2, 4, "Slow"),
    "SAMs": (3, 1, 8, 1, 10, "AA2 Air"),
    "Antishipping missiles": (3, 2, 7, 1, 20, "Air"),
    "Multi-stage cannon": (3, 8, 5, 6, 20, "P3 slow single shot"),
    "Light railgun turrets": (4, 1, 6, 1, 12, "AA1"),
    "Light beam turrets": (4, 1, 6, 1, 12, "P1 energy"),
    "Superlaser": (4, 8, 5, 8, 25, "P3 slow single shot energy"),
    "Vector cannon array": (5, 2, 5, 1, 20, "P1 B1 AA1 Alpha1 Hybrid"),
    "Disruptor cannon": (5, 3, 5, 1, 10, "V slow energy"),
}

# TL, slots, kind, save, MDP, damage control, tags.
DEFENCES = {
    "Oak Boarding": (1, 1, "armour", 9, 0, 0, ""),
    "Bracing": (1, 1, "structure", None, 1, 0, ""),
    "Ironclad": (2, 2, "armour", 8, 0, 0, ""),
    "Metal Frame": (2, 2, "structure", None, 3, 0, ""),
    "Rolled Steel": (3, 2, "armour", 8, 0, 0, "Layered"),
    "Improved Bulkheads": (3, 1, "structure", None, 2, 0, ""),
    "Kevlar protection": (3, 1, "structure", None, 1, 1, ""),
    "Mirrored": (3, 1, "structure", None, 0, 0, "Anti-Energy1"),
    "Torpedo Blisters": (3, 1, "structure", None, 0, 0, "Anti-Slow1"),
    "Reactive Armor": (3, 1, "shield", 9, 0, 0, "Fragile"),
    "Scattering Field": (4, 4, "shield", 6, 0, 0, "Scatter2"),
}

PARTS = b"""
system = "loe"

[[hulls]]
name = "Ether Clipper"
tl = "TL3"
mdp = 4
move = 5
slots = { Weapons = 4, engine = 2, Armor = 2, option = 2, cargo = 3 }
gains.weapon = { TL4 = 2, "5" = 1 }

[[fits]]
name = "16 inch guns"
kind = "Weapon"
tl = 3
slots = 2
attack = "6+"
range = 14
tags = ["pierce 2", "single-shot"]

[[fits]]
name = "Ether sails"
kind = "engine"
tl = 3
slots = 1
move = 1

[[fits]]
name = "Repair stores"
kind = "cargo"
tl = 1
slots = 2
damcon = 1
"""
GUN = {"name": "Long gun", "kind": "weapon", "tl": 3, "slots": 1, "attack": 7, "range": 9}


@pytest.mark.parametrize("name", HULLS)
def test_hulls(name):
    tl, mdp, move, slots = HULLS[name]
    assert (build(name).tl, build(name).mdp, build(name).move) == (tl, mdp, move)
    assert [tuple(map(build(name, tl=level).slots, SLOTS)) for level in range(tl, 6)] == slots


@pytest.mark.parametrize("name", WEAPONS)
def test_weapons(name):
    fit, (*figures, tags) = fit_named(name, {}), WEAPONS[name]
    assert [fit.kind, fit.tl, fit.slots, fit.attack, fit.shots, fit.range] == ["weapon", *figures]
    assert fit.has == read_tags(tags)


@pytest.mark.parametrize("name", DEFENCES)
def test_defences(name):
    fit = fit_named(name, {})
    assert (fit.tl, fit.slots, fit.kind, fit.save, fit.mdp, fit.damcon, fit.tags) == DEFENCES[name]


def test_the_tables_above_are_the_whole_stock_and_short_names_are_unique():
    assert (len(stock_hulls()), len(WEAPONS), len(stock_fits())) == (8, 25, 25 + len(DEFENCES))
    assert all(fit_named(fit.short, {}) is fit for fit in stock_fits())


def test_tags_are_read_into_their_ratings():
    tags = read_tags("alpha2 AA1; b3, Air P1")
    assert (tags.alpha, tags.anti_air, tags.breaks, tags.air, tags.pierce, tags.slow) == (2, 1, 3, 1, 1, 0)
    assert str(tags) == "P1, B3, AA1, Alpha2, Air"


def test_imported_parts_build_a_ship_that_fights():
    parts = inspect_file(read_document(PARTS, "parts.toml")).parts
    lines = {"weapon": ["16 inch guns", "2 x 16 inch guns"], "engine": ["2 ether sails"], "cargo": ["repair stores"]}
    clipper = build("ether clipper", parts, tl=4, **lines)
    assert (clipper.move, clipper.damcon, clipper.filled("weapon")) == (7, 1, 6)
    assert LOE.shipyard.research(clipper) == ["Ether Clipper weapon TL4"]
    told = engaged(clipper, "Destroyer", 14).shoot(1, 1, A1="fire 2 16 inch guns at B1")
    assert told == ["A1 fires 2× 16-inch-guns at B1 (range 14). 2 shots: no hits."]


def test_engines_cost_double_in_option_slots_and_other_systems_do_not():
    parts = inspect_file(read_document(PARTS, "parts.toml")).parts
    assert build("Carrier", parts, option=["Ether sails"]).filled("option") == 2
    assert build("Carrier", parts, option=["Repair stores"]).filled("option") == 2


@pytest.mark.parametrize("name", ["Fire", "Hold fire", "Best", "E2", "Fire lance", "Close-in gun", "Пушка"])
def test_no_name_of_a_weapon_can_change_what_an_order_means(name):
    fits = [LOE.shipyard.read_part("fits", GUN | {"name": name, "short": "odd"})]
    fight = engaged(build(parts={"fits": fits}, weapon=["odd"]), "Destroyer", 3)
    assert fight.shoot() == []
    assert fight.shoot(1, A1="E2; fire best with odd") == ["A1 fires 1× odd at B1 (range 3). 1 shot: no hits."]


def test_a_stored_part_reads_back_as_itself():
    for kind, parts in inspect_file(read_document(PARTS, "parts.toml")).parts.items():
        assert [LOE.shipyard.read_part(kind, part) for part in parts] == parts


def test_a_later_part_replaces_an_earlier_one_of_the_same_name():
    fits = [
        LOE.shipyard.read_part("fits", GUN | changes)
        for changes in ({"short": "old"}, {"name": "LONG GUNS", "range": 11})
    ]
    assert fit_named("long gun", {"fits": fits}).range == 11
    with pytest.raises(Refusal, match="no fit called “old”"):
        fit_named("old", {"fits": fits})


def test_parts_of_one_campaign_are_unknown_in_another():
    with pytest.raises(Refusal, match="There is no hull called “Ether Clipper”"):
        hull_named("Ether Clipper", {})


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"name": "torpedo bank"}, "name: that already means the stock Torpedo banks"),
        ({"short": "Flak"}, "short: that already means the stock Flak cannons"),
        ({"short": "B1"}, "short: orders could not tell it"),
        ({"name": "Fire"}, "short: orders could not tell it"),
        ({"name": "***"}, "name: give it at least one letter"),
        ({"range": 0}, "range: missing"),
        ({"attack": None}, "attack: missing"),
        ({"save": 8}, "save: armour and shields need one"),
        ({"kind": "armour", "save": 8}, "only a weapon has them"),
        ({"kind": "shield", "attack": None, "range": 0}, "save: armour and shields need one"),
        ({"kind": "shield", "attack": None, "range": 0, "save": 8, "tags": "layered"}, "only armour fits can be"),
        ({"tags": "Fragile"}, "Fragile cannot go on weapon fits"),
        ({"tags": "P1, homing"}, "“homing” is not a tag"),
        ({"tags": "P1 P2"}, "repeats a tag"),
        ({"tags": "P10"}, "is not a tag"),
        ({"shots": 13}, "less than or equal to 12"),
        ({"slots": 0}, "greater than or equal to 1"),
    ],
)
def test_a_bad_fit_is_refused(changes, told):
    with pytest.raises((BadDesign, ValidationError), match=told):
        LOE.shipyard.read_part("fits", GUN | changes)


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"name": "galley"}, "the stock Galley"),
        ({"gains": {"option": {"tl2": 1}}}, "option TL2 is not above the hull's TL2"),
        ({"slots": {"hangar": 2}}, "'weapon', 'engine', 'armour', 'option' or 'cargo'"),
        ({"move": 11}, "less than or equal to 10"),
    ],
)
def test_a_bad_hull_is_refused(changes, told):
    with pytest.raises((BadDesign, ValidationError), match=told):
        LOE.shipyard.read_part(
            "hulls", {"name": "Junk", "tl": 2, "mdp": 2, "move": 2, "slots": {"weapon": 2}} | changes
        )
