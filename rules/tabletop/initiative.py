"""Rolling for who goes first."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.dice.source import Dice

T = TypeVar("T")


def roll_off(
    rivals: Sequence[T], die: int, dice: Dice, place: Callable[[T, int], int] = lambda rival, face: face
) -> list[tuple[T, tuple[int, ...]]]:
    """The rivals with the faces that they rolled, lowest `place` first. Those that tie roll again among themselves."""
    if len(rivals) == 1:
        return [(rivals[0], ())]
    faces = {rival: dice.roll(die) for rival in rivals}
    places = {rival: place(rival, face) for rival, face in faces.items()}
    return [
        (rival, (faces[rival], *again))
        for tie in sorted(set(places.values()))
        for rival, again in roll_off([rival for rival in rivals if places[rival] == tie], die, dice, place)
    ]
