"""Any Traveller ship or squadron that keeps to the size limits."""

from rules.battle.shipyard import Fields
from rules.systems.traveller import size_limits
from rules.systems.traveller.design import LEAST_ARMOUR, MOST_ARMOUR
from rules.systems.traveller.design_file import MOST_BATTERIES, MOST_FIGHTERS
from rules.systems.traveller.hulls import Shape
from rules.systems.traveller.weapons import DEFENCES, LEAST_SPINAL, MOST_FACTOR, Group, weapon_table
from tools.prices.dials import Dials


def draft(dials: Dials) -> Fields:
    fighters = dials.whole("fighters", 2, MOST_FIGHTERS) if dials.chance("is a squadron", 0.12) else 0
    tons = dials.scale("tons", 5, 99) if fighters else dials.scale("tons", 50, 1_000_000)
    g = dials.whole("g", 0, 6)
    return {
        "tons": tons,
        "fighters": fighters,
        "shape": dials.choice("shape", list(Shape)).value,
        "armour": dials.whole("armour", LEAST_ARMOUR, MOST_ARMOUR),
        "g": g,
        "agility": dials.whole("agility", 0, g),
        "drive": dials.choice("drive", ("thruster", "grav")),
        "computer": dials.whole("computer", 0, 9),
        "sensors": dials.whole("sensors", 1, min(size_limits.most_sensors(tons), 200)),
        "crew": dials.scale("crew", max(tons // 500, 1), min(tons, 20_000)),
        **{fitting: dials.chance(fitting, 0.5) for fitting in ("ladar", "jammer", "fibre_optic")},
        **{skill: _sometimes(dials, skill, 0.2, 8) for skill in ("ship_tactics", "fleet_tactics")},
        **(_starship_fittings(dials) if tons >= size_limits.SMALLEST_STARSHIP else {}),
        "batteries": _batteries(dials, tons, MOST_BATTERIES // (fighters or 1)),
    }


def _sometimes(dials: Dials, name: str, chance: float, most: int) -> int:
    return dials.whole(name, 1, most) if dials.chance(f"has {name}", chance) else 0


def _starship_fittings(dials: Dials) -> Fields:
    globe = _sometimes(dials, "black_globe", 0.1, 9)
    return {
        "jump": dials.whole("jump", 0, 6),
        **{screen: _sometimes(dials, screen, 0.5, 9) for screen in ("meson_screen", "nuclear_damper")},
        "black_globe": globe,
        "sinks": dials.scale("sinks", 1, 10_000) if globe else 0,
    }


def _batteries(dials: Dials, tons: int, most: int) -> list[Fields]:
    weapons = weapon_table().values()
    attacking = [weapon for weapon in weapons if weapon.type not in DEFENCES]
    chosen = [dials.choice(f"weapon {n}", attacking) for n in range(dials.choice("weapons", (1, 2, 3)))]
    chosen += [weapon for weapon in weapons if weapon.type in DEFENCES and dials.chance(weapon.name, 0.35)]
    mounts = round(size_limits.most_mounts(tons) * (0.2 + 0.8 * dials.share("mounts")))
    lines: list[Fields] = []
    if tons >= 2_000 and dials.chance("has a spine", 0.3):
        name = dials.choice("spine", ("meson gun", "particle accelerator"))
        lines.append({"weapon": name, "factor": dials.whole("spinal factor", LEAST_SPINAL, MOST_FACTOR)})
        mounts -= size_limits.BAY_MOUNTS
    room = max(mounts // len(chosen), 1)
    for n, weapon in enumerate(chosen):
        groups = [Group(**dict(weapon), count=1, factor=factor) for factor in range(1, 10)]
        fitting = [each for each in groups if size_limits.mounts_each(each) <= room]
        if fitting and size_limits.least_tons(fitting[0]) <= tons:
            group = fitting[dials.whole(f"factor {n}", 0, len(fitting) - 1)]
            count = min(room // size_limits.mounts_each(group), (most - 1) // len(chosen))
            lines.append({"weapon": weapon.name, "count": count, "factor": group.factor})
    return lines
