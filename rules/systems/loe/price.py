"""What a Lords of Ether ship costs. `make prices` fits the weights."""

from math import fsum, pow
from typing import NamedTuple

from rules.ranks import Rank
from rules.reference.rule import Rule
from rules.systems.loe.design import ShipClass
from rules.systems.loe.parts import Fit
from rules.systems.loe.rolls import Roll, chance, chance_contained, crew_bonus, hits, saves

BASE = 1
"""So that no ship is free."""
MOST_PIERCE = 4


class Weights(NamedTuple):
    closing: float
    near_power: float
    closing_power: float
    standing_off: float
    far_power: float
    standing_power: float
    longest_range: float
    pierce: float
    stoppable: float
    once: float
    saves: float


WEIGHTS = Weights(
    closing=2.6,
    near_power=0.38,
    closing_power=0.76,
    standing_off=3.5,
    far_power=0.66,
    standing_power=0.35,
    longest_range=25,
    pierce=0.047,
    stoppable=0.63,
    once=0.057,
    saves=0.79,
)


def worth(design: ShipClass, rank: Rank, weights: Weights = WEIGHTS) -> float:
    fire = [
        (count * _hits(fit, rank, weights), min(fit.range, weights.longest_range))
        for short, count in design.weapons.items()
        for fit in [design.fits[short]]
    ]
    near, far = (fsum(mean * pow(reach, power) for mean, reach in fire) for power in (0.5, 1.5))
    stamina = _stamina(design, weights)
    closing = weights.closing * pow(near, weights.near_power) * pow(stamina * design.move, weights.closing_power)
    standing_off = weights.standing_off * pow(far, weights.far_power) * pow(stamina, weights.standing_power)
    return BASE + closing + standing_off


def _hits(fit: Fit, rank: Rank, weights: Weights) -> float:
    """What one fit lands in a round, allowing for its tags."""
    has = fit.has
    shots = fit.shots * (weights.once if has.single_shot else 1) + has.alpha * weights.once
    pierce = MOST_PIERCE if has.vaporise else min(has.pierce, MOST_PIERCE)
    tags = (1 + weights.pierce * pierce) * pow(weights.stoppable, has.slow + has.air)
    return shots * tags * chance(hits, Roll(fit.attack or 0, crew_bonus(rank)))


def _stamina(design: ShipClass, weights: Weights) -> float:
    stamina = design.mdp / (1 - chance_contained(design.damcon))
    for save in filter(None, (design.protection.armour, design.protection.shield)):
        stamina /= 1 - min(weights.saves, 1) * chance(saves, Roll(save.target))
    return stamina


def entry() -> Rule:
    w = WEIGHTS
    return Rule(
        section="Prices",
        title="Points",
        also=("price", "cost"),
        ruling=(
            f"A ship costs {BASE} + {w.closing:g} × Near^{w.near_power:g} × (Stamina × Move)^{w.closing_power:g} "
            f"+ {w.standing_off:g} × Far^{w.far_power:g} × Stamina^{w.standing_power:g}, rounded. "
            "Near adds up each shot's chance to hit, with the crew's bonus, × range^0.5. Far does so with range^1.5. "
            f"Range counts up to {w.longest_range:g}. Slow and Air each multiply a shot by {w.stoppable:g}, and being "
            f"once a battle by {w.once:g}. Each point of Pierce adds {w.pierce:.0%}, up to {MOST_PIERCE}, which is "
            "what V counts as. Stamina is MDP, divided by the chance that damage control fails, and by "
            f"1 − {w.saves:g} × the chance of each save."
        ),
        why="The figures are fitted to simulated battles. Short guns need speed and a stout hull to get in range.",
    )
