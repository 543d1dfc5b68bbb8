"""The parts that events and sheets share."""

import re
from collections.abc import Iterable
from typing import Any

from rules.frozen import Frozen
from rules.geometry.hexes import COMPASS, ORIGIN
from rules.geometry.legs import legs_between
from rules.names import counted
from rules.systems.slag.arithmetic import km_per_second, points
from rules.systems.slag.boxes import LAUNCHERS, NAMES, describe, read_code
from rules.systems.slag.pieces import Starship, Vector, Warhead
from rules.tabletop.event_text import tallied

_WARHEADS = {
    "nuclear": "missile",
    "dogfight": "dogfight missile",
    "stand-off": "graser missile",
    "pointblank": "point-blank graser missile",
    "harpoon": "harpoon",
    "cargo": "cargo load",
}
_PARTS = {
    **{kind: f"{NAMES[kind]} box" for kind in ("EC", "A", "AA", "C", "SR", "R", "AP", "DC", "ID", "Q")},
    **{kind: f"{NAMES[kind][:-1]} launcher" for kind in LAUNCHERS},
    **{kind: NAMES[kind][:-1] for kind in ("S", "SS", "LP")},
    "SD": "sensor drone bay",
}
"""What to call one box, where its name cannot be counted."""


def missiles(count: int, warhead: Warhead, kinetic: bool = False) -> str:
    name = _WARHEADS[warhead]
    if kinetic and warhead != "harpoon":
        name = f"kinetic {name}"
    return counted(count, name)


def part_name(code: str) -> str:
    return _PARTS.get(code) or describe(code)


def boxes(codes: Iterable[str]) -> str:
    return tallied(map(describe, codes))


def codes_named(why: str) -> str:
    """A stored reason such as “it holds its DM”, with its boxes by name."""

    def named(found: re.Match[str]) -> str:
        return f"{found[1]} {describe(found[2])}" if read_code(found[2]) == found[2] else found[0]

    return re.sub(r"\b(its|no|or) ([A-Z]\w*)", named, why)


def damage_working(strength: int, armour: int, dm: int) -> str:
    through = points(strength, armour)
    working = f"Strength {strength} against armour {armour}: {through or 'nothing'} through"
    if not (through and dm):
        return working
    return f"{working}, less {-dm} for the target's bulk" + (" (but 1 always counts)" if through + dm < 1 else "")


def both_ships(ship: Starship, victim: Starship) -> dict[str, Any]:
    """The fields of an attack that name both ships, and the ships that get the credit for them."""
    return {"attacker": ship.parent, "target": victim.parent, "ship": ship.code, "victim": victim.code}


def spell_drift(drift: Vector) -> str:
    steps = legs_between(ORIGIN, (round(drift[0] * 100), round(drift[1] * 100))) if any(drift) else ()
    return " ".join(f"{COMPASS[way]}{steps.count(way) / 100:g}" for way in dict.fromkeys(steps)) or "none"


def in_km(sectors: float) -> str:
    speed = km_per_second(sectors)
    return f"{speed:.{int(0 < speed < 10)}f} km/s"


class Harm(Frozen):
    strength: int
    armour: int
    dm: int
    lost: tuple[str, ...]
    called: int = 0
    """How many of the first boxes were a called shot."""
    burnt: bool = False

    def told(self, victim: str) -> str:
        called, picked = self.lost[: self.called], self.lost[self.called :]
        lost = [f"{boxes(called)} to a called shot"] if called else []
        lost += [boxes(picked)] if picked else []
        text = f"{victim} loses {counted(len(self.lost), 'box', 'boxes')}: {', then '.join(lost)}."
        if not lost:
            text = f"{victim}'s armour holds."
        return f"{text} A box of ablative armour burns away." if self.burnt else text

    @property
    def working(self) -> str:
        return damage_working(self.strength, self.armour, self.dm)
