from collections import Counter

import pytest

from rules.battle.shipyard import BadDesign
from rules.library.stock_designs import stock_designs
from rules.systems.loe.part_files import stock_hulls
from rules.systems.loe.parts import SLOTS
from tests.rules.systems.loe.seafight import LOE, build, stock


def problems(hull="Battleship", parts=None, **fields):
    with pytest.raises(BadDesign) as bad:
        build(hull, parts, **fields)
    return list(bad.value.problems)


def test_the_ship_of_the_line_as_the_source_writes_it():
    weapons = ["2x +1 medium muzzleloader cannon banks", "2 x +2 heavy muzzleloader cannon banks"]
    design = build("Large Sailing Ship", weapons=weapons)
    assert (design.filled("weapon"), design.counts) == (6, {"medium-cannon": 2, "heavy-cannon": 2})


@pytest.mark.parametrize(
    "written",
    [["2 Flak cannons"], ["2×FLAK"], ["flak cannon x2"], ["flak", " Flak  Cannons "], "flak, flak", ["2 +1 flak"]],
)
def test_ways_of_writing_two_of_a_fit(written):
    assert build(weapon=written).counts == {"flak": 2}


def test_a_fit_is_the_same_on_any_hull():
    small, large = (build(hull, weapon=["Medium naval rifle turrets"]) for hull in ("Small Warship", "Battleship"))
    assert small.fits == large.fits


@pytest.mark.parametrize(
    ("fit", "cost"),
    [
        ("heavy-rifle", 6),
        ("Bees", 2),
        ("Rolled Steel", 4),
        ("Bracing", 2),
        ("Reactive Armour", 1),
        ("Scattering Field", 4),
    ],
)
def test_option_slots_charge_double_for_all_but_shields(fit, cost):
    assert build(tl=4, option=[fit]).filled("option") == cost


@pytest.mark.parametrize("hull", stock_hulls(), ids=lambda hull: hull.name)
def test_each_gain_can_be_taken_singly(hull):
    bare = build(hull.name, tl=5, gains=[])
    assert [bare.slots(slot) for slot in SLOTS] == [hull.slots.get(slot, 0) for slot in SLOTS]
    for gain in hull.all_gains():
        design = build(hull.name, tl=5, gains=[str(gain)])
        gained = {slot: more for slot in SLOTS if (more := design.slots(slot) - bare.slots(slot))}
        assert gained == {gain.slot: gain.slots}
        assert LOE.shipyard.research(design) == [f"{hull.name} {gain.slot} TL{gain.tl}"]


@pytest.mark.parametrize("typed", ["Option TL2", "tl 2 option slots", "Galley option TL2", "options at TL2"])
def test_ways_of_writing_a_gain(typed):
    assert build("Galley", tl=3, gains=[typed]).slots("option") == 6


def test_research_lists_every_gain_and_a_design_at_its_hulls_level_needs_none():
    assert len(set(LOE.shipyard.research(None))) == 6 + 8 + 8 + 6 + 8
    assert LOE.shipyard.research(stock("Destroyer")) == []
    assert LOE.shipyard.research(build("Galley", tl=3)) == ["Galley option TL2", "Galley option TL3"]
    assert LOE.shipyard.research(build("Galley", tl=3, gains="none")) == []


def test_an_overflow_says_which_slots_and_by_how_much():
    assert problems("Small Warship", weapon=["2 heavy-rifle"], armour=["Rolled Steel"], option=["flak", "Bracing"]) == [
        "weapon: it needs 2 more weapon slots. The fits take 6 (6 for Heavy naval rifle turrets), and the hull has 4. "
        "Take something out, or take a gain: weapon TL4 (+2) or weapon TL5 (+2).",
        "option: it needs 2 more option slots. The fits take 4 (2 for Flak cannons + 2 for Bracing, at double "
        "cost), and the hull has 2. Take something out, or take a gain: option TL4 (+1) or option TL5 (+2).",
    ]


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"hull": "Galley", "weapon": ["thrower"]}, "weapon: it needs 1 more weapon slot."),
        ({"hull": "Patrol Boat", "weapon": ["heavy-rifle"]}, "weapon: it needs 1 more weapon slot."),
        ({"hull": "Crusier"}, "hull: There is no hull called “Crusier”. Did you mean Cruiser?"),
        ({"weapon": ["2 Gattling turrets"]}, "Did you mean Gatling turrets?"),
        ({"weapon": ["+2 flak"]}, "“+2” is a cost in slots, and Flak cannons takes 1."),
        ({"weapon": ["2 flak x2"]}, "has two counts"),
        ({"tl": 2}, "tl: a Battleship is TL3 at least."),
        ({"weapon": ["Superlaser"]}, "Superlaser is TL4, and the design is TL3. Set tl = 4."),
        ({"hull": "Galley", "gains": ["option TL2"]}, "gains: option TL2 is beyond this design's TL1."),
        ({"hull": "Galley", "tl": 5, "gains": ["weapon TL4"]}, "has no gain “weapon TL4”. It has engine TL4, "),
        ({"armour": ["flak"]}, "armour: Flak cannons cannot go there. Move it to weapon or option."),
        ({"engine": ["Bracing"]}, "engine: Bracing cannot go there. Move it to armour or option."),
        ({"hull": "Carrier", "cargo": ["flak"]}, "cargo: Flak cannons cannot go there."),
        ({"armour": ["2 Ironclad"]}, "Ironclad does not stack"),
        ({"armour": ["Bracing"], "option": ["Bracing"]}, "Bracing does not stack"),
        ({"armour": ["Ironclad", "Rolled Steel"]}, "one type of armour at most"),
        ({"tl": 4, "armour": ["Reactive Armour"], "option": ["Scattering Field"]}, "one shield at most"),
    ],
)
def test_a_bad_design_names_the_field_and_the_fix(fields, told):
    (problem,) = problems(**fields)
    assert told in problem


