"""The wording that every system shares."""

import pytest

from rules.tabletop import event_text as words


@pytest.mark.parametrize(
    ("faces", "told"),
    [
        ((2, 9, 7, 6), "on target with 9, 7; missed with 2, 6"),
        ((8,), "on target with 8"),
        ((1, 1), "missed with 1, 1"),
    ],
)
def test_every_die_is_told_under_what_it_did(faces, told):
    assert words.tested("Aim", faces, lambda face: face >= 7, words.AIMED) == f"Aim: {told}"


def test_a_roll_off_gives_the_dice_that_broke_ties():
    assert words.rolled_off("Ties", [("A", (4, 9)), ("B", (4, 2))]) == "Ties: A rolls 4 then 9; B rolls 4 then 2"


@pytest.mark.parametrize(
    ("shots", "hits", "stopped", "intercepted", "told"),
    [
        (9, 4, {"dodged": 2}, 0, "9 shots, 6 on target, 2 dodged: 4 hits"),
        (9, 4, {"dodged": 0}, 0, "9 shots: 4 hits"),
        (1, 0, {}, 0, "1 shot: no hits"),
        (6, 1, {"evaded": 0, "screened": 2}, 1, "6 shots, 1 intercepted, 3 on target, 2 screened: 1 hit"),
    ],
)
def test_shots_are_followed_to_their_hits(shots, hits, stopped, intercepted, told):
    assert words.shots_to_hits(shots, hits, stopped, intercepted) == told


def test_only_figures_that_changed_are_told():
    assert words.changed({"armour": (2, 2), "hull": (1800, 950)}) == "hull 1,800 → 950"


def test_like_things_are_counted_together():
    assert words.tallied(["jump drive", "hull", "bridge", "hull"]) == "jump drive, hull ×2 and bridge"


@pytest.mark.parametrize(
    ("path", "told"),
    [
        ("E1", "1 hex east"),
        ("NE3 W1 SW12", "3 hexes north-east, 1 west and 12 south-west"),
        ("SE0.5", "0.5 hexes south-east"),
    ],
)
def test_compass_legs_are_spelled_out(path, told):
    assert words.legs(path, "hex", "hexes") == told


def test_facings_and_headings_run_anticlockwise_from_east():
    assert [words.compass(facing) for facing in (0, 1, 2, 5)] == ["east", "north-east", "north-west", "south-east"]
    assert [words.nearest_compass(heading) for heading in (22, 23, 90, 350)] == ["east", "north-east", "north", "east"]
