"""Crew quality: the ranks, their skills, and each service's odds of them."""

from bisect import bisect_right
from enum import StrEnum
from functools import partial

from rules.dice.source import Dice
from rules.ranks import REGULAR, VETERAN, Ladder, Rank
from rules.systems.traveller.tasks import TaskDice

MOST_SKILL = 8
RANKS = (Rank("Recruit", 0, -1), REGULAR, VETERAN, Rank("Crack", 16, 2), Rank("Elite", 22, 3))


class Service(StrEnum):
    NAVY = "navy"
    SYSTEM_DEFENCE = "system defence"
    PARAMILITARY = "paramilitary"
    CIVIL = "civil"


# The least 3d6 for each rank above Recruit.
_THRESHOLDS = {
    Service.NAVY: (4, 9, 14, 17),
    Service.SYSTEM_DEFENCE: (4, 10, 15, 18),
    Service.PARAMILITARY: (4, 11, 13, 18),
    Service.CIVIL: (6, 12, 17),
}


def skill_of(rank: Rank) -> int:
    return 2 + rank.step


def skill_on(dice: TaskDice, level: int) -> int:
    """A Traveller skill level, as the skill that these dice are thrown against.

    A d10 skill runs to 10. Myhre wants anyone trained to pass a routine task 60% of the time, which makes level 1 a 6.
    """
    return level + 5 if dice == "d10" else level


def throw_quality(dice: Dice) -> int:
    return sum(dice.roll(6) for _ in range(3))


def quality(service: Service, throw: int) -> Rank:
    return RANKS[bisect_right(_THRESHOLDS[service], throw)]


def roll_crew(service: Service, dice: Dice) -> Rank:
    return quality(service, throw_quality(dice))


LADDER = Ladder(RANKS, {service.capitalize(): partial(roll_crew, service) for service in Service})
