"""Any armed Univer6 ship."""

from rules.battle.shipyard import Fields
from rules.systems.univer6.design import LEAST_SKILL, MOST_SKILL
from rules.systems.univer6.grid import CELLS
from tools.prices.dials import Dials


def draft(dials: Dials) -> Fields:
    weapons = dials.whole("weapons", 5, 95)
    cargo = dials.whole("cargo", 0, CELLS - weapons - 1) if dials.chance("has cargo", 0.25) else 0
    engine = dials.whole("engine", 0, CELLS - weapons - cargo - 1)
    skills = ("eye", "ace", "meat", "brawl") if dials.chance("has reflexes", 0.5) else ("eye", "ace")
    return {
        "weapons": weapons,
        "cargo": cargo,
        "engine": engine,
        "life_support": CELLS - weapons - cargo - engine,
        "reinforcing": dials.whole("reinforcing", 0, 500),
        **{skill: dials.whole(skill, LEAST_SKILL, MOST_SKILL) for skill in skills},
    }
