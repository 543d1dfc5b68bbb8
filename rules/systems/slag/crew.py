"""Crew quality: a pool of bonuses or penalties, and a price."""

from functools import cache
from itertools import product

from rules.frozen import Frozen
from rules.names import key
from rules.ranks import Rank
from rules.systems.slag.design import ShipClass, figures

GENIUS = Rank("Genius", 46, 3, must_be_earned=True)

COST_FACTORS = {-2: 0.7, -1: 0.85, 0: 1.0, 1: 1.2, 2: 1.4, 3: 1.7}
_PRICES = (0, 1, 3)
# Most useful first: a default spread puts bonuses at the front and penalties at the back.
SKILLS = {
    "sensors": "Sensors",
    "evasion": "Evasion",
    "ecm": "ECM",
    "initiative": "Initiative",
    "boarding": "Boarding",
    "repair": "Damage Control",
}


class Crew(Frozen):
    sensors: int = 0
    evasion: int = 0
    ecm: int = 0
    initiative: int = 0
    boarding: int = 0
    repair: int = 0

    def __str__(self) -> str:
        spread = (f"{name} {value:+}" for skill, name in SKILLS.items() if (value := getattr(self, skill)))
        return ", ".join(spread) or "no bonuses"


def pool(rank: Rank) -> int:
    return 2 * rank.step


def crewed_cost(cost: float, rank: Rank) -> float:
    return round(cost * COST_FACTORS[rank.step], 2)


def crew_of(design: ShipClass, rank: Rank, chosen: str | None) -> Crew:
    if design.is_drone:
        # Its other point, off Sensors, is in the design's own figure.
        return Crew(initiative=-1)
    return spread(rank, chosen, unused_skills(design))


def spread(rank: Rank, chosen: str | None, lacking: frozenset[str] = frozenset()) -> Crew:
    """The chosen way to spend the rank's pool if it is legal, and otherwise the usual one."""
    legal = spreads(pool(rank), lacking)
    return next((crew for crew in legal if key(str(crew)) == key(chosen)), legal[0]) if chosen else legal[0]


def unused_skills(design: ShipClass) -> frozenset[str]:
    """The skills that the ship has no use for, which may not take a penalty."""
    built = figures(design)
    has = {"ecm": built.has["EC"], "boarding": built.has["BP"] + built.has["ID"], "repair": built.has["DC"]}
    return frozenset(skill for skill, used in {**has, "evasion": built.thrust >= 1}.items() if not used)


@cache
def spreads(points: int, lacking: frozenset[str]) -> tuple[Crew, ...]:
    skills, sign = list(SKILLS), 1
    if points < 0:
        skills, sign = [skill for skill in reversed(skills) if skill not in lacking], -1
    legal = [each for each in product(range(3), repeat=len(skills)) if sum(_PRICES[n] for n in each) == abs(points)]
    # Bonuses go furthest spread thin. Penalties hurt least heaped on what matters least.
    legal.sort(key=lambda each: (sign > 0 and 2 in each, each[::-1]))
    return tuple(Crew(**{skill: sign * n for skill, n in zip(skills, each, strict=True)}) for each in legal)
