"""The parts that events and sheets share."""

from typing import Any

from rules.frozen import Frozen
from rules.geometry.hexes import COMPASS, ORIGIN
from rules.geometry.legs import legs_between
from rules.names import counted, listed
from rules.systems.slag.arithmetic import km_per_second
from rules.systems.slag.pieces import Starship, Vector, Warhead

_WARHEADS = {
    "nuclear": "missile",
    "dogfight": "dogfight missile",
    "stand-off": "graser missile",
    "pointblank": "point-blank graser missile",
    "harpoon": "harpoon",
    "cargo": "cargo load",
}


def missiles(count: int, warhead: Warhead, kinetic: bool = False) -> str:
    name = _WARHEADS[warhead]
    if kinetic and warhead != "harpoon":
        name = f"kinetic {name}"
    return counted(count, name)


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

    def __str__(self) -> str:
        effects = []
        if self.called:
            effects.append(f"a called shot takes {' '.join(self.lost[: self.called])}")
        if len(self.lost) > self.called:
            effects.append(f"it loses {' '.join(self.lost[self.called :])}")
        if not effects:
            effects.append("its armour holds")
        if self.burnt:
            effects.append("one AA burns away")
        return listed(effects)

    @property
    def working(self) -> str:
        working = f"strength {self.strength} against Armour {self.armour}"
        return f"{working}, DM {self.dm}" if self.dm else working
