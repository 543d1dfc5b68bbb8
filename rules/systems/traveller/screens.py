"""What may stand between a hit and the hull: screens, configuration and black globes."""

from rules.systems.traveller.hulls import Shape

MOST_FLICKER = 9

CONFIGURATION_CHANCE = {
    Shape.DISPERSED: 60,
    Shape.NEEDLE: 40,
    Shape.WEDGE: 40,
    Shape.CONE: 30,
    Shape.CYLINDER: 20,
    Shape.BOX: 20,
    Shape.SPHERE: 10,
}
"""The percentage of meson hits that burst outside the hull."""


def screen_chance(screen: int, factor: int) -> int:
    """The percentage of hits that a meson screen or a nuclear damper stops."""
    return min(max(50 + 5 * (screen - factor), 5), 95)


def is_screened(chance: int, d100: int) -> bool:
    return d100 <= chance


def absorbed(points: int, flicker: int) -> int:
    return points * flicker // 10


def globe_capacity(sinks: int, tons: int, jump: int) -> int:
    """Sinks hold 210 points a kl, and a jump drive holds volume × jump × 0.005 / 11."""
    return 210 * sinks + tons * 135 * jump * 5 // (11 * 10_000)
