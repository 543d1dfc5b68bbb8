"""How even fleets of equal points are, in battles that the fit never sees."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

from rules.battle.system import AnySystem
from tools.prices.battles import fight
from tools.prices.fleets import Ship, against_stock, matched, random_ships


def is_even(score: float) -> bool:
    return 0.3 <= round(score, 6) <= 0.7


def pairing_scores(system: AnySystem, battles: int, random: Random) -> Iterator[float]:
    """Without end: how a fleet of one random design does against as many points of another."""
    ships = random_ships(system, random)
    while True:
        if pairing := matched(next(ships), next(ships)):
            yield fmean(fight(pairing, random) for _ in range(battles))


def score_against_stock(ship: Ship, battles: int, random: Random) -> float | None:
    """Each battle is against another mixed fleet. None if no side could hold a stock fleet of its points."""
    pairings = [pairing for _ in range(battles) if (pairing := against_stock(ship, random))]
    return fmean(fight(pairing, random) for pairing in pairings) if pairings else None
