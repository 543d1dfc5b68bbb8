import pytest

from rules.battle.battle_setup import Pace
from rules.battle.board import Fate
from rules.tabletop.aiming import aim
from tests.rules.systems.fullthrust.stage import SYSTEM, Stage, beam, design, ship, stock

TORPEDO, NEEDLE, PACK = ({"type": kind} for kind in ("torpedo", "needle", "submunition"))


def facing(attacker, *targets, gap=10, **options):
    enemies = [ship(each, 20 + gap, 24 + number, course=9) for number, each in enumerate(targets or [design()])]
    return Stage(ship(attacker, 20), enemies, **options)


def fired(stage):
    return [(hit.target, shot.weapon, len(shot.roll.dice)) for hit in stage.events("strike") for shot in hit.shots]


def test_armour_goes_first_but_rerolls_pass_it():
    stage = facing(design(beam(3)), design(armour=5, screens=1))
    assert stage.fire(4, 5, 6, 4, A1="fire B1") == [
        "A1 fires beams at B1 (range 10) for 4 damage: armour 5 → 2, hull 40 → 39."
    ]
    assert stage.events("strike")[0].line().dice == (
        "Beams against level 1 screens: 2 damage with 6; 1 damage with 5; missed with 4\n"
        "Each 6 rolls again: 1 damage with 4"
    )


def test_without_the_rerolls_option_a_6_earns_nothing_more():
    stage = facing(design(beam(1)), rerolls=False)
    stage.fire(6, A1="fire B1")
    assert stage.events("strike")[0].shots[0].roll.then == ()


def test_human_screens_stop_at_level_2_and_a_third_generator_is_a_spare():
    stage = facing(design(), design(screens=3))
    assert stage["B1"].screens == stage["B1"].but(lost=(2,)).screens == 2
    assert stage["B1"].but(lost=(2, 3)).screens == 1


@pytest.mark.parametrize(
    ("option", "move", "allowed"), [(False, "hold", False), (True, "hold", True), (True, "+1", False)]
)
def test_nothing_fires_aft_except_by_the_option_in_a_turn_without_thrust(option, move, allowed):
    stage = Stage(ship(design(beam(2)), 20), ship(design(beam(2)), 10), aft_fire=option)
    stage.move(A1=move)
    if not allowed:
        assert "aft arc" in stage.refusal("A1", "fire B1")
    stage.fire(A1="fire best")
    assert bool(fired(stage)) == allowed


def test_each_target_takes_a_fire_control():
    assert "Each target takes a fire control" in facing(design(beam(2, count=2)), design(), design()).refusal(
        "A1", "fire B1, B2"
    )
    stage = facing(design(beam(2, count=4), fire_controls=2), design(), design())
    stage.fire(A1="fire B1, B2")
    assert fired(stage) == [("B1", "beams", 4), ("B2", "beams", 4)]


def test_a_weapon_cannot_split_its_dice():
    assert "cannot split its dice" in facing(design(beam(3))).refusal("A1", "fire B1 beams 2")


@pytest.mark.parametrize(("controls", "weapons"), [(1, ["torpedoes"]), (2, ["torpedoes", "beams"])])
def test_torpedoes_share_one_fire_control_but_not_with_beams(controls, weapons):
    stage = facing(design(beam(2), TORPEDO, TORPEDO, fire_controls=controls))
    stage.fire(A1="fire B1")
    assert fired(stage) == [("B1", weapon, 2) for weapon in weapons]


def test_a_torpedo_ignores_screens_and_puts_half_on_armour():
    stage = facing(design(TORPEDO), design(screens=2, armour=9))
    stage.fire(3, 5, A1="fire B1")
    assert (stage["B1"].armour, stage["B1"].hull) == (6, 38)


@pytest.mark.parametrize(("face", "hull", "wrecked"), [(4, 40, []), (5, 39, []), (6, 39, ["screen"])])
def test_a_needle_passes_screens_and_armour_and_on_6_wrecks_its_mark_for_good(face, hull, wrecked):
    stage = facing(design(NEEDLE), design(screens=2, armour=5))
    stage.fire(face, A1="fire B1 needle beam screens")
    assert (stage["B1"].hull, stage["B1"].armour, stage.names("B1", stage["B1"].wrecked)) == (hull, 5, wrecked)
    assert not stage.events("repaired")


def test_needles_need_a_fire_control_for_each_system():
    stage = facing(design(NEEDLE, NEEDLE))
    stage.move()
    assert "nothing left" in stage.refusal("A1", "fire B1 needles 1 drive, B1 needles 1 fc")


def test_a_submunition_pack_ignores_screens_rerolls_and_fires_once():
    stage = facing(design(PACK, beam(1, "AS")), design(beam(1), screens=2), gap=6)
    stage.fire(4, 6, 1, 4, A1="fire B1")
    assert stage["B1"].hull == 36
    assert "no working submunitions" in stage.refusal("A1", "fire B1 subs")


@pytest.mark.parametrize(("order", "packs"), [("fire B1", 0), ("fire B1 all", 1), ("fire B1 submunitions", 1)])
def test_packs_are_saved_at_long_range_unless_named(order, packs):
    stage = facing(design(PACK, beam(2)), gap=15)
    stage.fire(A1=order)
    assert len(stage["A1"].spent) == packs


