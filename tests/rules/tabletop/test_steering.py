from rules.geometry.hexes import distance
from rules.geometry.legs import walk
from rules.tabletop.ground import Hexes
from rules.tabletop.pieces import Tabletop
from rules.tabletop.steering import best_steps, moves_on_map, off_range, stop_short

GROUND = Hexes(3)
EASTWARDS = [(q, 0) for q in range(6)]


class SmallMap(Tabletop):
    @property
    def ground(self):
        return GROUND


BOARD = SmallMap(ships={})


def best_hex(start, move, costs, taken=()):
    return walk(start, best_steps(BOARD, start, move, costs, taken))[-1]


def test_the_best_hex_is_free_and_on_the_map_and_later_costs_settle_ties():
    def eastmost(at):
        return -at[0]

    assert best_hex((2, 0), 3, [eastmost, lambda at: at[1]]) == (3, -3)
    assert best_hex((2, 0), 3, [eastmost, lambda at: at[1]], taken={(3, -3)}) == (3, -2)
    assert best_hex((2, 0), 0, [eastmost]) == (2, 0)


def test_a_ship_that_cannot_have_its_range_would_rather_be_too_near():
    at_range_2 = {(q, r) for q in range(-2, 3) for r in range(-2, 3) if distance((q, r)) == 2}
    assert distance(best_hex((3, 0), 2, [off_range(BOARD, (0, 0), 2)], taken=at_range_2)) == 1


def test_a_track_counts_only_until_it_first_leaves_the_map():
    assert moves_on_map(GROUND, EASTWARDS) == 3
    assert moves_on_map(GROUND, EASTWARDS[:3]) == 2
    assert moves_on_map(GROUND, [(3, 0), (4, 0), (3, 0)]) == 0


def test_a_ship_passes_through_others_but_stops_short_of_them():
    assert stop_short(EASTWARDS, {(2, 0): "B1"}) == (5, "")
    assert stop_short(EASTWARDS, {(5, 0): "B1", (4, 0): "B2"}) == (3, "it stops short, as B2 is in the way")
