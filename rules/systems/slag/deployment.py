"""Lays out a battle. Codes and places are shuffled, so that neither says which ship is which."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, TypeVar

from rules.battle.board import Side
from rules.battle.events import Event
from rules.battle.muster import Entry, Muster, enlist
from rules.dice.source import Dice
from rules.geometry.hexes import Hex, within
from rules.refusal import Refusal
from rules.systems.slag import crew, victory
from rules.systems.slag.board import Space
from rules.systems.slag.design import ShipClass
from rules.systems.slag.drafting import stock_classes
from rules.systems.slag.events import Deployed
from rules.systems.slag.hangars import free_bay
from rules.systems.slag.options import Options, Setup
from rules.systems.slag.pieces import Vessel
from rules.systems.slag.wear import Carried

T = TypeVar("T")

SCATTER = 2
# Ten sectors between neighbouring sides.
_STATIONS: dict[int, tuple[Hex, ...]] = {
    2: ((-5, 0), (5, 0)),
    3: ((-7, 3), (3, 3), (3, -7)),
    4: ((-8, 0), (8, 0), (4, -8), (-4, 8)),
}


def deploy(muster: Muster, dice: Dice) -> tuple[Space, Sequence[Event]]:
    options = Options.model_validate(muster.options)
    sides = sorted({entry.side for entry in muster.entries})
    enlisted = list(enlist(muster.entries))
    ships: list[Vessel] = []
    for side, station in zip(sides, _STATIONS[len(sides)], strict=True):
        fleet = [common for common in enlisted if common["side"] == side]
        codes = [common["code"] for common in fleet]
        mustered = [
            _ship(muster.entries[common["entry"]], common | {"code": code}, station, options, dice)
            for code, common in zip(codes, _shuffled(fleet, dice) if options.fog else fleet, strict=True)
        ]
        ships += [*mustered, *_craft(muster, side, mustered, options)]
    if not any(map(victory.is_dangerous, ships)):
        raise Refusal("No ship has a weapon or a boarding party, so there is no battle. Bring one that has.")
    draw = tuple(_shuffled([ship.code for ship in ships], dice))
    return Space(ships={ship.code: ship for ship in ships}, options=options, draw=draw), [Deployed(fog=options.fog)]


def _shuffled(items: Sequence[T], dice: Dice) -> list[T]:
    left = list(items)
    return [left.pop(dice.roll(len(left)) - 1 if len(left) > 1 else 0) for _ in items]


def _ship(entry: Entry, common: dict[str, Any], station: Hex, options: Options, dice: Dice) -> Vessel:
    design, setup = ShipClass.model_validate(entry.design), Setup.model_validate(entry.setup)
    ship = _crewed(design, entry, setup, options, **common, at=setup.at or station, drift=setup.drift)
    ship = ship.but(**dict(Carried.model_validate(entry.damage or {})), throttle=setup.thrust, ecm=setup.ecm)
    for code in setup.lost:
        if not (box := next((box for box in ship.figures.intact if box.code == code), None)):
            raise Refusal(f"{entry.name} has no {code} left to lose. Take it out of its setup.")
        ship = ship.spending(box, ship.left(box)).but(lost=tuple(sorted((*ship.lost, box.number))))
    if not ship.figures.has["H"]:
        raise Refusal(f"{entry.name} has no hull left. Repair it, or leave it out.")
    for tank in () if setup.fuelled else ship.loaded("R"):
        ship = ship.spending(tank)
    places = within(ship.at, 0 if setup.at and ship.figures.thrust < 0.1 else SCATTER)
    at = places[dice.roll(len(places)) - 1] if len(places) > 1 else ship.at
    return ship.but(at=at, worn=victory.wear(ship), bounty=setup.bounty, revealed=ship.revealed or bool(setup.lost))


def _crewed(design: ShipClass, entry: Entry, setup: Setup, options: Options, /, **fields: Any) -> Vessel:
    rank = crew.ladder(design).rank(entry.battles)
    return Vessel(
        design=design,
        flag=entry.side,
        rank=rank.name,
        crew=crew.crew_of(design, rank, entry.bonus) if options.crew_quality else crew.Crew(),
        price=crew.price(design, rank) if options.crew_quality else design.cost,
        traveller=options.traveller,
        mixed_tech=options.mixed_tech,
        revealed=not options.fog,
        kinetic=tuple(box.number for box in design.boxes if setup.kinetic and box.kind in ("M", "LM", "DM")),
        **fields,
    )


def _craft(muster: Muster, side: Side, carriers: Sequence[Vessel], options: Options) -> Iterator[Vessel]:
    """Craft have their carrier's rank. They take the codes after the side's own ships."""
    numbers = count(len(carriers) + 1)
    for carrier in carriers:
        assert carrier.entry is not None
        entry = muster.entries[carrier.entry].but(bonus=None)
        setup, aboard = Setup.model_validate(entry.setup), list[Vessel]()
        for design in sorted((stock_classes()[name] for name in setup.craft), key=lambda design: -design.size):
            if (bay := free_bay(carrier, aboard, design.size)) is None:
                raise Refusal(f"{carrier.name} has no room for its {design.name}. Take it out of its craft.")
            who = {"code": f"{side}{next(numbers)}", "side": side, "name": design.name, "commander": entry.commander}
            where = {"at": carrier.at, "aboard": carrier.code, "carrier": carrier.code, "bay": bay, "flown": False}
            aboard.append(_crewed(design, entry, setup, options, **who, **where))
        yield from aboard
