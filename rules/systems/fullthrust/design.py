"""A ship's design, and its MASS and price by the Fleet Book's tables."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property

from rules.battle.board import Design
from rules.frozen import Frozen
from rules.systems.fullthrust import energy

FULL_GROUP = 6
CARRIER_HANGARS = 4


class Kind(StrEnum):
    """The systems of a human ship, as orders name them."""

    DRIVE = "drive"
    FTL = "ftl"
    CONTROL = "fc"
    ADFC = "adfc"
    SCREEN = "screen"
    PDS = "pds"
    BEAM = "beam"
    TORPEDO = "torpedo"
    NEEDLE = "needle"
    SUBMUNITION = "submunition"
    LAUNCHER = "launcher"
    RACK = "rack"
    MAGAZINE = "magazine"
    HANGAR = "hangar"


GUNS = (Kind.BEAM, Kind.TORPEDO, Kind.NEEDLE, Kind.SUBMUNITION)
ONE_SHOT = (Kind.SUBMUNITION, Kind.RACK)

_MASS = {
    Kind.CONTROL: 1,
    Kind.ADFC: 2,
    Kind.PDS: 1,
    Kind.NEEDLE: 2,
    Kind.SUBMUNITION: 1,
    Kind.LAUNCHER: 3,
    Kind.HANGAR: 9,
}
_POINTS_A_MASS = {Kind.DRIVE: 2, Kind.FTL: 2, Kind.CONTROL: 4, Kind.ADFC: 4}
_POINTS_A_FIGHTER = 3


class Fitting(Frozen):
    kind: Kind
    rating: int = 0
    """A drive's thrust, a beam's class, a magazine's salvos or a hangar's fighters."""
    arcs: tuple[str, ...] = ()
    improved: bool = False
    """An advanced drive, or salvos of extended range."""
    magazine: int = 0
    """Which of the ship's magazines feeds a launcher, counted from 0."""

    @property
    def name(self) -> str:
        return f"{self.kind}{self.rating}" if self.kind is Kind.BEAM else self.kind.value

    def is_called(self, name: str) -> bool:
        return name in (self.kind, self.name)


class ShipClass(Design):
    """A Sa'vasku has nothing but MASS and hull boxes."""

    savasku: bool = False
    mass: int
    hull: int
    armour: int = 0
    cargo: int = 0
    civilian: bool = False
    fittings: tuple[Fitting, ...] = ()

    @cached_property
    def places(self) -> Mapping[Kind, tuple[int, ...]]:
        """Where each kind of system is in `fittings`. A ship's damage is kept by these numbers."""
        return {kind: tuple(n for n, each in enumerate(self.fittings) if each.kind is kind) for kind in Kind}

    @cached_property
    def points(self) -> int:
        if self.savasku:
            return energy.POINTS_A_BOX * self.hull
        total = self.mass + 2 * (self.hull + self.armour) + 3 * self.screen_mass
        for each in self.fittings:
            advanced = each.kind is Kind.DRIVE and each.improved
            total += (_POINTS_A_MASS.get(each.kind, 3) + advanced) * fitting_mass(each, self.mass)
        return total + _POINTS_A_FIGHTER * sum(each.rating for each in self.fitted(Kind.HANGAR))

    @property
    def screen_mass(self) -> int:
        return screen_mass(len(self.places[Kind.SCREEN]), self.mass)

    @property
    def mass_used(self) -> int:
        fitted = sum(fitting_mass(each, self.mass) for each in self.fittings)
        return self.hull + self.armour + self.cargo + self.screen_mass + fitted

    @property
    def has_salvos(self) -> bool:
        return bool(self.places[Kind.LAUNCHER] or self.places[Kind.RACK])

    def fitted(self, kind: Kind) -> list[Fitting]:
        return [self.fittings[number] for number in self.places[kind]]


def savasku(name: str, mass: int) -> ShipClass:
    return ShipClass(name=name, savasku=True, mass=mass, hull=energy.boxes(mass))


def share(mass: int, percent: int) -> int:
    """A half rounds up, which `round` would not do."""
    return max(1, (mass * percent + 50) // 100)


def generator_mass(mass: int) -> int:
    return max(3, share(mass, 5))


def screen_mass(generators: int, mass: int) -> int:
    """The second generator is priced together with the first. Any more are spares."""
    pairs, single = divmod(generators, 2)
    return pairs * max(6, share(mass, 10)) + single * generator_mass(mass)


def fitting_mass(fitting: Fitting, mass: int) -> int:
    extra_arcs = len(fitting.arcs) - 1
    match fitting.kind:
        case Kind.DRIVE:
            return share(mass, 5 * fitting.rating)
        case Kind.FTL:
            return share(mass, 10)
        case Kind.SCREEN:
            return 0  # Generators are weighed together, in `screen_mass`.
        case Kind.BEAM:
            return (1, 2 + (extra_arcs > 2), 4 + extra_arcs, 8 + 2 * extra_arcs)[fitting.rating - 1]
        case Kind.TORPEDO:
            return 4 + extra_arcs
        case Kind.RACK:
            return 4 + fitting.improved
        case Kind.MAGAZINE:
            return fitting.rating * (2 + fitting.improved)
    return _MASS[fitting.kind]