def test_no_design_can_make_a_battle_slow():
    gun = {"kind": "weapon", "tl": 1, "slots": 1, "attack": 9, "range": 1}
    fits = [
        LOE.shipyard.read_part("fits", gun | {"name": f"Gun {letter}", "shots": 12}) for letter in "abcdefghijklmnopq"
    ]
    hull = LOE.shipyard.read_part("hulls", {"name": "Ark", "tl": 1, "mdp": 1, "move": 1, "slots": {"weapon": 30}})
    assert problems("Ark", {"hulls": [hull], "fits": fits}, weapon=[fit["name"] for fit in fits]) == [
        "fits: the design has 17 different fits, and the most is 16. Take something out.",
        "fits: the design has 204 shots, and the most is 100. Take something out.",
    ]


def test_two_fits_of_one_design_cannot_share_a_short_name():
    fits = [
        LOE.shipyard.read_part("fits", {"name": name, "short": "x", "kind": "equipment", "tl": 1, "slots": 1})
        for name in "YZ"
    ]
    assert "Y and Z have the same short name" in problems(parts={"fits": fits}, option=["Y", "Z"])[0]


@pytest.mark.parametrize(
    ("name", "filled", "mdp", "save"),
    [
        ("Ship of the line", (6, 0, 2), 3, 9),
        ("Destroyer", (4, 2, 2), 3, 8),
        ("Missile cruiser", (6, 4, 4), 5, 7),
        ("Dreadnought", (10, 8, 6), 12, 6),
    ],
)
def test_sample_ships(name, filled, mdp, save):
    design = stock(name)
    assert tuple(map(design.filled, ("weapon", "armour", "option"))) == filled
    assert (design.mdp, design.protection.armour.target) == (mdp, save)


def test_the_stock_has_two_designs_of_each_level_and_uses_every_hull():
    designs = [each.design for each in stock_designs("loe")]
    assert all(Counter(design.tl for design in designs)[level] >= 2 for level in range(1, 6))
    assert {design.hull.name for design in designs} == {hull.name for hull in stock_hulls()}


def test_outline():
    assert (
        LOE.shipyard.outline(stock("Torpedo boat"))
        == "Patrol Boat, tech level 3, hull 1, Move 4, shield saves on 9+, 2× torpedo"
    )


def _forged_option(mount):
    return mount.but(slot="option", fit=mount.fit.model_validate(mount.fit.model_dump() | {"attack": 2}))


def test_the_audit_passes_what_play_can_make():
    for each in stock_designs("loe"):
        assert LOE.shipyard.audit(each.design, {"mdp": 1, "shield_lost": bool(each.design.has.fragile)}) is None


@pytest.mark.parametrize(
    ("edit", "damage"),
    [
        (lambda ship: ship, {"mdp": 4, "shield_lost": False}),
        (lambda ship: ship, {"mdp": 1, "shield_lost": True}),
        (lambda ship: ship, {"mdp": 1, "shield_lost": False, "gunnery": 9}),
        (lambda ship: ship, {"mdp": True, "shield_lost": False}),
        (lambda ship: ship.but(tl=9), None),
        (lambda ship: ship.but(mounts=(ship.mounts[1],) * 2), None),
        (lambda ship: ship.but(mounts=(*ship.mounts[:-1], _forged_option(ship.mounts[1]))), None),
        (lambda ship: ship.but(gains=("weapon TL5",)), None),
        (lambda ship: ship.but(mounts=(ship.mounts[0].but(count=10**9),)), None),
        (lambda ship: ship.but(mounts=(ship.mounts[0].but(count=-1),)), None),
        (lambda ship: ship.but(mounts=(ship.mounts[0].but(fit=ship.mounts[0].fit.but(short="A b")),)), None),
    ],
)
def test_the_audit_refuses_an_edited_export(edit, damage):
    with pytest.raises(BadDesign):
        LOE.shipyard.audit(LOE.shipyard.design_model.model_validate(edit(stock("Destroyer")).model_dump()), damage)
