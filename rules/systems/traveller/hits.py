"""What one hit does."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import product
from typing import Literal

from rules.dice.source import Dice
from rules.systems.traveller.hulls import rounded_up, size_code

POINTS_A_LOSS = 100
"""What it takes to knock out a sensor, a battery or a computer model."""
POINTS_A_PERSON = 30
FATAL_CRIPPLES = 4
"""A ship endures three."""

Verdict = Literal["crippled", "destroyed"]


class Location(StrEnum):
    HULL = "hull"
    CREW = "crew"
    SENSORS = "sensors"
    POWER = "power"
    FUEL = "fuel"
    WEAPONS = "weapons"
    COMPUTER = "computer"
    MANOEUVRE = "manoeuvre"
    JUMP = "jump"


EXTERIOR = tuple(map(Location, ("manoeuvre", "weapons", "sensors", "sensors", "weapons", "manoeuvre")))
INTERIOR = tuple(map(Location, ("jump", "computer", "power", "fuel", "computer", "jump")))


def crew_to_disable(crew: int) -> int:
    return POINTS_A_PERSON * crew * 2 // 3


def pierces(penetration: int, armour: int) -> bool:
    return penetration >= armour


def penetrating(points: int, penetration: int, armour: int) -> int:
    return points * (140 - armour) // 100 if pierces(penetration, armour) else 0


def throw_location(dice: Dice) -> tuple[int, int]:
    """A d6 for the table, and a d6 on it."""
    return dice.roll(6), dice.roll(6)


def location(throw: Sequence[int]) -> Location:
    table, face = throw
    return (EXTERIOR if table <= 2 else INTERIOR)[face - 1]


def ordinary_hit(
    points: int, penetration: int, armour: int, throw: Sequence[int], hardened: bool = False
) -> Counter[Location]:
    """`hardened` is a nuclear hit on a ship whose computer is fibre-optic."""
    inside, where = penetrating(points, penetration, armour), location(throw)
    share = rounded_up(points if where in EXTERIOR else inside, 2)
    return _spread(inside, [where], share * 3 // 4 if hardened and where is Location.COMPUTER else share)


@lru_cache(maxsize=1024)
def mean_damage(points: int, penetration: int, armour: int, hardened: bool) -> float:
    """Of an ordinary hit, to the hull, the crew and a location together."""
    throws = list(product(range(1, 7), repeat=2))
    return sum(ordinary_hit(points, penetration, armour, throw, hardened).total() for throw in throws) / len(throws)


def meson_verdict(factor: int, tons: int, spinal: bool = False) -> Verdict | None:
    """Goes by how many times the old rules would have rolled for damage and for critical hits."""
    damage_rolls, criticals = factor - 8 if spinal else 0, factor - size_code(tons)
    if damage_rolls > 15 or criticals > 6:
        return "destroyed"
    return "crippled" if damage_rolls > 10 or criticals > 3 else None


def throw_meson(factor: int, dice: Dice) -> tuple[int, ...]:
    return tuple(dice.roll(6) for _ in range(factor))


def exterior_rolls(factor: int) -> int:
    return factor // 3


def meson_locations(throw: Sequence[int]) -> list[Location]:
    outside = exterior_rolls(len(throw))
    return [(EXTERIOR if number < outside else INTERIOR)[face - 1] for number, face in enumerate(throw)]


def meson_hit(points: int, throw: Sequence[int]) -> Counter[Location]:
    return _spread(points, meson_locations(throw), rounded_up(points, 2) // len(throw))


def _spread(inside: int, struck: Sequence[Location], each: int) -> Counter[Location]:
    points = Counter({Location.HULL: inside // 2, Location.CREW: inside // 10})
    for where in struck:
        # A jump drive's grid lies in the hull.
        in_grid = each // 2 if where is Location.JUMP else 0
        points[Location.HULL] += in_grid
        points[where] += each - in_grid
    return +points
