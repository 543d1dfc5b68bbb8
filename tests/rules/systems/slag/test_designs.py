import pytest
from pydantic import ValidationError

from rules.battle.shipyard import BadDesign
from rules.fields import problems_in
from rules.library.rulebook import look_up
from rules.library.stock_designs import stock_designs
from rules.ranks import ELITE, GREEN, RECRUIT, REGULAR, VETERAN
from rules.systems.slag import formulas
from rules.systems.slag.boxes import NAMES, capacity
from rules.systems.slag.crew import GENIUS
from rules.systems.slag.design import cargo_points, figures
from rules.systems.slag.design_file import stock_classes
from tests.rules.systems.slag.arena import SLAG, Arena, design

STOCK = stock_classes()
CUTTER = {"size": 1, "fore": "EC H SS *P5s B", "aft": "AM×3 *AP H"}


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        # Size, Sig, DM, Cost, Sensors, Scout, Thrust, Armour, boxes
        ("SDB", (3, 3, -1, 16, 4, None, 5, 6, 24)),
        ("Vehement", (3, 3, -1, 16, 4, None, 5, 6, 24)),
        ("Vector", (1, 1, 0, 4, -2, 3, 7, 2, 10)),
        ("Fury", (0, 1, 0, 1, -3, None, 8, 0, 5)),
        ("Helping Eye", (4, 4, -2, 25, 5, None, 4, 0, 20)),
        ("Support Sloop", (1, 1, 0, 4, -4, None, 3, 0, 10)),
        ("Rescue Sloop", (1, 1, 0, 4, -2, 2, 3, 0, 10)),
        ("Modular Trader", (1, 1, 0, 4, -4, None, 2, 0, 10)),
        ("Frontier Trader", (1, 1, 0, 4, -4, None, 2, 0, 10)),
        ("Pusher", (4, 4, -1, 25, 4, None, 1, 0, 25)),
        ("Megafreighter", (6, 6, -2, 49, 5, None, 0.5, 1, 35)),
        ("Marauder", (1, 0, 0, 4, -2, 3, 5, 0, 10)),
        ("Cutter", (1, 0, 0, 4, -2, 3, 7, 0, 10)),
        ("Pirate Fighter", (0, 0, 0, 1, -2, None, 6, 0, 5)),
        ("Magnitogorsk", (3, 1, -1, 16, 3, 5, 5, 0, 20)),
        ("Boarding Craft", (1, 0, 0, 4, -2, None, 5, 0, 10)),
    ],
)
def test_printed_figures_follow_from_the_boxes(name, printed):
    ship = Arena(("A", name, (0, 0)), ("B", "SDB", (9, 0)))["A1"]
    now = ship.figures
    figures = (now.size, ship.sig(), now.dm, ship.price, ship.sensors, now.scout, ship.thrust, now.armour)
    assert (*figures, len(now.intact)) == printed


def test_only_the_misprinted_designs_are_excused_the_formulas():
    excused = {name for name, built in STOCK.items() if built.as_printed}
    assert excused == {"SDB", "Vehement", "Helping Eye", "Rescue Sloop", "Fury"}
    assert {name for name, built in STOCK.items() if list(formulas.problems(built))} == excused - {"Fury"}
    assert {each.design for each in stock_designs("slag")} == set(STOCK.values())


@pytest.mark.parametrize(
    ("name", "kind", "holds"),
    [
        *(("SDB", "M", 5), ("SDB", "HG", 2), ("SDB", "SD", 2), ("Vehement", "FB", 6)),
        *(("Helping Eye", "HG", 2), ("Pusher", "HG", 2), ("Megafreighter", "HG", 4), ("Bastion", "LM", 5)),
    ],
)
def test_what_boxes_hold(name, kind, holds):
    assert figures(STOCK[name]).has[kind] * capacity(kind, STOCK[name].size) == holds


@pytest.mark.parametrize(
    ("name", "cargo", "size", "thrust"),
    [("Modular Trader", 10, 0, 3), ("Frontier Trader", 8, 0, 3), ("Pusher", 50, 2, 3), ("Megafreighter", 119, 3, 3)],
)
def test_dropping_pods_makes_a_smaller_and_faster_ship(name, cargo, size, thrust):
    arena = Arena(("A", name, (0, 0)), ("B", "SDB", (15, 0)))
    assert "A1 drops its cargo pods" in arena.play(A1="drop pods")
    assert (cargo_points(STOCK[name]), arena["A1"].sig(), arena["A1"].thrust) == (cargo, size, thrust)


