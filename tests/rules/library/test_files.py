import json
import tomllib

import pytest

from rules.documents import read_document
from rules.library.designs import inspect_file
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
        (SLOOP + "# See a.b.c.d.e.f.g, and " + "[{=," * 50_000, "notes.toml"),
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
        (SLOOP.replace('"Sloop"', "Sloop"), "not valid TOML at line 2: “name = Sloop”. Put the text in"),
        (SLOOP.replace("= 100", "= 1,000"), "“reinforcing = 1,000”. Write the number with no commas"),
        (SLOOP.replace("eye =", "eye:"), "“eye: 55”. Put = after"),
        (SLOOP.replace("= 100", "= True"), "Write true or false"),
        (SLOOP.replace("= 100", "= 1.2.3"), "“reinforcing = 1.2.3”. Expected newline"),
        (SLOOP.encode("utf-16"), "not UTF-8"),
        ('system = "univer6"\n' + SHIP * 2, "Sloop (ship 2): name: used twice"),
        ('system = "univer6"\n' + SHIP * 201, "the most is 200"),
        ('system = "univer6"\nships = 3', "must be a list"),
        (SLOOP + "#" * 2**20, "over 1 MiB"),
        ("a = " + "[" * 5000 + "]" * 5000, "nests more than"),
        ("a." * 20_000 + "a=1", "more than 5 dotted parts"),
        ("[" + "a . " * 20_000 + "a]", "more than 5 dotted parts"),
        ("'\\' = 1\n" + '"\\"#".' * 20_000 + "a=1", "more than 5 dotted parts"),
        ("a = [" + "1," * 200_000 + "]", "far more values"),
        ("".join(f"[a{n}]\n" for n in range(60_000)), "far more values"),
        (SLOOP + "".join(f"a{n} = 1\n" for n in range(2000)), "2009 items, and the most is 1000"),
        (SLOOP.replace("Sloop", "a" + "\u0301" * 200_000 + "\u0316" * 200_000), "Shorten it to 40"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_file_is_refused_with_the_cause(text, told):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert told in str(refusal.value)


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_in_text_are_no_key(quote):
    (ship,) = read(SLOOP.replace('"Sloop"', f"{quote}H.M.S. S.L.O.O.P.{quote}"))
    assert ship.design.name == "H.M.S. S.L.O.O.P."


def test_a_file_of_200_of_the_largest_ships_opens():
    guns = '[[ships.weapons]]\ntype="beam"\nclass=2\narcs=["FP","F","FS"]\n' * 78
    ships = "".join(f'[[ships]]\nname="No {n}"\nmass=300\nhull=30\nthrust=1\n{guns}' for n in range(200))
    assert len(read('system = "fullthrust"\n' + ships)) == 200


def test_a_file_full_of_mistakes_is_not_checked_to_its_end():
    ships = inspect_file({"system": "univer6", "ships": [{"name": f"No {n}"} for n in range(200)]}).ships
    assert (len(ships), ships[-1].name, ships[-1].problems) == (35, "The rest", ["not checked. Mend these first."])


@pytest.mark.parametrize("start", [b"1", b"1.", b"0x", b"1e"])
def test_a_huge_number_is_refused_before_it_is_parsed(start):
    with pytest.raises(Refusal, match="number or key of over 1000 characters"):
        read_document(b"mass = " + start + b"1" * 10**6, "ship.toml")
