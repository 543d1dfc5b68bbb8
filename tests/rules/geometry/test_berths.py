from itertools import islice

import pytest

from rules.geometry.hexes import berths, distance


def fleets(sides, out, **options):
    return [[at for at, _ in islice(berths(side, sides, out, **options), 30)] for side in range(sides)]


@pytest.mark.parametrize("sides", [2, 3, 4])
@pytest.mark.parametrize("out", range(2, 14))
def test_sides_that_are_drawn_in_still_have_room(sides, out):
    places = [at for fleet in fleets(sides, out, draw_in=True) for at in fleet]
    assert len(set(places)) == 30 * sides
    assert max(map(distance, places)) <= 15


@pytest.mark.parametrize("sides", [3, 4])
@pytest.mark.parametrize("out", [3, 8, 13])
def test_every_side_sees_the_same_battle_from_its_berths(sides, out):
    places = fleets(sides, out, draw_in=True)

    def outlook(fleet):
        return [(distance(at), sorted(distance(at, other) for each in places for other in each)) for at in fleet]

    assert all(outlook(fleet) == outlook(places[0]) for fleet in places)


@pytest.mark.parametrize(("sides", "nearest"), [(3, 5), (4, 6)])
def test_drawing_in_brings_more_than_two_sides_nearer(sides, nearest):
    assert {distance(fleet[0]) for fleet in fleets(sides, 3, draw_in=True)} == {nearest}
    assert fleets(sides, 13, draw_in=True) == fleets(sides, 13) == fleets(sides, 3)
