import json

import pytest
from click.testing import CliRunner

from bot.cli.resolve import resolve_group
from rules.ranks import GREEN, VETERAN
from rules.reference.resolving import read_procedure
from rules.refusal import Refusal
from rules.systems.slag.procedures import Boarding, Hit

RESOLVE = resolve_group()
KEM = "ram --size -1 --thrust 10 --target-size 6 --target-thrust 2 --armour 3"
HELPING_EYE = "tow --engines 9 --size 4 --thrust 4 --load"


def resolved(line):
    done = CliRunner().invoke(RESOLVE, ["slag", *line.split(), "--json"], catch_exceptions=False)
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("hit --sensors 4 --size 4 --evasion 1 --range 7", 0),
        ("hit --sensors 4 --size 4 --evasion 1 --range 8", -1),
        ("hit --sensors 4 --size 1 --ecm 1 --evasion 5 --range 0 --short", 1),
        ("hit --sensors -2 --size 4 --evasion 4 --range 0 --close", 2),
        ("hit --sensors -2 --size 0 --evasion 5 --range 0 --close --short --attackers 2 --tracking 2", 2),
        ("damage --strength 5 --dm -1 --graser", 5),
        ("damage --strength 4 --dm -2", 2),
        ("damage --strength 11 --armour 3 --dm -3", 5),
        ("damage --strength 5 --armour 6 --ablative 2 --dm -1 --hits 3", 3),
        (KEM, 0),
        (f"{KEM} --kinetic", 8),
        ("ram --size 0 --thrust 5 --target-size 1 --target-thrust 5 --armour 0", 0),
        ("ram --size -1 --thrust 0.1 --target-size 5 --target-thrust 0.01 --armour 0 --kinetic", 4),
        ("missiles --count 5 --point-defence 4", 1),
        ("missiles --count 5 --point-defence 4 --warhead stand", 3),
        ("missiles --count 5 --point-defence 2 --warhead pointblank", 1),
        ("missiles --count 5 --margin -5", 0),
        ("missiles --count 6 --margin -5", 1),
        ("boarding --parties 2 --defenders 1 --size 4", {"captured": True, "rounds": 3, "parties": 2}),
        ("boarding --parties 2 --defenders 2 --size 4", {"captured": False, "rounds": 2, "parties": 0}),
        ("crew --cost 16 --rank recruit", 11.2),
        ("crew --cost 16 --rank vet", 19.2),
        ("crew --cost 10 --rank genius", 17),
        (f"{HELPING_EYE} 4", 4),
        (f"{HELPING_EYE} 5", 3),
        (f"{HELPING_EYE} 6", 2),
        ("skim --thrust 2 --drift 2 --streamlined", {"skim": True, "hover": False}),
        ("skim --thrust 4 --armour 4 --dm -1", {"skim": True, "hover": True}),
        ("skim --thrust 4 --unmanned", {"skim": False, "hover": True}),
        ("speed --sectors 6", 100),
        ("speed --sectors 180", 3000),
        ("speed --sectors 0.5", pytest.approx(8.33, abs=0.01)),
    ],
)
def test_the_worked_examples_come_out_of_the_command_line(line, result):
    assert resolved(line)["result"] == result


def test_the_working_follows_the_armour_down():
    assert resolved("damage --strength 5 --armour 6 --ablative 2 --dm -1 --hits 3")["working"] == [
        "Strength 5 against armour 6: nothing through. It loses 0 boxes. A box of ablative armour burns away.",
        (
            "Strength 5 against armour 4: 1 through, less 1 for the target's bulk (but 1 always counts). It loses"
            " 1 box. A box of ablative armour burns away."
        ),
        "Strength 5 against armour 2: 3 through, less 1 for the target's bulk. It loses 2 boxes.",
        "It loses 3 boxes, picked in turn by owner and attacker. Its Armour is 2.",
    ]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("hit --sensors 4 --size 4 --evasion 1 --range 1 --close", "Give range 0"),
        ("damage --strength 5 --armour 1 --ablative 1", "at least 2"),
        ("speed --sectors nan", "sectors"),
    ],
)
def test_what_cannot_happen_is_refused(line, told):
    with pytest.raises(Refusal, match=told):
        resolved(line)


def test_a_crew_brings_its_chosen_bonuses():
    hit = read_procedure(Hit, {"sensors": 4, "size": 4, "evasion": 1, "range": 8})
    crews = [(VETERAN, None), (VETERAN, "Evasion +1, ECM +1"), (GREEN, "Sensors -1, Initiative -1")]
    assert [hit.with_crew(*each).sensors for each in crews] == [5, 4, 3]
    boarding = read_procedure(Boarding, {"parties": 1, "defenders": 1, "size": 1})
    assert boarding.with_crew(VETERAN, "Sensors +1, Boarding +1").skill == 1
