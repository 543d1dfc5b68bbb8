"""Quarterdeck's own design files, and the limits that every human design must keep."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import AliasChoices, BeforeValidator, Field

from rules.battle.shipyard import BadDesign, Fields
from rules.fields import Name, Whole
from rules.frozen import Frozen
from rules.names import listed
from rules.refusal import quoted
from rules.systems.fullthrust.arcs import ARCS, FORE, spread
from rules.systems.fullthrust.design import FULL_GROUP, GUNS, Fitting, Kind, ShipClass, savasku, share
from rules.systems.fullthrust.vocabulary import system_named

MOST_MASS, MOST_THRUST, MOST_SYSTEMS, MOST_HANGARS = 300, 16, 80, 12
MOST_ALIKE, MOST_SALVOS = 30, 30
ARMAMENT = (*GUNS, Kind.LAUNCHER, Kind.RACK)

Mass = Annotated[Whole, Field(ge=1, le=MOST_MASS)]
Boxes = Annotated[Whole, Field(ge=0, le=MOST_MASS)]
Count = Annotated[Whole, Field(ge=0, le=MOST_ALIKE)]
Thrust = Annotated[Whole, Field(ge=0, le=MOST_THRUST)]
BeamClass = Annotated[Whole, Field(ge=1, le=4)]
Salvos = Annotated[Whole, Field(ge=1, le=MOST_SALVOS)]
Fighters = Annotated[Whole, Field(ge=0, le=FULL_GROUP)]


def _weapon_kind(written: object) -> Kind:
    name = system_named(str(written))
    if name not in ARMAMENT:
        raise ValueError(f"{quoted(str(written))} is not a weapon. Use {listed(ARMAMENT, 'or')}.")
    return Kind(name)


def _arcs(written: object) -> tuple[str, ...]:
    text = " ".join(map(str, written)) if isinstance(written, list) else str(written)
    named = set(re.findall(r"[^\s,/]+", text.upper()))
    if named in ({"ALL"}, {"ALL", "ROUND"}):
        return ARCS
    for first in ARCS:
        if named and set(arcs := spread(first, len(named))) == named:
            return arcs
    raise ValueError(f'{quoted(text)} will not do. Give neighbouring arcs out of {listed(ARCS)}, or "all".')


class _Weapon(Frozen):
    type: Annotated[Kind, BeforeValidator(_weapon_kind)]
    rating: BeamClass | None = Field(None, validation_alias="class")
    arcs: Annotated[tuple[str, ...], BeforeValidator(_arcs)] = ()
    count: Annotated[Count, Field(ge=1)] = 1
    magazine: Annotated[Count, Field(ge=1)] = 1
    extended: bool = False


class _Magazine(Frozen):
    salvos: Salvos
    extended: bool = False


class _Human(Frozen):
    name: Name
    mass: Mass
    hull: Mass
    armour: Boxes = Field(0, validation_alias=AliasChoices("armour", "armor"))
    thrust: Thrust
    advanced_drive: bool = False
    ftl: bool = True
    fire_controls: Count = 0
    adfc: Count = 0
    screens: Count = 0
    pds: Count = 0
    hangars: Count = 0
    cargo: Boxes = 0
    civilian: bool = False
    weapons: Annotated[list[_Weapon], Field(max_length=MOST_SYSTEMS)] = []
    magazines: Annotated[list[_Magazine], Field(max_length=MOST_SYSTEMS)] = []


class _Savasku(Frozen):
    name: Name | None = None
    savasku: Mass


def read_own(fields: Fields) -> ShipClass:
    fields = {re.sub("['’]", "", field): value for field, value in fields.items()}
    if "savasku" in fields:
        grown = _Savasku.model_validate(fields)
        return savasku(grown.name or f"Sa'vasku {grown.savasku}", grown.savasku)
    return legal(unchecked(fields))


def unchecked(fields: Fields) -> ShipClass:
    """A human ship, whether or not its MASS holds it."""
    written = _Human.model_validate(fields)
    if problems := list(_weapon_problems(written)):
        raise BadDesign(problems)
    figures = written.model_dump(include={"name", "mass", "hull", "armour", "cargo", "civilian"})
    return ShipClass(**figures, fittings=tuple(_fittings(written)))


def usual_arcs(kind: Kind, rating: int) -> tuple[str, ...]:
    """The most that a weapon gets at its lowest MASS."""
    if kind is Kind.BEAM and rating == 1:
        return ARCS
    return spread("FP", 3) if kind in (Kind.LAUNCHER, Kind.RACK) or rating == 2 else (FORE,)


def legal(design: ShipClass, allowance: int = 0) -> ShipClass:
    """`allowance` is MASS that the design may be over by."""
    if problems := list(_problems(design, allowance)):
        raise BadDesign(problems)
    return design


def _fittings(written: _Human) -> Iterator[Fitting]:
    if written.thrust:
        yield Fitting(kind=Kind.DRIVE, rating=written.thrust, improved=written.advanced_drive)
    counts = {
        Kind.FTL: written.ftl,
        Kind.CONTROL: written.fire_controls,
        Kind.ADFC: written.adfc,
        Kind.SCREEN: written.screens,
        Kind.PDS: written.pds,
    }
    for kind, count in counts.items():
        yield from [Fitting(kind=kind)] * count
    for each in written.weapons:
        rating = each.rating or 0
        arcs = each.arcs or usual_arcs(each.type, rating)
        weapon = Fitting(kind=each.type, rating=rating, arcs=arcs, improved=each.extended, magazine=each.magazine - 1)
        yield from [weapon] * each.count
    for magazine in written.magazines:
        yield Fitting(kind=Kind.MAGAZINE, rating=magazine.salvos, improved=magazine.extended)
    yield from [Fitting(kind=Kind.HANGAR, rating=FULL_GROUP)] * written.hangars


def _weapon_problems(written: _Human) -> Iterator[str]:
    for number, each in enumerate(written.weapons, 1):
        if each.type is Kind.BEAM and not each.rating:
            yield f"weapons {number} class: missing. Give the beam a class from 1 to 4."
        if each.type is not Kind.BEAM and each.rating:
            yield f"weapons {number} class: only a beam has one. Take it out."
        if each.extended and each.type is not Kind.RACK:
            yield f"weapons {number} extended: only a rack or a magazine can be. Take it out."
        if each.type is Kind.LAUNCHER and each.magazine > len(written.magazines):
            yield f"weapons {number}: there is no magazine {each.magazine}. Add one: magazines = [{{ salvos = 3 }}]."
        if each.type in (Kind.NEEDLE, Kind.SUBMUNITION) and len(each.arcs) > 1:
            yield f"weapons {number} arcs: a {each.type} has one arc. Keep one."


def _problems(design: ShipClass, allowance: int) -> Iterator[str]:
    least = share(design.mass, 10)
    if design.hull < least:
        yield f"hull: MASS {design.mass} needs at least {least} boxes, which is a tenth. Add {least - design.hull}."
    over = design.mass_used - design.mass
    if over > allowance:
        yield f"mass: everything aboard takes {design.mass_used} MASS, and the ship has {design.mass}. Shed {over}."
    if len(design.fittings) > MOST_SYSTEMS:
        yield f"systems: there are {len(design.fittings)}, and the most is {MOST_SYSTEMS}. Take some out."
    if len(design.places[Kind.HANGAR]) > MOST_HANGARS:
        yield f"hangars: the most is {MOST_HANGARS}. Take some out."
    if len(design.places[Kind.DRIVE]) > 1:
        yield "drive: a ship has one. Take the others out."
    for kind in dict.fromkeys(each.kind for each in design.fittings if len(each.arcs) > 3):
        if kind is not Kind.BEAM:
            yield f"arcs: a {kind} covers three at most. Take some out."
