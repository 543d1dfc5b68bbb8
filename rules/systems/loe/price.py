"""What a Lords of Ether ship costs in points."""

from math import fsum, sqrt

from rules.ranks import Rank
from rules.systems.loe.design import ShipClass
from rules.systems.loe.rolls import Roll, chance, crew_bonus, hits


def points(design: ShipClass, rank: Rank) -> int:
    attack = fsum(
        design.counts[fit.short] * fit.shots * chance(hits, Roll(fit.attack, crew_bonus(rank))) * sqrt(fit.range)
        for fit in design.fits.values()
        if fit.attack
    )
    return 2 + round(6 * sqrt(attack * design.mdp))
