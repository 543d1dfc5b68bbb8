"""A second /fire, which does the same in every system."""

import pytest

from tests.bot.commands.forms import orders_in_force

# A ship with two fire controls or more, and two parts of its fire, each with its spelling at B1 or B2.
SPLITS = {
    "univer6": ("A2", {"shots": 2}, "{} 2", {"shots": 3}, "{} 3"),
    "traveller": ("A2", {"weapon": "missiles"}, "{} missile", {"weapon": "pulse", "shots": 1}, "{} 1 pulse"),
    "loe": ("A1", {"weapon": "gatling"}, "{} with gatling", {"weapon": "torpedo", "shots": 2}, "{} with 1 torpedo"),
    "slag": ("A1", {"weapon": "g5s"}, "{} G5s", {"weapon": "M", "shots": 2}, "{} M 2"),
    "fullthrust": ("A3", {"weapon": "torp"}, "{} torpedoes", {"weapon": "beams", "shots": 1}, "{} beams 1"),
}


@pytest.mark.parametrize("system", SPLITS)
async def test_part_of_a_ships_fire_adds_to_the_rest(club, system):
    ship, one, at_one, other, at_other = SPLITS[system]
    await club.begin(f"{system}/fleet", club.ben)

    async def fire(target, **parts):
        await club.say(club.ann, "fire", ship=ship, target=target, **parts)
        return (await orders_in_force(club))[ship].removeprefix("fire ")

    first, second = at_one.format("B2"), at_other.format("B1")
    assert await fire("B2") == "B2"
    assert await fire("B1") == "B1"
    assert await fire("B2", **one) == f"{first}, B1"
    assert await fire("B2", **one) == f"{first}, B1"
    assert await fire("best") == f"{first}, best"
    assert await fire("B1", **other) == f"{first}, {second}, best"
    assert await fire("B2 then B1") == "B2 then B1"
    assert await fire("hold") == "hold fire"


@pytest.mark.parametrize(
    ("system", "weapon", "order"),
    [("traveller", "missile", "B1 missile"), ("loe", "torpedo", "B1 with torpedo"), ("slag", "M", "B1 M")],
)
async def test_ships_without_the_weapon_do_not_stop_the_others(club, system, weapon, order):
    await club.begin(f"{system}/fleet", club.ben)
    assert "no new order" in await club.say(club.ann, "fire", ship="all", target="B1", weapon=weapon)
    assert set((await orders_in_force(club)).values()) == {f"fire {order}", "no orders"}


@pytest.mark.parametrize(
    ("system", "ship", "parts"),
    [
        ("traveller", "A4", [{"weapon": "beam"}, {"weapon": "missile"}]),
        ("loe", "A6", [{"shots": 4}]),
        ("slag", "Cinder", [{"weapon": "P4s"}]),
    ],
)
async def test_a_bare_target_replaces_aims_that_leave_it_nothing(club, system, ship, parts):
    await club.begin(f"{system}/fleet", club.ben)
    for part in parts:
        await club.say(club.ann, "fire", ship=ship, target="B1", **part)
    assert "**fire B2**" in await club.say(club.ann, "fire", ship=ship, target="B2")


async def test_a_mistake_is_named(club):
    await club.begin("traveller/fleet", club.ben)
    refusal = await club.refused(club.ann, "fire", ship="A4", target="B1", weapon="cannon")
    assert "A4 has no “cannon” to fire. Choose beam or missile" in refusal
    refusal = await club.refused(club.ann, "fire", ship="A4", target="Nobody", weapon="beam")
    assert "no ship in this battle called “Nobody”" in refusal


async def test_a_second_fire_keeps_its_own_reserves_and_only(club):
    await club.begin("univer6/fleet", club.ben)
    await club.say(club.ann, "fire", ship="A2", target="B1", shots=2)
    await club.say(club.ann, "fire", ship="A2", target="B2 then B3 only", shots=3)
    assert (await orders_in_force(club))["A2"] == "fire B1 2, B2 3 then B3 only"


async def test_fire_refuses_what_it_cannot_use(club):
    await club.begin("univer6/duel", club.ben)
    assert "is a whole order" in await club.refused(club.ann, "fire", ship="A1", target="fire B1", shots=2)
    assert "the most is 500" in await club.refused(club.ann, "fire", ship="A1", target="B1" + " the" * 1000)
