from dataclasses import replace

import pytest

from rules.campaign.archive_checks import MOST_SHIPS_EXPORTED
from rules.campaign.captains import captain_name
from rules.campaign.honours import Showing, feats, held, milestones

OURS = Showing("A", points=100, won=False, came_home=True, kills=0)
THEIRS, SUNK = replace(OURS, side="B"), replace(OURS, came_home=False)


@pytest.mark.parametrize(
    ("did", "others", "earned"),
    [
        ({"kills": 1, "dearest_kill": 200}, [THEIRS], ("Giant killer",)),
        ({"kills": 2, "dearest_kill": 199}, [THEIRS], ()),
        ({"kills": 1, "dearest_kill": 200, "points": None}, [THEIRS], ()),
        ({"kills": 3, "came_home": False}, [THEIRS], ("Hat trick",)),
        ({"won": True}, [replace(THEIRS, points=150)], ("Against the odds",)),
        ({"won": True}, [replace(THEIRS, points=149)], ()),
        ({"won": True}, [THEIRS, THEIRS, replace(OURS, points=None)], ()),
        ({}, [THEIRS, THEIRS], ()),
        ({}, [SUNK, SUNK, THEIRS], ("Sole survivor",)),
        ({}, [SUNK, THEIRS], ()),
        ({}, [SUNK, SUNK, OURS], ()),
        ({"health": 0.1}, [THEIRS], ("By a thread",)),
        ({"health": 0.11}, [THEIRS], ()),
        ({"health": 0.1, "came_home": False}, [THEIRS], ()),
    ],
)
def test_each_feat_has_its_threshold(did, others, earned):
    assert feats([replace(OURS, **did), *others])[0] == earned


def test_a_milestone_is_passed_once():
    assert list(milestones(0, 5)) == ["Ace", "First kill"]
    assert list(milestones(5, 19)) == []


def test_a_gms_own_honours_come_first_and_repeats_are_counted():
    honours = held(5, ["Hat trick", "Ace", "Iron Star", "Hat trick"])
    assert list(map(str, honours)) == ["Iron Star", "Hat trick ×2", "Ace", "First kill"]


def test_no_two_crews_of_a_campaign_are_given_the_same_captain():
    assert len({captain_name(crew, 3) for crew in range(MOST_SHIPS_EXPORTED)}) == MOST_SHIPS_EXPORTED
