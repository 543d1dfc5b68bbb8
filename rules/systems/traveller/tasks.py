"""The two task systems, MegaTraveller's on 2d6 and Twilight: 2000's on a d10, and the tasks of a battle."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import Literal

from rules.dice.source import Dice

TaskDice = Literal["2d6", "d10"]

LARGEST_DM = 8


class Difficulty(StrEnum):
    SIMPLE = "simple"
    ROUTINE = "routine"
    DIFFICULT = "difficult"
    FORMIDABLE = "formidable"


_LEVELS = {difficulty: level for level, difficulty in enumerate(Difficulty)}
D10_NAMES = {Difficulty.SIMPLE: "easy", Difficulty.ROUTINE: "average"}
_THROWS = {"2d6": [first + second for first in range(1, 7) for second in range(1, 7)], "d10": list(range(1, 11))}


@dataclass(frozen=True, slots=True)
class Task:
    """On 2d6 the `dm` is added to the throw. On a d10 it is the skill to roll under."""

    dice: TaskDice
    difficulty: Difficulty
    dm: int

    @property
    def needs(self) -> int:
        """The least throw that succeeds on 2d6, where a 2 never does, or the most on a d10, where 1 and 10 decide."""
        level = _LEVELS[self.difficulty]
        if self.dice == "d10":
            return min(max(2 * self.dm >> level, 1), 9)
        return max(3 + 4 * level - min(max(self.dm, -LARGEST_DM), LARGEST_DM), 3)

    def throw(self, dice: Dice) -> int:
        return dice.roll(10) if self.dice == "d10" else dice.roll(6) + dice.roll(6)

    def succeeds(self, throw: int) -> bool:
        return throw <= self.needs if self.dice == "d10" else throw >= self.needs

    def plus(self, points: int) -> "Task":
        return Task(self.dice, self.difficulty, self.dm + points)

    def __str__(self) -> str:
        if self.dice == "d10":
            return (
                f"{D10_NAMES.get(self.difficulty, self.difficulty)}, skill {self.dm}: needs {self.needs} or less on d10"
            )
        return f"{self.difficulty} {self.dm:+}: needs {self.needs}+ on 2d6"


@cache
def chance(task: Task) -> float:
    throws = _THROWS[task.dice]
    return sum(map(task.succeeds, throws)) / len(throws)


def detect_task(skill: int, jammed: bool = False, dice: TaskDice = "2d6") -> Task:
    return Task(dice, Difficulty.ROUTINE if jammed else Difficulty.SIMPLE, skill)


def pinpoint_task(skill: int, jammed: bool = False, dice: TaskDice = "2d6") -> Task:
    return Task(dice, Difficulty.DIFFICULT if jammed else Difficulty.ROUTINE, skill)


@lru_cache(maxsize=1024)
def hit_task(
    skill: int, computer: int, agility: int, size_dm: int, beam: bool = False, far: bool = False, dice: TaskDice = "2d6"
) -> Task:
    """`far` is beyond radar range."""
    difficulty = Difficulty.DIFFICULT if far and dice == "2d6" else Difficulty.ROUTINE
    return Task(dice, difficulty, skill + computer // 2 - agility - size_dm + beam)


def defence_task(
    factor: int, attack_factor: int, computer: int, pulse: bool = False, skill: int = 0, dice: TaskDice = "2d6"
) -> Task:
    control = skill + computer // 3 if dice == "d10" else max(skill, computer // 3)
    pulse_penalty = 2 if pulse else 0
    return Task(dice, Difficulty.DIFFICULT, factor - attack_factor + control - pulse_penalty)


def repair_task(skill: int, dice: TaskDice = "2d6") -> Task:
    return Task(dice, Difficulty.ROUTINE, skill)
