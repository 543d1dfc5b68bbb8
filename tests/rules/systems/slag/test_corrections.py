import pytest

from rules.battle.board import Fate
from rules.refusal import Refusal
from tests.rules.systems.slag.arena import SLAG, Arena

ENEMY = ("B", "SDB", (15, 0))


def correct(arena, code, figure, value):
    arena.battle = arena.battle.but(board=SLAG.corrections.edit(arena.battle.board, code, figure, value))


@pytest.fixture
def carrier():
    return Arena(("A", "SDB", (0, 0), {"craft": ["Vector", "Vector"]}), ENEMY)


@pytest.fixture
def tow():
    arena = Arena(("A", "Helping Eye", (0, 0)), ("A", "SDB", (0, 0), {"craft": ["Vector"]}), ENEMY)
    arena.play(A1="clamp A2", A2="launch none")
    assert (arena["A1"].load, arena["A2"].towed_by) == (3, "A1")
    return arena


def test_craft_are_lost_with_their_bay_or_their_carrier_and_come_back_with_it(carrier):
    for lost, destroyed in (("HG", ["A2"]), ("HG H H H H", ["A1", "A2", "A3"]), ("HG", ["A2"]), ("none", [])):
        correct(carrier, "A1", "lost boxes", lost)
        assert [code for code in ("A1", "A2", "A3") if carrier[code].fate is Fate.DESTROYED] == destroyed


def test_a_craft_that_is_brought_back_without_its_carrier_is_on_the_map(carrier):
    correct(carrier, "A1", "lost boxes", "H H H H")
    correct(carrier, "A2", "lost boxes", "none")
    assert [ship.code for ship in carrier.battle.board.in_flight()] == ["A2", "B1"]


@pytest.mark.parametrize(("code", "hull"), [("A1", "H H H H H"), ("A2", "H H H H")])
def test_destroying_either_ship_ends_a_tow(tow, code, hull):
    correct(tow, code, "lost boxes", hull)
    assert (tow[code].fate, tow["A1"].load, tow["A2"].towed_by) == (Fate.DESTROYED, 0, None)


def test_what_a_ship_holds_moves_with_it_and_not_alone(tow):
    correct(tow, "A1", "position", "3, 2")
    assert {tow[code].at for code in ("A1", "A2", "A3")} == {(3, 2)}
    for code, holder in (("A2", "A1"), ("A3", "A2")):
        with pytest.raises(Refusal, match=f"Set the position of {holder}"):
            correct(tow, code, "position", "0, 0")