def test_a_design_may_be_written_loosely():
    loose = design(1, ["ec", "h, ss", "ps", "b"], "am x 3  [ AP ] h", tech="Medium", thrust=7, sig=0, cost=4)
    assert loose == STOCK["Cutter"].but(name="Own")
    assert design(1, "SC H SS Ps B", "AMx2 JP AP H").fore == ("CL", "H", "SS", "*P4s", "B")


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"size": 9}, "size:"),
        ({"size": 2}, "has 15 boxes, not 10"),
        ({"fore": "EC H SS *P5s", "aft": "B AM×3 *AP H"}, "within one"),
        ({"fore": "H H SS *P5s B"}, "takes 2 H, not 3"),
        ({"fore": "EC *H SS *P5s B"}, "3 boxes are core"),
        ({"fore": "EC H SS *P6s B"}, "would be P5s"),
        ({"fore": "EC H SS *L6s B"}, "cannot be built"),
        ({"fore": "Ld H SS *P5s B"}, "needs Size 2"),
        ({"fore": "Gs H SS Ps B", "aft": "AM×3 AP H"}, "one spinal"),
        ({"fore": "JD H JD Ps B"}, "each JD needs an AP"),
        ({"fore": "EC H SS MD B"}, "Size 4 or more"),
        ({"fore": "ND H SS Ps B"}, "nuclear damper"),
        ({"fore": "FS H SS+ Ps B"}, "no force screens"),
        ({"fore": "HG H SS Ps B"}, "holds nothing"),
        ({"fore": "SM H SS Ps B"}, "“SM” is not a box"),
        ({"fore": "C×99"}, "only 23 boxes"),
        ({"fore": 5}, "in quotes"),
        ({"pods": 1}, "pods:"),
        ({"tech": "magic"}, "not a tech level"),
        ({"thrust": 8}, "the boxes make it 7"),
        ({"as_printed": True}, "only for the stock ships"),
    ],
)
def test_a_design_that_breaks_a_formula_is_told_which(changes, problem):
    with pytest.raises((BadDesign, ValidationError)) as caught:
        design(**CUTTER | changes)
    assert problem in (str(caught.value) if caught.type is BadDesign else " ".join(problems_in(caught.value)))


def test_a_stored_design_and_its_damage_are_audited():
    for built in STOCK.values():
        SLAG.shipyard.audit(built, {"lost": [0], "spent": [], "dropped": False})
    SLAG.shipyard.audit(design(**CUTTER, tech="low"), None)
    for built, damage in [
        (STOCK["Cutter"].but(extra_sig=-9), None),
        (STOCK["Cutter"], {"lost": [10]}),
        (STOCK["SDB"], {"spent": [0] * 6}),
        (STOCK["SDB"], {"dropped": True}),
    ]:
        with pytest.raises(BadDesign):
            SLAG.shipyard.audit(built, damage)


def test_damage_and_spent_stores_are_described():
    condition = SLAG.shipyard.condition(STOCK["SDB"], {"lost": [1], "spent": [0, 0]})
    assert (condition.text, condition.can_fight) == ("lost hull; 2 loads of missiles used", True)
    assert not SLAG.shipyard.condition(STOCK["Fury"], {"lost": [2]}).can_fight


def test_rank_sets_the_price():
    prices = [SLAG.shipyard.points(STOCK["SDB"], rank) for rank in (RECRUIT, GREEN, REGULAR, VETERAN, ELITE, GENIUS)]
    assert prices == [11.2, 13.6, 16, 19.2, 22.4, 27.2]


def test_the_pool_is_spent_at_one_point_for_one_and_three_for_two():
    assert SLAG.shipyard.bonuses(STOCK["SDB"], REGULAR) == ()
    veteran, elite, genius = (SLAG.shipyard.bonuses(STOCK["SDB"], rank) for rank in (VETERAN, ELITE, GENIUS))
    assert (len(veteran), veteran[0]) == (15, "Sensors +1, Evasion +1")
    assert {"Sensors +2, ECM +1", "Sensors +1, Evasion +1, ECM +1, Initiative +1"} <= {*elite}
    assert "Sensors +2, Evasion +2" in genius
    assert max(map(len, genius)) <= 100


def test_no_penalty_goes_on_what_the_ship_lacks():
    assert SLAG.shipyard.bonuses(STOCK["Vector"], GREEN) == [
        "Evasion -1, Initiative -1",
        "Sensors -1, Initiative -1",
        "Sensors -1, Evasion -1",
    ]
    assert SLAG.shipyard.bonuses(STOCK["SDB"], RECRUIT)[0] == "Initiative -1, Damage Control -2"


def test_an_ai_is_at_least_regular_and_a_drone_is_always_green():
    ai, drone = (design(0, "PD DM", "H AM×2", unmanned=True, ai=ai) for ai in (True, False))
    assert [SLAG.shipyard.ladder(ai).rank(battles) for battles in (0, 22, 45, 46)] == [REGULAR, ELITE, ELITE, GENIUS]
    assert GENIUS.must_be_earned
    assert (SLAG.shipyard.ladder(STOCK["SDB"]).rank(99), SLAG.shipyard.ladder(drone).rank(99)) == (ELITE, GREEN)
    arena = Arena(("A", ai, (0, 0)), ("B", drone, (9, 0)))
    assert [(each.sensors, each.initiative, each.price) for each in (arena["A1"], arena["B1"])] == [
        (-2, 6, 1),
        (-3, 4, 0.85),
    ]


def test_every_box_is_found_in_the_rulebook_by_its_code():
    for code in {*NAMES, *(box.code for stock in stock_classes().values() for box in stock.boxes)}:
        assert any(rule.section == "Boxes" and code in rule.also for rule in look_up(SLAG, code)[:2])
