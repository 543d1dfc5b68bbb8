import pytest

from rules.library.designs import inspect_file
from rules.library.stock_designs import stock_designs
from rules.systems.traveller import SYSTEM

HULL = {"name": "New", "shape": "box", "armour": 40, "g": 1, "agility": 1, "computer": 1, "sensors": 1, "crew": 1}


def fields(tons, weapon="missile", factor=1, count=1, **more):
    return {**HULL, "tons": tons, "batteries": [{"weapon": weapon, "factor": factor, "count": count}], **more}


def problems(written):
    (ship,) = inspect_file({"system": "traveller", **written}).ships
    assert bool(ship.design) != bool(ship.problems)
    return " ".join(ship.problems)


@pytest.mark.parametrize(
    ("fits", "too_much", "refusal"),
    [
        (fields(5, count=4), fields(199, count=5), "they use 5 mounts, and 199 tons has room for 4"),
        (fields(800, factor=9), fields(799, factor=9), "they use 30 mounts, and 799 tons has room for 28"),
        (fields(50, "fusion gun", 6), fields(50, "fusion gun", 7), "they use 6 mounts"),
        (fields(1000, "meson gun"), fields(999, "meson gun"), "needs 1,000 tons, not 999"),
        (fields(2000, "meson gun", 18), fields(2000, "meson gun", 19), "needs 3,000 tons, not 2,000"),
        (fields(8000, "meson gun", 27), fields(7999, "meson gun", 26), "needs 8,000 tons"),
        (fields(3500, "particle accelerator", 27), fields(3499, "particle accelerator", 10), "needs 3,500 tons"),
        (fields(100, jump=1), fields(99, jump=1), "jump: it needs 100 tons, not 99"),
        (fields(100, meson_screen=1), fields(99, meson_screen=1), "meson_screen: it needs 100 tons"),
        (fields(20, crew=20), fields(20, crew=21), "crew: 20 tons has room for 20, not 21"),
        (fields(400, sensors=6), fields(399, sensors=6), "sensors: 399 tons has room for 4, not 6"),
    ],
)
def test_a_new_design_must_fit_its_hull(fits, too_much, refusal):
    assert not problems(fits)
    assert refusal in problems(too_much)


@pytest.mark.parametrize(
    "written", [fields(5, "meson gun", 27, crew=20_000), fields(20, "particle accelerator", 9, fighters=50)]
)
def test_what_is_too_big_to_import_still_opens_and_has_a_price_if_it_was_stored(written):
    assert "they use 30 mounts" in problems(written)
    stored = SYSTEM.shipyard.read_design(written, {})
    SYSTEM.shipyard.audit(stored, None)
    assert SYSTEM.shipyard.points(stored, SYSTEM.shipyard.ladder(stored).ranks[0]) > 0


def test_every_stock_design_could_be_imported():
    for each in stock_designs("traveller"):
        SYSTEM.shipyard.check_new(each.design)
