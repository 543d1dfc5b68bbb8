import math
from itertools import combinations

import pytest

from rules.systems import SYSTEMS
from rules.war.seats import new_war
from rules.war.worlds import generate_map


@pytest.mark.parametrize("factions", [2, 3, 4])
def test_the_map_is_the_same_from_every_home_and_its_worlds_are_well_apart(factions):
    for seed in "abcdefgh":
        chart = generate_map(factions, seed)
        outlooks = [
            sorted((lanes, chart.worlds[id].value, len(chart.neighbours(id))) for id, lanes in away.items())
            for away in map(chart.distances, chart.homes)
        ]
        assert outlooks == outlooks[:1] * factions
        assert len(outlooks[0]) == len({world.name for world in chart.worlds}) == 4 * factions + 1
        assert len(set(chart.lanes)) == len(chart.lanes)
        assert min(chart.distances(one)[other] for one, other in combinations(chart.homes, 2)) == 3
        assert min(math.dist(one.at, other.at) for one, other in combinations(chart.worlds, 2)) > 0.24


def test_the_seed_decides_the_map():
    assert generate_map(3, "a") == generate_map(3, "a") != generate_map(3, "b")


def test_a_war_at_sea_is_for_ports():
    assert [id for id, system in SYSTEMS.items() if new_war(system, "1").map.noun == "port"] == ["loe"]
