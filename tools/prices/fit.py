"""Finds the weights under which the fleet with more points is likeliest to have won."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import exp, fsum, log
from random import Random
from types import ModuleType
from typing import Any

from scipy.optimize import least_squares
from scipy.special import expit

from rules.systems.loe import price as loe
from rules.systems.traveller import price as traveller
from rules.systems.univer6 import price as univer6
from tools.prices.battles import Fought, Record
from tools.prices.fleets import Fleet, against_stock, matched, random_ships, stock_warships, total

FORMULAS: Mapping[str, ModuleType] = {"univer6": univer6, "traveller": traveller, "loe": loe}
"""Each has `worth(design, rank, weights)` and its `WEIGHTS`."""


def gather(record: Record, battles: int, random: Random) -> None:
    """Fights new pairings once each. Their points differ a little, which shows what an edge is worth."""
    ships = random_ships(record.system, random)
    while battles:
        kind, odds = random.random(), exp(random.gauss(0, 0.15))
        if kind < 0.15:
            pairing = against_stock(random.choice(stock_warships(record.system)), random, odds)
        elif kind < 0.5:
            pairing = against_stock(next(ships), random, odds)
        else:
            pairing = matched(next(ships), next(ships), odds)
        if pairing:
            record.fight(pairing, random)
            battles -= 1


def fit(record: Record) -> Any:
    """Least squares on each battle's score, so that a few hopeless designs cannot drag the rest."""
    formula, battles, stock = FORMULAS[record.system.id], list(record), stock_warships(record.system)
    ships = {*stock, *(ship for battle in battles for fleet in battle.pairing for ship in fleet)}
    scores, importance = [battle.score for battle in battles], _importance(battles, stock)

    def errors(figures: Sequence[float]) -> list[float]:
        steepness, *weights = map(float, figures)
        trying = formula.WEIGHTS._make(weights)
        worth = {ship: formula.worth(ship.design, ship.rank, trying) for ship in ships}

        def strength(fleet: Fleet) -> float:
            return log(fsum(map(worth.__getitem__, fleet)))

        edges = [steepness * (strength(battle.pairing[0]) - strength(battle.pairing[1])) for battle in battles]
        # Battles fix only the ratios of prices, so the stock ships' total is held where it is.
        drift = strength(stock) - log(total(stock))
        return [100 * drift, *((expit(edges) - scores) * importance)]

    start = [5, *formula.WEIGHTS]
    found = least_squares(errors, start, x_scale=start, bounds=(0, float("inf")), ftol=1e-4)
    return formula.WEIGHTS._make(float(f"{weight:.2g}") for weight in found.x[1:])


def _importance(battles: Sequence[Fought], stock: Fleet) -> list[float]:
    """Stock ships are played most, so they count more. A design that a search tried again and again counts less."""
    names = {ship.design.name for ship in stock}
    tried = [battle.pairing[0][0] for battle in battles]
    times = Counter(tried)
    return [2.5 if ship.design.name in names else times[ship] ** -0.25 for ship in tried]
