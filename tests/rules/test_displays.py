"""What every system says of a ship in its status line, and of its parts."""

import pytest

from rules.battle.board import Fate
from rules.names import counted
from tests.skirmish import Skirmish

SYSTEMS = ["fullthrust", "loe", "slag", "traveller", "univer6"]


def lost(game, code, **damage):
    before = game.system.display.parts(game.view("a").sight, code)
    game.edit(code, **damage)
    return [
        counted(count, name) for name, count in (before - game.system.display.parts(game.view("a").sight, code)).items()
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_ship_keeps_its_class_when_it_is_out(system):
    game = Skirmish.of(f"{system}/duel")
    for fate in (None, Fate.DESTROYED):
        game.edit("A1", fate=fate)
        assert game.system.display.summary(game.view("a").sight, "A1").design == game["A1"].design.name


def test_a_contact_has_no_class_and_no_parts():
    game = Skirmish.of("slag/duel")
    sight = game.view("a").sight
    assert (game.system.display.summary(sight, "B1").design, game.system.display.parts(sight, "B1")) == ("", {})


def test_full_thrust_counts_each_hit_on_a_drive():
    game = Skirmish.of("fullthrust/duel")
    places = game["A1"].design.places
    assert lost(game, "A1", lost=(*places["drive"], *places["beam"][:2])) == ["1 drive stage", "2 beams"]


def test_slag_names_its_boxes_but_leaves_the_hull_to_its_gauge():
    game = Skirmish.of("slag/duel")
    numbers = {box.kind: box.number for box in game["A1"].design.boxes}
    assert lost(game, "A1", lost=(numbers["H"], numbers["S"])) == ["1 sensor"]


def test_traveller_counts_batteries():
    game = Skirmish.of("traveller/duel")
    assert lost(game, "A1", damage={"weapons": 200}) == ["2 beam batteries"]


def test_univer6_counts_cells():
    game = Skirmish.of("univer6/duel")
    assert lost(game, "A1", grid=game["A1"].grid.replace("W", "w", 3)) == ["3 Weapons cells"]
