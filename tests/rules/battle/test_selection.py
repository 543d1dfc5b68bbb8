"""Which ships a list, a range or a line of a block is for."""

import pytest

from rules.battle.block_lines import read_lines
from rules.battle.board import Fate
from rules.battle.selection import commanded
from rules.refusal import Refusal
from tests.skirmish import Skirmish


@pytest.fixture
def game():
    """Side A is Swift, Resolute, Bastion, Ardent, Tenacious and Merlin."""
    return Skirmish.of("univer6/fleet")


def ships(game, typed):
    return " ".join(commanded(game.view("a"), typed))


def line(game, typed):
    (found,), _ = read_lines(game.view("a"), typed)
    return " ".join(found.ships), found.order


def test_the_ways_to_write_a_list(game):
    for typed in ("A1, A3", "a1 a3", "A1 and A3", "A1,A3,", "A1 & bastion", "Swift, and Bastion", "A1 A3 Swift"):
        assert ships(game, typed) == "A1 A3"
    for typed in ("A1-A4", "A1-4", " a1 – a4 ", "A1—A4", "A1 to A4", "A1 TO 4", "A1-2, A2-A3 and Ardent"):
        assert ships(game, typed) == "A1 A2 A3 A4"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("A4-A1", "backwards. Did you mean A1-A4?"),
        ("A1-A999", "no “A999” in this battle"),
        ("A1-" + "9" * 1000, "from one code to another"),
        ("A1-B3", "two ships of one side"),
        ("A1-A2a", "two ships or two groups"),
        ("B1-B3", "You have no ship from B1 to B3"),
        ("Swift-Ardent", "from one code to another"),
        ("A1, Bastoin, A2", "“Bastoin”. Did you mean Bastion?"),
        ("A1, Viper", "B1 is not your ship"),
        ("A1, all", "cannot be part of a list"),
        (",", "There is no ship"),
        ("A1 " * 600, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_list_is_refused(game, typed, why):
    with pytest.raises(Refusal) as refusal:
        ships(game, typed)
    assert why in str(refusal.value)


def test_a_range_skips_lost_ships_and_a_team_mates_but_a_list_does_not(game):
    game.edit("A1", fate=Fate.DESTROYED)
    game.edit("A3", commander="b")
    assert ships(game, "A1-A4") == "A2 A4"
    with pytest.raises(Refusal, match="A1 is out of the battle"):
        ships(game, "A1, A2")


def test_ranges_of_ships_and_of_groups_keep_apart_and_count_past_nine(game):
    more = {code: game["A1"].but(code=code, name="") for code in ("A10", "A1a", "A2a", "A1b")}
    game.edit_board(ships={**game.battle.board.ships, **more})
    assert ships(game, "A1-A2") == "A1 A2"
    assert ships(game, "A5-10") == "A5 A6 A10"
    assert ships(game, "a1a-a2a") == "A1a A1b A2a"


@pytest.mark.parametrize("name", ["Swift, Sure", "Swift and Bastion", "A1-A3", "Jean-Luc", "And So On", "Re: Play"])
def test_a_name_wins_over_the_list_that_it_looks_like(game, name):
    game.edit("A6", name=name)
    assert ships(game, name) == "A6"
    assert ships(game, f"A2, {name} and A4") == "A2 A6 A4"
    assert line(game, f"{name}, A2: evade") == ("A6 A2", "evade")


def test_an_enemys_name_cannot_spoil_a_range_or_an_order(game):
    game.edit("B1", name="A1-A3")
    game.edit("B2", name="Fire")
    assert ships(game, "A1-A3") == "A1 A2 A3"
    assert line(game, "A1 fire best") == ("A1", "fire best")


def test_a_list_does_not_tell_a_hidden_name_from_a_wrong_one():
    game = Skirmish.of("slag/fleet")
    hidden = next(code for code, ship in game.view("a").sight.ships.items() if not ship.name)
    game.edit(hidden, name="Nemesis")
    with pytest.raises(Refusal, match="no ship in this battle called “Nemesis”"):
        ships(game, "A1, Nemesis")


def test_where_a_lines_orders_begin(game):
    for start in ("A1-A2", "A1-2", "A1 - 2", "A1 to A2:", "A1, A2 -", "Swift and Resolute—", "- A1 A2"):
        assert line(game, f"{start} close B1") == ("A1 A2", "close B1")
    for start in ("Swift -", "Swift–", "A1 —", "A1 Swift:", "A1 Merlin:"):
        assert line(game, f"{start} close B1") == ("A1", "close B1")
    assert line(game, "A1 -2 fire best") == ("A1", "-2 fire best")


@pytest.mark.parametrize("order", ["-", "-; fire best"])
def test_a_hyphen_by_itself_is_an_order(game, order):
    assert line(game, f"A1 {order}") == ("A1", order)
    assert line(game, f"A1-A2 {order}") == ("A1 A2", order)


@pytest.mark.parametrize("system", ["fullthrust", "traveller"])
def test_a_minus_is_not_a_range_even_if_the_ship_cannot_slow_so_much(system):
    game = Skirmish.of(f"{system}/fleet")
    assert line(game, "A1 - 99") == ("A1", "- 99")
    assert line(game, "A1-6 sideways") == ("A1", "-6 sideways")
    assert line(game, "A1-2: -1") == ("A1 A2", "-1")
