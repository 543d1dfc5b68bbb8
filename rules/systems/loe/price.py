"""What a Lords of Ether ship costs. `make prices` fits the weights."""

from math import fsum, pow, sqrt
from typing import NamedTuple

from rules.ranks import Rank
from rules.reference.rule import Rule
from rules.systems.loe.design import ShipClass
from rules.systems.loe.parts import Fit
from rules.systems.loe.rolls import Roll, chance, chance_contained, crew_bonus, hits, saves

BASE = 1
"""So that no ship is free."""
_MOST_PIERCE = 4
_RANGE_POWERS = 0.7, 1.7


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
    armour: float


WEIGHTS = Weights(
    closing=5,
    near_power=0.48,
    closing_power=0.69,
    standing_off=1.9,
    far_power=0.78,
    standing_power=0.064,
    longest_range=20,
    pierce=0.039,
    stoppable=0.62,
    once=0.072,
    armour=0.82,
)


def worth(design: ShipClass, rank: Rank, weights: Weights = WEIGHTS) -> float:
    fire = [
        (count * _hits(fit, rank, weights), min(fit.range, weights.longest_range))
        for short, count in design.weapons.items()
        for fit in [design.fits[short]]
    ]
    near, far = (fsum(mean * pow(reach, power) for mean, reach in fire) for power in _RANGE_POWERS)
    stamina = _stamina(design, weights)
    closing = weights.closing * pow(near, weights.near_power) * pow(stamina, weights.closing_power)
    standing_off = weights.standing_off * pow(far, weights.far_power) * pow(stamina, weights.standing_power)
    return BASE + closing * sqrt(design.move) + standing_off


def _hits(fit: Fit, rank: Rank, weights: Weights) -> float:
    """What one fit lands in a round, allowing for its tags."""
    has = fit.has
    shots = fit.shots * (weights.once if has.single_shot else 1) + has.alpha * weights.once
    pierce = _MOST_PIERCE if has.vaporise else min(has.pierce, _MOST_PIERCE)
    tags = (1 + weights.pierce * pierce) * pow(weights.stoppable, has.slow + has.air)
    return shots * tags * chance(hits, Roll(fit.attack or 0, crew_bonus(rank)))


def _stamina(design: ShipClass, weights: Weights) -> float:
    """Half a point of MDP comes off, since a ship seldom has the use of its last."""
    armour, shield = (
        chance(saves, Roll(save.target)) if save else 0 for save in (design.protection.armour, design.protection.shield)
    )
    unsaved = (1 - min(weights.armour, 1) * armour) * (1 - shield) * (1 - chance_contained(design.damcon))
    return (design.mdp - 0.5) / unsaved


def entry() -> Rule:
    w, (near, far) = WEIGHTS, _RANGE_POWERS
    return Rule(
        section="Prices",
        title="Points",
        also=("price", "cost"),
        ruling=(
            f"A ship costs {BASE} + {w.closing:g} × Near^{w.near_power:g} × Stamina^{w.closing_power:g} × √Move "
            f"+ {w.standing_off:g} × Far^{w.far_power:g} × Stamina^{w.standing_power:g}, rounded. "
            f"Near adds up each shot's chance to hit, with the crew's bonus, × range^{near}. Far does so with "
            f"range^{far}. Range counts up to {w.longest_range:g}. Slow and Air each multiply a shot by "
            f"{w.stoppable:g}, and being once a battle by {w.once:g}. Each point of Pierce adds {100 * w.pierce:g}%, "
            f"up to {_MOST_PIERCE} points, which V counts as. Stamina is MDP − 0.5, divided by the chances that the "
            f"shield and damage control fail, and by 1 − {w.armour:g} × the chance that the armour saves."
        ),
        why="The figures are fitted to simulated battles. Short guns need speed and a stout hull to get in range.",
    )
