"""A ship's figures in words."""

from collections import Counter
from collections.abc import Iterator

from rules.battle.board import Fate
from rules.battle.parts import Display
from rules.battle.sheet import Gauge, Sheet, Summary
from rules.geometry.hexes import label
from rules.names import counted, listed
from rules.systems.loe.attack import POINT_DEFENCE, Protection
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.diagram import blocks, needs
from rules.systems.loe.tags import Tags

_MEANINGS = {
    "P#": "pierces armour, taking that much off its save",
    "B#": "breaks shields, taking that much off their save",
    "AA#": "shoots down Air attacks in a round when it does not fire",
    "Alpha#": "that many extra shots, once a battle, when ordered",
    "PD": f"shoots down Air attacks on {POINT_DEFENCE}+",
    "V": "allows no shield or armour save",
    "Slow": "can be evaded",
    "Single Shot": "fires once a battle",
    "Air": "can be shot down",
    "Energy": "mirrored armour does better against it",
    "Hybrid": "mirrored armour does no better against it",
    "Burning": "an enemy that this ship damages has −1 to damage control",
    "Bees": "an enemy that this ship damages has −1 to its crew bonus",
}


class LoeDisplay(Display[Sea]):
    luck_in = "hits past the armour"

    def summary(self, sea: Sea, code: str) -> Summary:
        ship = sea.ships[code]
        if ship.fate:
            return Summary(_place(ship), design=ship.design.name)
        troubles = [trouble for trouble, has in (("ablaze", ship.burning), ("full of bees", ship.stung)) if has]
        loaded = ship.loaded().items()
        weapons = [f"{left} × {short} (range {ship.design.fits[short].range})" for short, left in loaded]
        figures = ", ".join([f"Move {ship.design.move}", *saves_of(ship.protection), *(weapons or ["no attack"])])
        hull = Gauge("Hull", ship.mdp, ship.design.mdp)
        return Summary(", ".join([_place(ship), *troubles]), (hull,), figures, ship.design.name)

    def parts(self, sea: Sea, code: str) -> Counter[str]:
        return Counter(["shield"] if sea.ships[code].protection.shield else [])

    def sheet(self, sea: Sea, code: str) -> Sheet:
        ship = sea.ships[code]
        design, bonus = ship.design, f"{ship.attack_bonus:+}"
        if ship.helm != ship.gunnery:
            bonus += f", helm {ship.protection.helm:+}"
        where = f"It is {_place(ship)}." if ship.fate else f"At {self.summary(sea, code).place}."
        build = f"{design.hull.name} hull, tech level {design.tl}"
        return Sheet(design.name, f"{ship.rank} crew ({bonus})", build, blocks(ship), (where,), tuple(_notes(ship)))


def meanings(tags: Tags) -> dict[str, str]:
    return {tag: f"{tag.removesuffix('#')}: {_MEANINGS[tag]}." for tag in tags.spellings() if tag in _MEANINGS}


def _place(ship: Warship) -> str:
    return "sunk" if ship.fate is Fate.DESTROYED else ship.fate or label(ship.at)


def saves_of(protection: Protection) -> list[str]:
    saves = (("armour", protection.armour), ("shield", protection.shield))
    return [f"{what} saves on {save.target}+" for what, save in saves if save]


def _notes(ship: Warship) -> Iterator[str]:
    design = ship.design
    if design.armament:
        yield f"Orders call its weapons {listed(design.weapons)}."
    if interceptors := Counter(needs(roll, highest=10) for roll in ship.interceptors({})):
        dice = listed(f"{counted(dice, 'die', 'dice')} at {face}" for face, dice in interceptors.items())
        yield f"If it holds its fire, it intercepts Air attacks with {dice}."
    for what, by in (("Energy", ship.protection.anti_energy), ("Slow", ship.protection.anti_slow)):
        if by and ship.protection.armour:
            yield f"Its armour save is {by} better against {what} attacks."
    if design.gains:
        yield f"Its hull has the extra slots of {listed(design.gains)}."
    yield from meanings(design.has).values()
