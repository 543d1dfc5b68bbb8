"""Orders as they were typed into 0.2.0, with the spellings that it gave them. They must mean the same for good."""

import json
from pathlib import Path

import pytest

from rules.systems import SYSTEMS

ORDERS = json.loads(Path(__file__).with_name("orders_of_0.2.0.json").read_text("utf-8"))
LORDS_OF_ETHER_ARMAMENT = (
    ("torpedo", "Torpedo banks"),
    ("greek", "Greek fire projectors"),
    ("vector", "Vector cannon"),
    ("heavy-rifle", "Heavy naval rifles"),
    ("light-rifle", "Light naval rifles"),
    ("flak", "Flak guns"),
)


@pytest.mark.parametrize("system", ORDERS)
def test_an_order_of_0_2_0_means_the_same(system):
    armament = LORDS_OF_ETHER_ARMAMENT if system == "loe" else ()

    def spelled(line):
        return "; ".join(map(str, SYSTEMS[system].language.read_with(line, armament)))

    assert {typed: spelled(typed) for typed in ORDERS[system]} == ORDERS[system]
    assert all(spelled(spelling) == spelling for spelling in ORDERS[system].values())
