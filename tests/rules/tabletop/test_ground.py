import pytest

from rules.battle.zones import Zone
from rules.refusal import Refusal
from rules.tabletop.formations import Area
from rules.tabletop.ground import Disc, Hexes, Rectangle

DISC = Disc("km", grid=10, radius=50)
TABLE = Rectangle("MU", grid=12, width=72, depth=48, slack=0.001)


@pytest.mark.parametrize(
    ("ground", "at", "margin", "beyond", "nearest"),
    [
        (DISC, (3, 4), 0, -45, (3, 4)),
        (DISC, (60, 80), 0, 50, (30, 40)),
        (DISC, (0, -45), 10, 5, (0, -40)),
        (TABLE, (10, 40), 0, -8, (10, 40)),
        (TABLE, (75, -1), 0, 3, (72, 0)),
        (TABLE, (1, 47), 2, 1, (2, 46)),
    ],
)
def test_a_plane_says_how_far_a_place_is_over_its_edge_and_what_is_nearest(ground, at, margin, beyond, nearest):
    assert ground.beyond(at, margin) == pytest.approx(beyond)
    assert ground.nearest(at, margin) == pytest.approx(nearest)


def test_the_edge_itself_is_on_the_map():
    assert [DISC.holds(at) for at in ((30, 40), (30, 40.01))] == [True, False]
    assert [TABLE.holds(at) for at in ((72.0005, 48), (72.01, 48), (0, -0.01))] == [True, False, False]


def test_a_latecomer_heads_for_the_middle_and_a_runaway_for_the_nearest_edge():
    assert (DISC.inwards((0, 20)), TABLE.inwards((70, 24))) == (270, 180)
    assert [TABLE.way_off(at) for at in ((5, 24), (36, 40))] == [(-1, 24), (36, 49)]


@pytest.mark.parametrize(("ground", "size"), [(DISC, "within 50"), (TABLE, r"to \(72, 48\)")])
def test_a_place_is_read_as_it_is_labelled_or_refused_with_the_maps_size(ground, size):
    assert ground.read(ground.label((12.5, 7))) == (12.5, 7)
    with pytest.raises(Refusal, match=size):
        ground.read("80, 0")
    with pytest.raises(Refusal, match="not a position"):
        ground.read("north")


def test_a_zone_is_drawn_only_where_there_is_map():
    ground = Hexes(15)
    inside, at_the_rim = (Area(ground, Zone(front=(q, 0), heading=0)).outline for q in (-5, -12))
    assert len(inside) == 4
    assert max(x for x, _ in at_the_rim) == pytest.approx(-11.65)
    assert max(abs(x) + abs(y) / 3**0.5 for x, y in at_the_rim) == pytest.approx(15.5)
