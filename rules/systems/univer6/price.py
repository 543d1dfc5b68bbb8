"""What a Univer6 ship costs. `make prices` fits the weights."""

from collections.abc import Iterator
from math import pow
from typing import NamedTuple

from rules.ranks import Rank
from rules.reference.rule import Rule
from rules.systems.univer6.deployment import skill
from rules.systems.univer6.design import ShipClass
from rules.systems.univer6.grid import ENGINE, LIFE_SUPPORT, WEAPONS, max_move

BASE = 1
"""So that no ship is free."""


class Weights(NamedTuple):
    attack_power: float
    range_power: float
    closing: float
    closing_power: float
    standing_off: float
    most_life_support: float
    reinforcing_a_cell: float
    move_a_gun: float
    initiative: float


WEIGHTS = Weights(
    attack_power=0.43,
    range_power=2,
    closing=0.78,
    closing_power=0.85,
    standing_off=62,
    most_life_support=39,
    reinforcing_a_cell=48,
    move_a_gun=0.54,
    initiative=0.062,
)


def worth(design: ShipClass, rank: Rank, weights: Weights = WEIGHTS) -> float:
    engine, guns = design.grid.count(ENGINE), max(design.grid.count(WEAPONS) / 5, 1)
    attack = guns * skill(design.eye, rank) / 100
    cells = min(design.grid.count(LIFE_SUPPORT), weights.most_life_support)
    dodge = skill(design.ace, rank) if engine else 0
    stamina = (cells + design.reinforcing / weights.reinforcing_a_cell) * 100 / (100 - dodge)
    reach = max_move(engine) + weights.move_a_gun * guns
    closing = weights.closing * pow(stamina * reach, weights.closing_power)
    standing_off = weights.standing_off * pow(guns / 10, weights.range_power)
    quickness = 1 + weights.initiative * design.meat * design.brawl / 10_000
    return BASE + pow(attack, weights.attack_power) * (closing + standing_off) * quickness


def entries() -> Iterator[Rule]:
    w = WEIGHTS
    yield Rule(
        section="Prices",
        title="Points",
        also=("price", "cost"),
        ruling=(
            f"A ship costs {BASE} + Attack × (Closing + Standoff) × Quickness, rounded. "
            "Guns is Weapons cells / 5, and at least 1. "
            f"Attack is (Guns × Eye / 100)^{w.attack_power:g}. "
            f"Standoff is {w.standing_off:g} × (Guns / 10)^{w.range_power:g}. "
            f"Quickness is 1 + {w.initiative:g} × Meat × Brawl / 10,000. "
            f"Closing is {w.closing:g} × (Stamina × (Move + {w.move_a_gun:g} × Guns))^{w.closing_power:g}. "
            f"Stamina is (Life Support cells, up to {w.most_life_support:g}, + Reinforcing / {w.reinforcing_a_cell:g}) "
            "× 100 / (100 − Ace). Eye and Ace include the crew's rank, and Ace is 0 with no engine."
        ),
        why="The figures are fitted to simulated battles. Guns count most, since they give both shots and range.",
    )
