"""What asteroids do to a ship that flies into them, and to fire across them."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from rules.geometry.plane import Point
from rules.systems.fullthrust.board import Space, Unit
from rules.systems.fullthrust.plots import Drive

HAZE = 6
"""Fire through a field counts as this much further."""
VELOCITY_A_DIE = 6


def firing_range(space: Space, ship: Unit, target: Unit) -> float:
    gap = dist(ship.at, target.at)
    return gap + HAZE if space.cover(ship.at, target.at) == "field" else gap


def crosses_rock(space: Space, track: Sequence[Point]) -> bool:
    return any(space.blocked(a, b) for a, b in pairwise(track))


def dodge_needs(drive: Drive, velocity: int) -> int:
    """The least that a die must show for a ship to get past a rock."""
    return velocity - drive.thrust * (2 if drive.advanced else 1)


def crash_chance(drive: Drive, velocity: int) -> float:
    return min(max(dodge_needs(drive, velocity) - 1, 0), 6) / 6


def field_dice(space: Space, track: Sequence[Point], velocity: int) -> int:
    """The dice of hull damage that a move costs. A ship that starts in a field has paid for that one."""
    meets, start = space.ground.meets, track[0]
    ahead = (each for each in space.terrain if each.type == "field" and not meets(each, start, start))
    entered = any(meets(each, a, b) for each in ahead for a, b in pairwise(track))
    return velocity // VELOCITY_A_DIE if entered else 0
