import json
import tomllib

import pytest

from rules.library.designs import inspect_file
from rules.library.documents import read_document
from rules.refusal import Refusal

SLOOP = """\
system = "univer6"
name = "Sloop"
engine = 40
weapons = 40
life_support = 10
cargo = 10
reinforcing = 100
eye = 55
ace = 35
"""
SHIP = "[[ships]]\n" + SLOOP.partition("\n")[2]


def read(text, filename="ship.toml"):
    return inspect_file(read_document(text if isinstance(text, bytes) else text.encode(), filename)).blueprints()


@pytest.mark.parametrize(
    ("text", "filename"),
    [
        ("\ufeff" + SLOOP.replace("\n", "\r\n"), "ship.toml"),
        (SLOOP.replace("engine", "Engines").replace("life_support", '"Life Support"'), "ship.txt"),
        (SLOOP.replace('"univer6"', '" Univer6 "').replace('"Sloop"', '" Sloop "').replace("= 55", '= "55"'), "a.toml"),
        (SLOOP.replace("\n", "\r").replace("= ", "=\u00a0"), "pasted.toml"),
        (json.dumps(tomllib.loads(SLOOP)), "SHIP.JSON"),
        ('system = "univer6"\nname = "My fleet"\n' + SHIP, "fleet.toml"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same_as_a_clean_one(text, filename):
    assert read(text, filename) == read(SLOOP)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (SLOOP.replace("eye = 55", "eye = 96"), "Sloop: eye: “96” will not do. It should be less than or equal to 95"),
        (SLOOP.replace("ace = 35", "ace = 4"), "Sloop: ace: “4” will not do"),
        (SLOOP.replace("= 100", "= 501"), "Sloop: reinforcing: “501” will not do"),
        (SLOOP.replace("= 100", "= true"), "not true or false"),
        (SLOOP.replace("eye", "eyes"), "Sloop: eyes: no such field"),
        (SLOOP.replace('name = "Sloop"', ""), "Ship 1: name: missing"),
        (SLOOP.replace("univer6", "universe6"), "Did you mean univer6?"),
        (SLOOP.partition("\n")[2], "does not say its system"),
        (SLOOP + "Eye = 60", "“eye” is given twice"),
        (SLOOP.replace('"Sloop"', "Sloop"), "not valid TOML: Invalid value (at line 2"),
        (SLOOP.encode("utf-16"), "not UTF-8"),
        ('system = "univer6"\n' + SHIP * 2, "Sloop (ship 2): name: used twice"),
        ('system = "univer6"\n' + SHIP * 201, "the most is 200"),
        ('system = "univer6"\nships = 3', "must be a list"),
        (SLOOP + "#" * 2**20, "over 1 MiB"),
        ("a = " + "[" * 5000 + "]" * 5000, "nests more than"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_file_is_refused_with_the_cause(text, told):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert told in str(refusal.value)
