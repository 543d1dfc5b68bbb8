"""The ways of deciding a battle that most systems share."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from rules.battle.board import Result, Side

Score = TypeVar("Score", bound=Any)


def last_standing(fighting: Collection[Side]) -> Result | None:
    if len(fighting) > 1:
        return None
    winner = next(iter(fighting), None)
    return Result(winner=winner, reason=f"No {'other ' if winner else ''}side has a ship that can fight.")


def highest(scores: Mapping[Side, Score], why: str, margin: Callable[[Score, Score], str]) -> Result:
    """`why` says what ended the battle, and `margin` tells the winner's score against the runner-up's."""
    winner, second, *_ = sorted(scores, key=scores.__getitem__, reverse=True)
    if scores[winner] == scores[second]:
        return Result(winner=None, reason=f"{why} There is nothing to choose between the sides.")
    return Result(winner=winner, reason=f"{why} {margin(scores[winner], scores[second])}")
