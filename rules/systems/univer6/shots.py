"""The dice of one shot."""

from collections.abc import Callable
from typing import NamedTuple

from rules.dice.source import Dice
from rules.systems.univer6 import grid


class Shot(NamedTuple):
    eye_roll: int
    ace_roll: int | None
    hit: bool


def is_under(roll: int, skill: int) -> bool:
    return roll < skill


def chance_under(skill: int) -> float:
    return (skill - 1) / 100


def chance_to_hit(eye: int, ace: int | None) -> float:
    return chance_under(eye) * (1 - chance_under(ace) if ace else 1)


def shoot(eye: int, ace: int | None, dice: Dice) -> Shot:
    """A target with no Ace cannot dodge."""
    eye_roll = dice.roll(100)
    on_target = is_under(eye_roll, eye)
    if not (on_target and ace):
        return Shot(eye_roll, None, on_target)
    ace_roll = dice.roll(100)
    return Shot(eye_roll, ace_roll, not is_under(ace_roll, ace))


def absorb(reinforcing: int, damage: int) -> tuple[int, bool]:
    """The Reinforcing left after a hit, and whether any excess makes it a critical one."""
    return max(reinforcing - damage, 0), damage > reinforcing


def pick_cell(is_lost: Callable[[int], bool], dice: Dice) -> tuple[int, ...]:
    """The cells that the dice name, until they name one that is still there."""
    picks: list[int] = []
    while not picks or is_lost(picks[-1]):
        picks.append(grid.index(y=dice.roll(grid.SIZE), x=dice.roll(grid.SIZE)))
    return tuple(picks)