def test_a_lost_row_checks_every_working_system_and_a_drive_takes_two_hits():
    stage = facing(design(beam(1)), design(beam(2), screens=2))
    stage.edit("B1", hull=31)
    told = stage.fire(5, 6, 5, 6, 1, 6, A1="fire B1")
    assert "B1 loses row 1 of its hull, which knocks out drive, screen and class 2 beam." in told
    assert (stage["B1"].thrust, stage["B1"].screens) == (2, 1)
    stage.edit("B1", hull=21)
    stage.fire(5, 5, 4, 4, A1="fire B1")
    assert stage["B1"].thrust == 0


def test_sides_alternate_from_the_winner_and_a_ship_killed_early_never_fires():
    gunboat = design(beam(2))
    stage = Stage([ship(gunboat, 20, y) for y in (22, 24, 26)], [ship(gunboat, 30, y, course=9) for y in (22, 24)])
    stage.edit("A2", hull=1)
    orders = {"A1": "hold fire", "A2": "fire B1", "A3": "fire B1", "B1": "fire A1", "B2": "fire A2 first"}
    stage.fire(4, first="B", **orders)
    assert [each.attacker for each in stage.events("strike")] == ["B2", "A3", "B1"]
    assert (stage["A2"].fate, stage.events("out")[0].by) == ("destroyed", "B2")


@pytest.mark.parametrize(("order", "hit"), [("fire B1 then B3", ["B3"]), ("fire B1", ["B2"]), ("fire B1 only", [])])
def test_fire_at_a_lost_target_goes_to_the_next_named_or_the_best_or_nowhere(order, hit):
    stage = facing(design(beam(2)), design(), design(), design())
    stage.move()
    stage.order("A1", order)
    stage.edit("B1", fate=Fate.DESTROYED)
    stage.edit("B2", hull=5)
    assert stage.fire()[0].startswith("A1's order changes: B1 is gone, so")
    assert [target for target, *_ in fired(stage)] == hit


def test_best_uses_spare_fire_controls_for_guns_that_bear_elsewhere():
    enemies = [ship(design(), 20, 30), ship(design(), 20, 18)]
    stage = Stage(ship(design(beam(2, "FP"), beam(2, "FS"), fire_controls=2), 20), enemies)
    stage.fire(A1="fire best")
    assert sorted(fired(stage)) == [("B1", "beams", 2), ("B2", "beams", 2)]


def test_the_parts_of_slash_fire_add_up_and_table_pace_waits_for_the_rest():
    stage = facing(design(beam(2), TORPEDO, fire_controls=2), design(), design(), pace=Pace.TABLE)
    stage.move()
    assert stage.battle.turn == "A1"
    stage.order("A1", aim(stage.view("a"), "A1", "b2", "Torpedo", None))
    assert not fired(stage)
    stage.order("A1", aim(stage.view("a"), "A1", "ship b-0", None, None))
    assert fired(stage) == [("B2", "torpedoes", 1), ("B1", "beams", 2)]


def test_repairs_go_first_to_the_only_fire_control_and_one_success_undoes_one_drive_hit():
    stage = facing(design(beam(1)), design(beam(2)))
    stage.edit("B1", lost=(2, 0, 0, 1))
    stage.fire(3, 4)
    assert stage.events("repaired")[0].tries == (("fc", 3, 3), ("drive", 3, 4))
    assert (stage["B1"].thrust, stage["B1"].controls) == (2, 0)


def test_a_repair_order_is_served_first_and_hull_is_never_repaired():
    stage = facing(design(beam(1)), design(beam(2)))
    stage.edit("B1", lost=(0, 1, 2), hull=33)
    stage.fire(6, 6, 6, B1="repair class 2 beam 1, drive 2")
    assert stage.events("repaired")[0].tries == (("beam2", 1, 6), ("drive", 2, 6), ("fc", 2, 6))
    assert (stage["B1"].lost, stage["B1"].hull) == ((), 33)


@pytest.mark.parametrize(("name", "battles", "parties"), [("Goshawk", 0, 3), ("Goshawk", 22, 7), ("Wren", 0, 1)])
def test_rank_changes_repair_parties_but_never_below_1(name, battles, parties):
    assert Stage(ship(stock(name), 5, battles=battles), ship(design(), 60))["A1"].parties == parties


def test_after_30_turns_points_destroyed_win_and_a_ship_that_left_counts_half():
    stage = Stage([ship(design(), 5), ship(stock("Condor"), 5)], [ship(design(), 60), ship(stock("Goshawk"), 60)])
    stage.edit("A2", fate=Fate.WITHDRAWN)
    stage.edit("B2", fate=Fate.DESTROYED, killer="A")
    stage.battle = stage.battle.but(round=30)
    stage.move()
    assert (stage.battle.result.winner, stage.battle.result.timed_out) == ("A", True)
    assert f"277 points against {stock('Condor').points / 2:g}" in stage.battle.result.reason


def test_a_sheet_shows_rows_crew_and_systems():
    stage = facing(stock("Goshawk"))
    stage.edit("A1", hull=17, armour=0, lost=(0, 2))
    _, hull, weapons, systems = SYSTEM.display.sheet(stage.board, "A1").blocks
    assert [(row.name, row.full - row.left, row.note) for row in hull.tracks] == [
        ("Armour", 5, ""),
        ("Row 1", 6, "systems fail on 6"),
        ("Row 2", 1, "systems fail on 5+"),
        ("Row 3", 0, "systems fail on 4+"),
        ("Row 4", 0, "ship is lost"),
    ]
    assert [row.stars for row in hull.tracks[1:]] == [(5,), (4,), (3,), (2, 6)]
    assert str(weapons.tiles[0]) == "class 3 beam (range 36, F FS FP)"
    assert str(systems).startswith("Systems: drive (damaged), FTL drive, fire control (lost), fire control, ")
