"""The intents in every system: to a place, off an edge, and round whatever is in the way."""

from collections import Counter
from random import Random

import pytest

from rules.battle.battle_setup import Pace, autopilot
from rules.battle.board import Fate, Phase
from rules.battle.mission import Objective
from rules.battle.pilots import play_out
from rules.library.stock import scenario_named
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from rules.tabletop.goals import Go
from rules.tabletop.ground import EDGES
from tests.rules.terrain.course import duel, piece, place, sail

every_system = pytest.mark.parametrize("system", SYSTEMS)


def pocket(system):
    """Rocks on three sides of (-3, 0), open to the west."""
    return [piece(system, "rock", *at, radius=1.5 if system in ("traveller", "fullthrust") else 1) for at in WALL]


WALL = ((0, 0), (0, -2), (-1, 2), (-2, -3), (-3, 3))


@every_system
@pytest.mark.parametrize("is_walled", [False, True])
def test_go_arrives_and_stays(system, is_walled):
    game, goal = duel(system, *pocket(system) if is_walled else (), b=(8, 4)), place(system, 5, -2)
    *_, before, last = sail(game, str(Go(goal)), 14)
    assert before == last
    assert game.battle.board.ground.distance(last, goal) <= (1 if system in ("traveller", "fullthrust") else 0)
    assert not game.events("hazard")


@every_system
@pytest.mark.parametrize("edge", EDGES)
def test_flee_leaves_by_the_edge_that_it_names(system, edge):
    game = duel(system, *pocket(system) if edge == "east" else (), b=(8, 4))
    last = sail(game, f"flee {edge}", 20)[-1]
    assert (game["A1"].fate, game.battle.board.ground.edge_beyond(last)) == (Fate.WITHDRAWN, edge)
    assert not game.events("hazard")


@every_system
def test_plain_flee_finds_its_way_out_of_a_pocket(system):
    game = duel(system, *(piece(system, "rock", *at) for at in ((-11, 0), (-11, 2), (-10, -2))), a=(-8, 0))
    sail(game, "flee", 20)
    assert (game["A1"].fate, game.events("hazard")) == (Fate.WITHDRAWN, [])


@every_system
def test_a_ship_that_is_in_range_but_hidden_moves_for_a_clear_line(system):
    game = duel(system, piece(system, "rock", 0, radius=2))
    board = game.battle.board
    end = sail(game, f"keep {board.gap(game['A1'], game['B1']):.0f} B1", 7)[-1]
    assert not board.blocked(end, game["B1"].at)


@every_system
def test_go_is_refused_off_the_map_and_in_a_rock(system):
    game = duel(system, piece(system, "rock", 0))
    with pytest.raises(Refusal, match=r"off the|not a hex within"):
        game.order("A1", "go 999, 0")
    with pytest.raises(Refusal, match=r"There is (a rock|an island) at .* The nearest clear place is"):
        game.order("A1", str(Go(place(system, 0))))
    with pytest.raises(Refusal, match="“go” takes a place"):
        game.order("A1", "go east")
    with pytest.raises(Refusal, match="“up” is not an edge"):
        game.order("A1", "flee up")


@every_system
def test_a_missions_moves_are_offered_first_and_to_its_own_side(system):
    middle = place(system, 0)
    hold = Objective(side="A", type="hold", score=1, at=middle, radius=2)
    game = duel(system, objectives=(hold, Objective(side="A", type="exit", score=3, edge="east")))
    assert [(each.text, each.note) for each in game.view("a").choices("A1", Phase.MOVE)[:2]] == [
        (str(Go(middle)), "Make for the middle, and stay there: 1 a round"),
        ("flee east", "Leave by the east edge: scores 3"),
    ]
    assert not {str(Go(middle)), "flee east"} & {each.text for each in game.view("b").choices("B1", Phase.MOVE)}


@every_system
def test_pilots_fight_among_rocks_and_hardly_ever_hit_one(system):
    scenario, tally = scenario_named(f"{system}/duel"), Counter()
    for seed, pilot in enumerate(("expert", "charge") * 2):
        random = Random(seed)
        terrain = tuple(piece(system, "rock", random.randint(-3, 3), r) for r in (-4, 0, 4))
        setup = scenario.battle_setup([autopilot(side, pilot) for side in "AB"], Pace.SWIFT)
        setup = setup.but(mission=setup.mission.but(terrain=terrain))
        for progress in play_out(scenario.system, setup, str(seed), random):
            for event in (event for stop in progress.stops for event in stop.report.events):
                tally["moves"] += event.kind == "moved"
                tally["collisions"] += event.kind == "hazard" or "short of" in getattr(event, "why", "")
        tally["decided"] += not progress.battle.result.timed_out
    assert tally["collisions"] <= tally["moves"] / 50
    assert tally["decided"] >= 3
