"""What asteroids do to a ship that flies into them."""

from math import dist

from rules.geometry.plane import Point, ahead, bearing, rounded
from rules.systems.traveller.board import Space, Starship
from rules.systems.traveller.tasks import Difficulty, Task

HAZE = -2
"""The DM to hit through a field."""


def short_of_rock(space: Space, start: Point, end: Point) -> Point:
    """The last whole unit of a move that is clear."""
    heading, at = bearing(start, end), start
    for length in range(1, int(dist(start, end)) + 1):
        if space.blocked(start, onward := rounded(ahead(start, heading, length))):
            break
        at = onward
    return at


def crash_stop(space: Space, ship: Starship, speed: int) -> Task | None:
    """What the crew must pass to pull up short of a rock, unless the ship is slow enough to stop in any case."""
    return Task(space.options.dice, Difficulty.DIFFICULT, ship.skill + ship.g) if speed > ship.g else None


def slowed(speed: int) -> int:
    """By a move through a field."""
    return (speed + 1) // 2
