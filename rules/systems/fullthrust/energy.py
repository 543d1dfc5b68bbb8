"""The arithmetic of a Sa'vasku: what its MASS gives it, what things cost, and how damage drains it."""

from math import ceil
from typing import NamedTuple

from rules.frozen import Frozen
from rules.systems.fullthrust.arcs import FORE, band, within
from rules.systems.fullthrust.rolls import TORPEDO_REACH

BEAMS, CUTTER, GRAVITONS = WEAPONS = ("beams", "cutter", "gravitons")
POOLS = ("thrust", "screens", "adaf", "drones", "attacks")
DRONE_COST, ADAF_COST, ADAF_REACH = 20, 2, 12
POINTS_A_BOX = 20
MOST_SCREENS = 3

_SCREEN_FACTORS = (0, 1, 2, 4)


class Pools(Frozen):
    """The energy in each pool. ADAF and attacks empty as they fire."""

    thrust: int = 0
    screens: int = 0
    adaf: int = 0
    drones: int = 0
    attacks: int = 0
    spare: int = 0


class Price(NamedTuple):
    energy: int
    """For each die or shot."""
    controls: int
    """For each target."""


def power_factor(mass: int) -> int:
    return ceil(mass / 10)


def boxes(mass: int) -> int:
    return ceil(mass / 2)


def fire_controls(mass: int, damage: int) -> int:
    """It has as many repair parties."""
    return power_factor(mass) - damage // 5 if damage < boxes(mass) else 0


def energy(mass: int, damage: int, plain: bool = False) -> int:
    return 2 * max(0, boxes(mass) - damage) + (0 if plain else fire_controls(mass, damage))


def cost(pool: str, amount: int, factor: int) -> int:
    """The energy for points of thrust, a level of screens, ADAF dice or drone groups."""
    if pool == "screens":
        return _SCREEN_FACTORS[amount] * factor
    return amount * {"thrust": factor, "adaf": ADAF_COST, "drones": DRONE_COST, "attacks": 1}[pool]


def bought(pool: str, paid: int, factor: int) -> int:
    if pool == "screens":
        return max(level for level in range(MOST_SCREENS + 1) if cost(pool, level, factor) <= paid)
    return paid // cost(pool, 1, factor)


def tariff(factor: int) -> str:
    levels = " / ".join(str(cost("screens", level, factor)) for level in range(1, MOST_SCREENS + 1))
    return (
        f"Energy costs: thrust {factor} a point, screens {levels}, "
        f"anti-fighter fire (ADAF) {ADAF_COST} a die, drones {DRONE_COST} a group."
    )


def price(weapon: str, gap: float) -> Price | None:
    """None is out of range."""
    if weapon == CUTTER:
        return Price(4, 3) if within(gap, TORPEDO_REACH) else None
    step = band(gap, 12) + (weapon == GRAVITONS)
    return Price(2**step, step + 1) if step < 4 else None


def bearing(arc: str, gap: float, named: str | None = None) -> list[tuple[str, Price]]:
    """The weapons that can fire there, with their prices. Gravitons are used only when they are named."""
    weapons = (named,) if named and named in WEAPONS else (BEAMS, CUTTER)
    return [(each, paid) for each in weapons if (arc == FORE or each != CUTTER) and (paid := price(each, gap))]


def beam_reach(controls: int) -> int:
    return 12 * min(controls, 4)


def drained(pools: Pools, lost: int) -> Pools:
    """Thrust and drones are spent before any shooting, so they lose nothing."""
    left = {}
    for pool in ("spare", "adaf", "attacks", "screens"):
        held = getattr(pools, pool)
        left[pool], lost = max(0, held - lost), max(0, lost - held)
    return pools.but(**left)
