"""How fair the prices are, in battles that the fit never sees."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import fmean

from rules.battle.system import AnySystem
from tools.prices.battles import fight
from tools.prices.fleets import Pairing, Ship, against_stock, matched, mixed_fleet, random_ships, total, usual_budget


def is_even(score: float) -> bool:
    return 0.3 <= round(score, 6) <= 0.7


def plain_pairings(system: AnySystem, random: Random, odds: float = 1) -> Iterator[Pairing]:
    """A fleet of one random design against a fleet of another."""
    ships = random_ships(system, random)
    while True:
        if pairing := matched(next(ships), next(ships), odds):
            yield pairing


def mixed_pairings(system: AnySystem, random: Random) -> Iterator[Pairing]:
    """Two fleets of several random designs, each about as dear as a side in the stock fleet action."""
    ships = random_ships(system, random)
    while True:
        one = mixed_fleet(list(islice(ships, 12)), usual_budget(system), random)
        if one and (other := mixed_fleet(list(islice(ships, 12)), total(one), random)):
            yield one, other


def uneven_mirrors(system: AnySystem, random: Random) -> Iterator[Pairing]:
    """Six ships against five of the same design, which shows how exact a price would have to be."""
    return (([ship] * 6, [ship] * 5) for ship in random_ships(system, random))


def scores(pairings: Iterator[Pairing], number: int, battles: int, random: Random) -> list[float]:
    """The first fleet's mean score in each of so many pairings."""
    return [fmean(fight(pairing, random) for _ in range(battles)) for pairing in islice(pairings, number)]


def score_against_stock(ship: Ship, battles: int, random: Random, odds: float = 1) -> float | None:
    """Each battle is against another mixed fleet. None if no side could hold a stock fleet of its points."""
    pairings = [pairing for _ in range(battles) if (pairing := against_stock(ship, random, odds))]
    return fmean(fight(pairing, random) for pairing in pairings) if pairings else None
