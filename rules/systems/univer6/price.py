"""What a Univer6 ship costs in points."""

from math import sqrt

from rules.ranks import Rank
from rules.systems.univer6.deployment import skill
from rules.systems.univer6.design import ShipClass
from rules.systems.univer6.grid import ENGINE, LIFE_SUPPORT, WEAPONS


def points(design: ShipClass, rank: Rank) -> int:
    weapons, dodge = design.grid.count(WEAPONS), skill(design.ace, rank) if ENGINE in design.grid else 0
    attack = weapons // 5 * skill(design.eye, rank)
    defence = (design.grid.count(LIFE_SUPPORT) + design.reinforcing / 40) / (100 - dodge)
    return 5 + round(4 * sqrt(attack * defence))
