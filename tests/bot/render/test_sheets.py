"""Sheets as pictures: what can be told apart in grey, and that nothing a design may hold is cut off."""

from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from bot.render.pictures.sheets.page import MARGIN, WIDTH, Heading, draw_sheet
from bot.render.pictures.sheets.paper import legible, wrap
from bot.render.sheets import ship_sheet
from bot.render.text import ALT_TEXT, size
from rules.battle.battle_setup import Player
from rules.battle.sheet import Cell, Grid, Icon, Role, Row, Sheet, State, Table, Tile, Tiles, Track, Tracks
from rules.library.stock import scenario_named
from rules.systems.fullthrust.board import Group
from tests.skirmish import Skirmish

ARCS = ("F", "FS", "AS", "A", "AP", "FP")
GUN = Tile("gun", Role.WEAPON, "3")


def grey(*blocks, heading=None):
    return Image.open(BytesIO(draw_sheet(Sheet("Frigate", blocks=blocks), heading or Heading()))).convert("L")


def changed(first, second):
    """How many pixels differ plainly."""
    return ImageChops.difference(first, second).point(lambda level: 255 * (level > 48)).histogram()[255]


def all_differ(blocks, by):
    return all(changed(*pair) > by for pair in combinations(map(grey, blocks), 2))


def test_states_icons_and_arcs_differ_without_colour():
    assert all_differ((Tiles("", (replace(GUN, state=state),)) for state in State), by=150)
    assert all_differ((Tiles("", (replace(GUN, symbol=icon),)) for icon in Icon), by=100)
    rings = (tuple((arc, arc == covered) for arc in ARCS) for covered in ARCS)
    assert all_differ((Tiles("", (replace(GUN, arcs=ring),)) for ring in rings), by=400)


def test_whole_starred_round_and_lost_boxes_differ_without_colour():
    tracks = Track("", 1, 1), Track("", 1, 1, stars=(1,)), Track("", 1, 1, Role.DEFENCE), Track("", 0, 1)
    assert all_differ((Tracks("", (track,)) for track in tracks), by=150)


def test_what_is_lost_can_still_be_read():
    assert all_differ((Tiles("", (replace(GUN, name=name, state=State.LOST),)) for name in ("gun", "mine")), by=100)
    assert all_differ((Table("", (), (Row(name, (), lost=True),)) for name in ("gun", "mine")), by=100)
    assert all_differ((Grid(((Cell(letter, Role.DRIVE, lost=True),),), ()) for letter in "EW"), by=60)


def test_a_long_track_wraps_and_keeps_its_last_box_in_sight():
    assert all_differ((Tracks("", (Track("Row 1", 75, 75, stars=stars),)) for stars in ((), (75,))), by=50)


def test_a_figure_wraps_with_its_name():
    assert wrap("3 shots, hits on 9+, range 3", 22, 230) == ("3 shots, hits on 9+,", "range 3")


@pytest.mark.parametrize(
    ("name", "drawn"), [("Épée", "Épée"), ("Аврора 🚀", "Аврора"), ("大和", ""), ("IJN 大和", "IJN"), ("نجمة", "")]
)
def test_only_what_the_font_can_write_is_drawn(name, drawn):
    assert legible(name) == drawn


def test_the_class_heads_a_sheet_whose_name_cannot_be_drawn():
    assert not changed(grey(heading=Heading("大和")), grey())
    assert changed(grey(heading=Heading("Yamato")), grey()) > 1000


def test_the_widest_name_shows_to_its_last_letter():
    assert changed(*(grey(heading=Heading("W" * 39 + last, "A30", "A", "surrendered")) for last in "WM")) > 10


@pytest.mark.parametrize("system", ["fullthrust", "loe", "slag", "traveller", "univer6"])
def test_a_sheet_is_a_picture_with_alt_text_and_no_fields(system):
    game = Skirmish.of(f"{system}/duel")
    ship = game["A1"]
    message = ship_sheet(game.view("a"), ship)
    (picture,), (embed,) = message.files, message.embeds
    assert picture.alt_text.startswith(f"Sheet of A1 {ship.name}, {ship.design.name}, {ship.rank} crew")
    assert size(picture.alt_text) <= ALT_TEXT
    assert not embed.fields
    drawn = Image.open(BytesIO(picture.content))
    assert drawn.width == WIDTH
    assert len(drawn.crop((WIDTH - MARGIN, 0, WIDTH, drawn.height)).getcolors()) == 1


def test_a_contact_has_no_picture():
    view = Skirmish.of("slag/duel").view("a")
    message = ship_sheet(view, view.ship("B1"))
    assert (message.embeds[0].title, message.files) == ("B1", ())


def test_a_class_that_cannot_be_drawn_is_given_as_text():
    game = Skirmish.of("loe/duel")
    assert "Destroyer" not in ship_sheet(game.view("a"), game["A1"]).embeds[0].description
    game.edit("A1", design=game["A1"].design.but(name="駆逐艦"))
    assert "駆逐艦" in ship_sheet(game.view("a"), game["A1"]).embeds[0].description


def test_a_word_that_is_far_too_wide_is_broken_and_not_shrunk():
    lines = wrap("W" * 40, 22, 200)
    assert ("".join(lines), len(lines)) == ("W" * 40, 4)


@pytest.mark.parametrize(
    ("system", "fields", "says"),
    [
        ("fullthrust", {"mass": 1, "hull": 1, "thrust": 0, "ftl": False}, "Row 1 1 of 1."),
        ("fullthrust", {"mass": 300, "hull": 300, "thrust": 0, "ftl": False}, "Row 4 75 of 75."),
        ("fullthrust", {"savasku": 300}, "A point of thrust (30), Screens, level 1 / 2 / 3 (30 / 60 / 120)"),
        ("loe", {"hull": "Galley"}, "Option slots, 0 of 4 filled: Empty."),
    ],
)
def test_the_barest_and_largest_designs_are_drawn(system, fields, says):
    duel = scenario_named(f"{system}/duel")
    setup = duel.battle_setup([Player(id=side.lower(), name=side, side=side) for side in duel.sides])
    design = duel.system.shipyard.read_design({"name": "Odd", **fields}, {})
    first = setup.entries[0].but(design=design.model_dump(mode="json"))
    game = Skirmish(duel.system, setup.but(entries=(first, *setup.entries[1:])))
    assert says in ship_sheet(game.view("a"), game["A1"]).files[0].alt_text


def test_a_fighter_group_has_a_sheet_of_its_own():
    game = Skirmish.of("fullthrust/duel")
    group = Group(code="A1a", side="A", at=(5, 5), parent="A1", bay=0, fighters=4, endurance=6, mission="")
    game.edit_board(ships={**game.battle.board.ships, "A1a": group})
    said = ship_sheet(game.view("a"), group).files[0].alt_text
    assert said == "Sheet of A1a, Fighter group, from A1. What is left: Fighters 4 of 6, Endurance 6 of 6."
