"""Any armed Slag! ship, made of the boxes that tell in a battle with the default options."""

from rules.battle.shipyard import Fields
from rules.systems.slag.arithmetic import TECH_LEVELS
from rules.systems.slag.design import LARGEST_SIZE
from rules.systems.slag.formulas import hull_needed
from tools.prices.dials import Dials

_FITTINGS = ("M", "MG", "DM", "A", "AA", "S", "EC", "DC")


def draft(dials: Dials) -> Fields:
    size = dials.scale("size", 1, LARGEST_SIZE + 1) - 1
    engines = dials.whole("engines", 0, 3)
    spinal = ("Gs", "Ps", "MD") if size >= 4 else ("Gs", "Ps")
    boxes = ["H"] * max(hull_needed(size, engines), 1) + ["AM"] * engines
    boxes.append(dials.choice("spine", spinal) if dials.chance("has a spine", 0.6) else "M")
    boxes += ["C"] if "MD" in boxes else []  # For its harpoons.
    boxes += [box for box in ("S", "*B") if size and dials.chance(box, 0.85)]
    fittings = (*_FITTINGS, "Ld", "LM") if size >= 2 else _FITTINGS
    favourites = [dials.choice(f"favourite {n}", fittings) for n in range(dials.whole("kinds", 1, 6))]
    boxes += [favourites[n % len(favourites)] for n in range(5 * (size + 1) - len(boxes))]
    return {"size": size, "tech": dials.choice("tech", TECH_LEVELS), "fore": boxes[::2], "aft": boxes[1::2]}
