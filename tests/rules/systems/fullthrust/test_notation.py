import pytest

from rules.refusal import Refusal
from rules.systems.fullthrust.notation import LANGUAGE

TYPED = {
    "S1 +2": ["+2,S1", "s1+2", "S 1 + 2", "1S+2", "+2 1s", "starboard 1, +2", "move S1 +2"],
    "P2 +4": ["8P2+4: 12", "8 p2 +4:12", "port 2 +4"],
    "P1 -2": ["1P−2", "p1-2"],
    "P1 S1": ["p1s1", "1p 1s"],
    "hold": ["-", "coast", "+0", "8: 8", "MD0"],
    "TP3, MD6": ["tp3 md6", "TP 3,MD 6", "tp3md6"],
    "keep 20 B1": ["Keep 20 from b1"],
    "fire best": ["fire", "FIRE at best"],
    "fire B1 beams, B2 torpedoes": ["fire beams at b1 and pulse torpedoes at b2", "fire b1 beam b2 torp"],
    "fire B1 beam3 1": ["fire b1 class 3 beam 1", "fire 1 beam 3 at B1"],
    "fire B1 needles fc": ["fire B1 needle beam fire control"],
    "fire B1 cutter 6": ["fire 6 buzz cutter shots at B1", "fire b1 buzzcutter x6"],
    "fire B1 then B2 only first": ["fire first b1 then b2 only"],
    "power thrust 2 screens 2 attacks rest": ["POWER screen 2, thrust 2", "power thrust=2 screens:2 weapons rest"],
    "power screens 10e adaf 2 drones rest": ["power drones rest adaf 2 screens 10 energy"],
    "salvo B1 2": ["salvo 2 at b1", "fire 2 salvos at B1", "launch 2 missiles at b1"],
    "salvo at 30.5 24, B1 1": ["salvo (30.5, 24) b1 1"],
    "salvo best": ["salvo", "salvos"],
    "launch": ["launch fighters", "launch attack best"],
    "launch 2 attack B1": ["launch 2 groups at B1", "launch 2 b1"],
    "attack B1 only no sprint": ["intercept b1 no sprint only"],
    "to 30 24": ["to (30, 24)"],
    "defend salvos, B1a 2 no beams": ["defend missiles then b1A 2 without beams", "defend salvo b1a 2 no beams"],
    "repair beam x3": ["repair beams 3"],
    "repair fc 2, launcher": ["repair fire control 2 and salvo launcher"],
    "P1; salvo B1; fire best; repair auto": ["p1 salvo b1 then fire best, repair"],
}


@pytest.mark.parametrize(("standard", "typed"), TYPED.items())
def test_orders_as_people_type_them(standard, typed):
    for line in (standard, *typed):
        assert "; ".join(map(str, LANGUAGE.read(line))) == standard
        assert LANGUAGE.read(line) == LANGUAGE.read(standard)


@pytest.mark.parametrize(
    "line",
    [
        *(
            "8",
            "P1 P1",
            "+1 +1",
            "F2",
            "P1; S1",
            "fire B1 lasers",
            "fire B1 0",
            "fire B1 then",
            "power",
            "power warp 2",
        ),
        *(
            "power screens 4",
            "power thrust rest attacks rest",
            "power thrust 1 thrust 2",
            "launch drones",
            "salvo 3 4 5 6 7 8.5",
        ),
        *("launch return", "defend everyone", "repair hull", "fire " + "B1 " * 13),
    ],
)
def test_a_line_that_cannot_be_read_is_refused_with_a_way_forward(line):
    with pytest.raises(Refusal, match=r"\.$"):
        LANGUAGE.read(line)


def test_counted_salvos_add_to_those_at_other_ships():
    def added(earlier, line):
        return str(LANGUAGE.read(line)[0].added_to(LANGUAGE.read(earlier)[0]))

    assert added("salvo B1 1", "fire B2 with salvos 1 shots") == "salvo B1 1, B2 1"
    assert added("salvo B1 1, B2 1", "fire B1 with 2 missiles") == "salvo B2 1, B1 2"
    assert added("salvo B1 1", "fire B2 with salvos") == "salvo B2"
