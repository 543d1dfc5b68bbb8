"""What things cost, and what a faction earns. Every sum is a share of the war's budget or of a ship's price."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from random import Random

from rules.battle.board import Design
from rules.battle.system import AnySystem
from rules.campaign.fleet import FleetShip
from rules.library.fitness import soundness
from rules.library.fleets import usual_points
from rules.library.navies import usual_navy, warships
from rules.ranks import GREEN, REGULAR
from rules.war.roster import can_fight, entry_of
from rules.war.state import Build, Stage

USUAL_SHIPS = 6
BASE_INCOME = 0.07
INCOME_A_VALUE = 0.008
FLEET_CAP = 1.5
DRAFT_FLOOR = 0.5
REPAIR_SHARE = 0.5
MOST_SHIPS = 60
# Even a ship that has only spent its stores pays something.
_LEAST_DAMAGE = 0.02
# A suggestion leaves out ships that cost less than this share of a usual one.
_TRIFLE = 0.25


def usual_budget(system: AnySystem) -> int:
    return usual_points(system) * 3 // 2


@cache
def catalogue(system: AnySystem) -> tuple[Design, ...]:
    """The stock warships that suggestions are made of, cheapest first."""
    designs = warships(system.id, usual_navy(system.id))
    return tuple(sorted(designs, key=lambda design: price(system, design, REGULAR.battles)))


def new_crew(stage: Stage) -> int:
    """The experience of a new ship's crew."""
    return (REGULAR if stage is Stage.MUSTER else GREEN).battles


def price(system: AnySystem, design: Design, battles: int) -> float:
    return round(system.shipyard.points(design, system.shipyard.ladder(design).rank(battles)), 2)


def build_price(system: AnySystem, build: Build, stage: Stage, ashore: Mapping[int, FleetShip]) -> float:
    battles = ashore[build.crew].battles if build.crew and build.crew in ashore else new_crew(stage)
    return price(system, system.shipyard.design_model.model_validate(build.design), battles)


def worth(ships: Iterable[FleetShip]) -> float:
    """Their full price, with their crews."""
    return round(math.fsum(round(ship.points or 0, 2) for ship in ships), 2)


def health(ship: FleetShip) -> float:
    """From 1 down to 0, for a ship that cannot fight."""
    if not ship.record.damage:
        return 1
    return soundness(ship.system, entry_of(ship)) if can_fight(ship) else 0


def strength(ships: Iterable[FleetShip]) -> float:
    return round(math.fsum(worth([ship]) * health(ship) for ship in ships), 2)


def repair_price(ship: FleetShip) -> float:
    share = REPAIR_SHARE * max(1 - health(ship), _LEAST_DAMAGE)
    return tidy(share * worth([ship])) if ship.record.damage else 0


def income(budget: float, value: int) -> float:
    return tidy(budget * (BASE_INCOME + INCOME_A_VALUE * value))


def tidy(amount: float) -> float:
    """Whole points, except where ships cost only a few."""
    return round(amount) if amount >= 20 else max(round(amount, 1), 0.1)


def shopping(system: AnySystem, budget: float, funds: float, battles: int, random: Random) -> Iterator[Design]:
    """A mix of ships, of about the size that the war's budget buys six of, for no more than the funds."""
    usual = budget / USUAL_SHIPS
    offers = [(design, price(system, design, battles)) for design in catalogue(system)]
    offers = [(design, cost) for design, cost in offers if cost >= _TRIFLE * usual] or offers[-1:]
    while affordable := [(design, cost) for design, cost in offers if cost <= funds]:
        nearness = [min(cost / usual, usual / cost) ** 2 for _, cost in affordable]
        design, cost = random.choices(affordable, nearness)[0]
        funds = round(funds - cost, 2)
        yield design


def draft(system: AnySystem, budget: float, short: float, random: Random) -> list[Design]:
    """Ships with Green crews that make up at least what a fleet is short of, and as little more as may be."""
    designs = list(shopping(system, budget, short, GREEN.battles, random))
    left = round(short - math.fsum(price(system, design, GREEN.battles) for design in designs), 2)
    enough = [design for design in catalogue(system) if price(system, design, GREEN.battles) >= left]
    return [*designs, *enough[:1]] if left > 0 else designs
