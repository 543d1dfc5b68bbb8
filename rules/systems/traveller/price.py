"""What a Traveller ship costs in points."""

from math import sqrt

from rules.ranks import Rank
from rules.systems.traveller.design import ShipClass


def points(design: ShipClass, rank: Rank) -> int:
    attack = sum(group.count * group.points for group in design.groups)
    return 5 + round((design.fighters or 1) * sqrt(attack * design.tons) * (10 + rank.step) / 1_000)
