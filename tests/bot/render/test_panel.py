"""What the panel says of the chosen ship."""

from types import SimpleNamespace

import pytest

from bot.render import maps
from bot.render import panel as panels
from bot.render.panel_controls import Place
from rules.battle.board import Phase
from tests.skirmish import Skirmish


@pytest.fixture
def shown(monkeypatch):
    monkeypatch.setattr(panels, "roll_call", lambda seen: "")
    return lambda game: panels.panel(SimpleNamespace(view=game.view("a"), battle=1), Place("A1"))


def outlook(message):
    return message.embeds[0].fields[-1].value


def test_targets_come_before_nearer_enemies_that_say_why_there_is_no_shot(shown):
    game = Skirmish.of("traveller/fleet")
    game.ready()
    game.edit("A1", at=(0, 0), heading=0, pinpointed=("B4",))
    for number in range(1, 5):
        game.edit(f"B{number}", at=(5 * number, 0))
    first, second, _ = outlook(shown(game)).splitlines()
    assert first.startswith("`B4`")
    assert second.endswith("range 5, no shot (not pinpointed by its sensors)")


@pytest.mark.parametrize(("at", "why"), [((30, 20), "(aft arc)"), ((70, 24), "(too far: it reaches 36)")])
def test_a_plotted_ship_says_why_it_would_have_no_shot(shown, at, why):
    game = Skirmish.of("fullthrust/duel")
    game.edit("A1", at=(30, 24), facing=12, velocity=0)
    game.edit("B1", at=at, velocity=0)
    assert outlook(shown(game)).endswith(f"no shot {why}")


def test_a_ship_that_cannot_steer_says_why(shown):
    game = Skirmish.of("traveller/duel")
    game.edit("A1", swung=True, at=(2.67, 1.16), heading=0, speed=4)
    message = shown(game)
    assert "swung off course to aim its spinal mount. It will carry on to (6.7, 1.2)." in outlook(message)
    assert "no orders (cannot steer)" in message.embeds[0].description
    assert "A1 move: cannot steer" in str(message.controls)


def test_a_move_is_previewed_against_the_ship_that_it_names():
    view = Skirmish.of("traveller/fleet").view("a")
    for enemy in "B1", "B2", "B3":
        assert f"if {enemy} coasts" in view.expect("A1", f"close {enemy}")


def test_the_footer_names_the_ships_that_need_an_order(shown):
    assert shown(Skirmish.of("loe/duel")).embeds[0].footer.text == "❗ A1 still needs a move order"


def test_the_maps_text_has_a_line_a_ship():
    text = maps.battle_map(Skirmish.of("univer6/duel").view("a"), None).embeds[0].description
    assert text.splitlines() == ["`A1` (-8, 0), facing east", "`B1` (8, 0), facing west"]


def test_a_fire_order_is_set_off_from_its_note(shown):
    game = Skirmish.of("fullthrust/duel")
    game.order("A1", "fire best")
    view = game.view("a")
    message = panels.panel(SimpleNamespace(view=view, battle=1), Place("A1", Phase.FIRE))
    assert outlook(message).startswith("**fire best**: ")
