import pytest

from rules.battle import rulings
from rules.battle.battle_setup import Entry
from rules.battle.record import Edited, Placed
from rules.refusal import Refusal
from tests.rules.systems.fullthrust.stage import SYSTEM, Stage, beam, design, savasku, ship


def correct(stage, code, figure, value):
    ruling = Edited(by="GM", ship=code, figure=figure, value=value, reason="Test")
    stage.battle = rulings.apply(SYSTEM, stage.battle, ruling).battle


def test_a_gm_lists_lost_systems_by_name():
    stage = Stage(ship(design(beam(2, count=2)), 10), ship(design(), 30))
    correct(stage, "A1", "lost systems", "Drive, class 2 beam, drive")
    assert (stage["A1"].thrust, len(stage["A1"].working("beam"))) == (0, 1)
    with pytest.raises(Refusal, match="left to lose"):
        correct(stage, "A1", "lost systems", "fc, fc")


def test_a_corrected_hull_drains_pools_and_decides_the_ships_fate():
    stage = Stage([ship(savasku(40), 10), ship(design(), 10)], ship(design(), 30))
    stage.move(A1="power attacks rest")
    correct(stage, "A1", "hull", "13")
    assert stage.board.pools["A1"].attacks == 29
    correct(stage, "A1", "hull", "0")
    assert stage["A1"].fate == "destroyed"
    correct(stage, "A1", "hull", "1")
    assert stage["A1"].fate is None


def test_a_corrected_group_is_counted_in_its_hangar():
    stage = Stage(ship(design(hangars=1), 10), ship(design(), 70))
    stage.turn(A1="launch to 12 24")
    correct(stage, "A1a", "fighters", "2")
    assert (stage["A1a"].fighters, stage["A1"].bays[0].fighters) == (2, 2)


def test_a_savasku_brought_in_after_the_plot_can_be_fired_at_and_has_nothing_to_fire():
    stage = Stage(ship(design(beam(2)), 10), ship(design(), 30))
    stage.move()
    entry = Entry(side="B", name="Late", commander="b", design=savasku(20).model_dump(mode="json"), battles=4)
    stage.battle = rulings.apply(SYSTEM, stage.battle, Placed(by="GM", entry=entry, at="20, 24", index=2)).battle
    stage.fire(4, 4, A1="fire B2", B2="fire best", first="B")
    assert [(each.target, each.scored, each.expected) for each in stage.events("strike")] == [("B2", 2, 1.6)]
