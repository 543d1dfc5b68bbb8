import pytest

from rules.refusal import Refusal
from rules.systems import SYSTEMS
from tests.skirmish import Skirmish, scenario_in
from tests.strait import strait

ROCK = '[[terrain]]\ntype = "rock"\nat = [1, 9]\nradius = 1\n'
HOLD = '    { type = "hold", at = [6, 6], radius = 2, score = 1 },\n'


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("rounds = 5", "rounds = 31", "rounds: .* less than or equal to 30"),
        ("rounds = 5", "rounds = 2", "Side A, ships 2 arrives: the battle ends after round 2"),
        ("damage = 30", "damage = 100", "damage: .* 99"),
        ("damage = 30", "arrives = 2", "Side A, arrives: it has no ship in round 1"),
        ('"rock"', '"reef"', "terrain 1 type: .*'rock' or 'field'"),
        (ROCK, ROCK * 13, "terrain: it has 14, and the most is 12"),
        (HOLD, HOLD * 7, "objectives: .*9.* the most is 8"),
        ("at = [1, 9]", "at = [1, 19]", r"terrain 1 at: \[1, 19\] is off the map, which reaches 15 hexes"),
        ("at = [1, 9]", "at = [1.5, 9]", "not a hex"),
        ("at = [1, 9]", "at = [2, 3]", r"Depot, setup at: \[2, 2\] is inside the rock at \[2, 3\].* 15 hexes"),
        ("at = [1, 9]", "at = [nan, 9]", "terrain 1 at 1: .*finite"),
        ("radius = 2", "radius = 99", "Side B, objectives 2 radius: 99 is too large"),
        ('"hold", at = [6, 6],', '"hold",', "Side B, objectives 2 at: missing"),
        ('"protect",', '"protect", edge = "east",', "objectives 1 edge: “protect” has no use for it"),
        ('"protect", ship = "Depot"', '"protect", ship = "Dpot"', "objectives 1 ship: .*Did you mean Depot"),
        ('"protect", ship = "Depot"', '"protect", ship = "Wolf"', "“Wolf” is an enemy"),
        ('"destroy", ship = "Depot"', '"destroy", ship = "Wolf 1"', "“Wolf 1” is its own"),
        ('"north"', '"up"', "Side A, ships 2 setup heading: Give a point of the compass"),
        ('ships = [{ name = "Wolf"', "# ", "Side B, ships: missing"),
        ("rounds = 5", 'rounds = 5\ndesigns = [{ name = "Hulk", hull = "Tub" }]', "Hulk: .*Tub"),
    ],
)
def test_a_bad_file_is_refused_with_the_field_and_the_fix(old, new, told):
    assert old in strait("loe")
    with pytest.raises(Refusal, match=told):
        scenario_in(strait("loe").replace(old, new))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_latecomer_off_the_map_is_refused_with_the_maps_size(system):
    with pytest.raises(Refusal, match=r"Relief, setup at: \[900, 2\] is off the map, which .*(15|20|72)"):
        scenario_in(strait(system).replace("[2, 2], heading", "[900, 2], heading"))


@pytest.mark.parametrize("system", ["traveller", "fullthrust"])
def test_off_hexes_an_area_with_no_radius_is_refused_since_nobody_could_hold_it(system):
    with pytest.raises(Refusal, match="Side B, objectives 2 radius: it has none"):
        scenario_in(strait(system).replace(" radius = 2,", ""))


def test_a_file_brings_its_own_designs_and_a_side_its_own_ships():
    text = strait("loe").replace('"Destroyer"', '"hulk"', 1).replace('ships = [{ name = "Wolf"', "points = 300\n# ")
    scenario = scenario_in(text + '[[designs]]\nname = "Hulk"\nhull = "Large Sailing Ship"\n')
    assert (scenario.entries[0].design["name"], scenario.points, scenario.sides) == ("Hulk", {"B": 300}, ["A", "B"])


def test_an_objective_may_name_all_of_a_count_or_one_in_any_case():
    for name, ships in ("wolf", (2, 3)), ("WOLF 2", (3,)):
        scenario = scenario_in(
            strait("loe").replace('"exit", edge = "east"', f'"Exit", ship = "{name}", edge = "East"')
        )
        assert scenario.mission.objectives[-1].ships == ships


@pytest.mark.parametrize(
    ("system", "wanted"),
    [
        ("traveller", {"heading": 90, "speed": 7}),
        ("fullthrust", {"facing": 12, "velocity": 7}),
        ("univer6", {"facing": 2}),
    ],
)
def test_a_ship_starts_where_and_how_it_is_placed(system, wanted):
    way = "NW" if system == "univer6" else "North"
    ship = Skirmish.from_file(strait(system).replace("speed = 0", f'speed = 7, heading = "{way}"', 1))["A1"]
    assert (ship.at, {field: getattr(ship, field) for field in wanted}) == ((2, 2), wanted)


@pytest.mark.parametrize("system", ["univer6", "loe", "slag"])
def test_latecomers_find_room_on_the_map_when_their_side_starts_at_its_edge(system):
    corner = -20 if system == "slag" else -15
    text = strait(system).replace('name = "Garrison"', f'name = "Garrison"\nstarts = [{{ at = [{corner}, 0] }}]')
    text = text.replace('setup = { at = [2, 2], heading = "north", speed = 0 }, arrives', "count = 3, arrives")
    battle = Skirmish.from_file(text).battle
    assert [battle.board.ground.holds(each.at) for each in battle.progress.awaited] == [True] * 3
