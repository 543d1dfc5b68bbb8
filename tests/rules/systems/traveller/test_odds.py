"""The odds that come with a target or a fire order."""

import pytest


def note(game):
    return game.system.choices.targets(game.view("a"), "A1")[1].note


def test_a_target_and_an_order_give_the_chance_and_the_damage(battle, design):
    """33 throws in 36 hit, for hull 150, crew 30 and location 150."""
    game = battle(design(), design()).line_up()
    assert note(game) == "Plain: 92% to hit, about 302 damage; range 20, front arc"
    assert game.view("a").expect("A1", "fire B1", False) == (
        "1 battery at B1 (front arc), 92% to hit, about 302 damage"
    )


def test_the_damage_allows_for_sand_and_armour(battle, design):
    """Sand stops 15 throws in 36, and a third of the hits do 150 outside the armour."""
    game = battle(design(), design(armour=78, batteries=[(1, "missile", 1), (1, "sandcaster", 7)])).line_up()
    assert f"about {21 / 36 * 33 / 36 * 50:.0f} damage" in note(game)


def test_fighters_and_meson_kills_are_counted_in_their_own_terms(battle, design):
    assert "about 0.3 fighters" in note(battle(design(), design("Fighter squadron")).line_up())
    # 30 throws in 36 hit, and a sphere's configuration stops a tenth of those.
    assert "75% to knock out" in note(battle(design(batteries=[(1, "meson gun", 19)]), design()).line_up())


def test_an_early_order_is_weighed_from_where_the_ships_are(battle, design):
    game = battle(design(ladar=True), design())
    assert note(game) == "Plain: 42% to hit, about 138 damage; range 60, front arc, not yet pinpointed"
    assert game.view("a").expect("A1", "fire best", False).endswith("42% to hit, about 138 damage")
    assert note(battle(design(), design())).startswith("Plain: out of range")


def test_a_volley_records_its_luck(battle, design):
    game = battle(design(batteries=[(8, "beam laser-8", 6)]), design()).line_up()
    game.order("A1", "fire B1")
    game.run("fire", 6, 6, 1, 1, 3, 4)
    assert (game.told[0].expected, game.told[0].scored) == (pytest.approx(2 * 33 / 36, abs=0.001), 1)
