"""The rules of Slag! that stand alone, as functions of plain numbers. None of them needs a die."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

CLOSE_COMBAT, SHORT_RANGE = 4, 2
HAZE = -2
"""To a beam's Margin through a field."""
MISSILE_SIZE, MISSILE_SENSORS = -1, -4
MEDIUM, HIGH = 2, 3
TECH_LEVELS = ("very low", "low", "medium", "high")
MARGIN_TO_CALL = 2
CLIMB = 2
"""The Thrust that it takes to leave a gas giant."""


def margin(sensors: int, sig: int, evasion: int, range: int, bonus: int = 0) -> int:
    """An attack hits at 0 or more."""
    return sensors + sig - evasion - range + bonus


def smallest_group(margins: Sequence[float], least: int = 1) -> int | None:
    """How many attackers, best Margin first, must combine for one hit."""
    return next((n for n in range(least, len(margins) + 1) if margins[n - 1] + n - 1 >= 0), None)


def group_leaders(margins: Sequence[float]) -> Iterator[int]:
    """Splits attackers, best Margin first, into the smallest groups that hit, and gives the first of each."""
    first = 0
    for last, worst in enumerate(margins):
        if worst + last - first >= 0:
            yield first
            first = last + 1


def ecm_cap(tech: int, attacker_tech: int) -> int:
    return max(0, 2 + tech - attacker_tech)


def points(strength: int, armour: int) -> int:
    return max(0, strength - armour)


def boxes_destroyed(strength: int, armour: int, dm: int, graser: bool = False) -> int:
    through = points(strength, armour)
    return through and max(1, through + (0 if graser else dm))


def armour_after(strength: int, armour: int, fixed_armour: int) -> int:
    """A hit that the fixed armour would not have stopped burns away one ablative box."""
    left = armour - 2 if strength > fixed_armour else armour
    return max(fixed_armour, left)


def shot_down(count: int, point_defence: float, hits_each: float) -> int:
    return min(count, int(point_defence / hits_each))


def called_boxes(margin: int) -> int:
    """How many of a beam hit's boxes the attacker may take straight from the systems that it aims at."""
    return max(0, margin // MARGIN_TO_CALL)


def kinetic_bonus(thrust: float, target_thrust: float, drift: float = 0) -> int:
    return max(0, floor(max(thrust, drift) - target_thrust))


def ram_strength(size: int, target_size: int, bonus: int = 0) -> int:
    return 10 + size - target_size + bonus


def missile_thrust(tech: int, long_range: bool = False) -> int:
    thrust = 4 + 2 * tech
    return thrust - 2 if long_range else thrust


def missile_endurance(tech: int, long_range: bool = False) -> int:
    return (3 if tech else 2) * (4 if long_range else 1)


def boarding_strengths(parties: int, defenders: int, skill: int = 0, defenders_skill: int = 0) -> tuple[int, int]:
    """Attack and defence. A crew with nobody to post uses its skill to hinder the boarders instead."""
    if defenders:
        return 2 * parties + skill, 2 * defenders + defenders_skill
    return 2 * parties + skill - defenders_skill, 0


def boarding_step(parties: int, progress: int, attack: int, defence: int) -> tuple[int, int]:
    """The parties that are left, and their progress."""
    return (parties, progress + attack - defence) if attack > defence else (parties - 1, progress)


def capture_total(size: int) -> int:
    return size + 1


def repairs(teams: int, size: int, skill: int = 0) -> int:
    if skill < 0:
        return max(0, min(teams, size) + skill)
    return min(teams + skill, size)


def clamps_needed(size: int) -> int:
    return ceil(size / 2)


def towing_thrust(engine_points: int, largest_size: int, thrust: float) -> float:
    return min(low_thrust(engine_points - largest_size - 1), thrust)


def low_thrust(computed: int) -> float:
    return computed if computed > 0 else {0: 0.5, -1: 0.1, -2: 0.01}.get(computed, 0)


def can_skim(speed: float, streamlined: bool, thrust: float, armour: int) -> bool:
    return (speed >= 4 and streamlined) or (thrust >= 4 and armour >= 4)


def can_hover(thrust: float, armour: int, dm: int, crewed: bool, drifting: bool = False) -> bool:
    return thrust >= 4 and not drifting and (not crewed or armour + abs(dm) >= 5)


def driver_rating(size: int) -> int:
    return size // 4


def throw_speed(rating: int, load_size: int) -> float:
    """Full speed for a box of cargo (Size -1), half for Size 0 and a quarter for Size 1."""
    return rating / (2 << load_size if load_size >= 0 else 1)


def sectors_covered(speed: float, round: int) -> int:
    """The whole sectors that a speed is worth in its nth round. Fractions add up from round to round."""
    return int(speed * round) - int(speed * (round - 1))


def km_per_second(sectors: float) -> float:
    """A sector is 10,000 km and a round is ten minutes."""
    return sectors * 50 / 3
