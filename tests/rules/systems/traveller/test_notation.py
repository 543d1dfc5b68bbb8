import pytest

from rules.refusal import Refusal
from rules.systems.traveller.orders import LANGUAGE


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        ("l30+2", "L30 +2"),
        ("  Turn RIGHT 45°, −1", "R45 -1"),
        ("move 20 degrees port and accelerate 3", "L20 +3"),
        ("brake 2 starboard 10", "R10 -2"),
        ("speed +2", "+2"),
        ("course 450, speed 6", "heading 90 speed 6"),
        ("stop", "speed 0"),
        ("hold", "coast"),
        ("L0", "coast"),
        ("Broadside", "broadside nearest"),
        ("broadside on b2", "broadside B2"),
        ("keep 40 from b1 and fire", "keep 40 B1; fire best"),
        ("evade, flicker 3, hold fire", "evade; flicker 3; hold fire"),
        ("flicker off", "flicker 0"),
        ("fire at b1", "fire B1"),
        ("fire 2 missiles at b1 and 3 at b2", "fire B1 2 missile, B2 3"),
        ("fire b1 lasers at b2", "fire B1, B2 laser"),
        ("fire B1 with spinal meson gun, B2 x4 beam lasers, best", "fire B1 spinal, B2 4 beam, best"),
        ("fire nukes at nearest", "fire nearest nuclear"),
        ("fire b1 120 batteries", "fire B1 120"),
        ("fire b1 then b2 steady only", "fire B1 then B2 only steady"),
        ("tactics on defense; repair Power Plant", "tactics defence; repair power"),
        ("tactics b2; repair maneuver drive", "tactics B2; repair manoeuvre"),
        ("repair", "repair best"),
    ],
)
def test_orders_as_people_type_them(typed, spelled):
    assert "; ".join(map(str, LANGUAGE.read(typed))) == spelled
    assert LANGUAGE.read(spelled) == LANGUAGE.read(typed)


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("left", "is not a move"),
        ("move", "is not a move"),
        ("°", "is not a move"),
        ("L1000", "is not a move"),
        ("L10 R10", "one turn and one change of speed"),
        ("+1 speed 4", "one turn and one change of speed"),
        ("L10; evade", "one order of each kind"),
        ("fire B1 0", "at least 1 battery"),
        ("fire B1 torpedo", "“torpedo” is not a target"),
        ("flicker", "takes a step"),
        ("tactics best", "tactics attack"),
        ("repair hull", "cannot repair “hull”"),
    ],
)
def test_what_cannot_be_read(typed, refusal):
    with pytest.raises(Refusal, match=refusal):
        LANGUAGE.read(typed)
