"""Lays out a battle. Codes and places are shuffled, so that neither says which ship is which."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from rules.battle.battle_setup import BattleSetup, Entry, enlist
from rules.battle.events import Event
from rules.dice.source import Dice
from rules.geometry.hexes import ORIGIN, Hex, within
from rules.refusal import Refusal
from rules.systems.slag import crew, victory
from rules.systems.slag.board import Space
from rules.systems.slag.design import ShipClass
from rules.systems.slag.design_file import stock_classes
from rules.systems.slag.events import Deployed
from rules.systems.slag.hangars import free_bay
from rules.systems.slag.options import Options, Setup
from rules.systems.slag.pieces import Starship
from rules.systems.slag.shipyard import Carried

T = TypeVar("T")

SCATTER = 2
# About ten sectors between neighbouring sides, which go round the middle in order.
_STATIONS: dict[int, tuple[Hex, ...]] = {
    2: ((-5, 0), (5, 0)),
    3: ((-7, 3), (4, -7), (3, 4)),
    4: ((-2, -6), (8, -6), (2, 6), (-8, 6)),
}


def deploy(battle_setup: BattleSetup, dice: Dice) -> tuple[Space, Sequence[Event]]:
    options = Options.model_validate(battle_setup.options)
    sides = sorted({entry.side for entry in battle_setup.entries})
    enlisted = list(enlist(battle_setup.entries))
    ships: list[Starship] = []
    for side, station in zip(sides, _STATIONS[len(sides)], strict=True):
        fleet = [common for common in enlisted if common["side"] == side]
        codes, mustered = [common["code"] for common in fleet], []
        for code, common in zip(codes, _shuffled(fleet, dice) if options.fog else fleet, strict=True):
            entry = battle_setup.entries[common["entry"]]
            ship = commission(entry, common | {"code": code}, options)
            mustered.append((entry, ship.but(at=_berth(entry, ship, station, dice))))
        aboard = [each for entry, ship in mustered for each in craft(entry, ship, options)]
        ships += [*(ship for _, ship in mustered), *coded(aboard, len(mustered) + 1, options, dice)]
    if not any(map(victory.is_dangerous, ships)):
        raise Refusal("No ship has a weapon or a boarding party, so there is no battle. Bring one that has.")
    draw = tuple(_shuffled([ship.code for ship in ships], dice))
    return Space(ships={ship.code: ship for ship in ships}, options=options, draw=draw), [Deployed(fog=options.fog)]


def _shuffled(items: Sequence[T], dice: Dice) -> list[T]:
    left = list(items)
    return [left.pop(dice.roll(len(left)) - 1 if len(left) > 1 else 0) for _ in items]


def _berth(entry: Entry, ship: Starship, station: Hex, dice: Dice) -> Hex:
    wanted = Setup.model_validate(entry.setup).at
    if wanted and ship.figures.thrust < 0.1:
        return wanted
    places = within(wanted or station, SCATTER)
    return places[dice.roll(len(places)) - 1]


def commission(entry: Entry, common: Mapping[str, Any], options: Options) -> Starship:
    """The ship as it comes to the battle, but for its place."""
    design, setup = ShipClass.model_validate(entry.design), Setup.model_validate(entry.setup)
    ship = _crewed(design, entry, setup, options, **common, at=ORIGIN, drift=setup.drift)
    ship = ship.but(**dict(Carried.model_validate(entry.damage or {})), throttle=setup.thrust, ecm=setup.ecm)
    for code in setup.lost:
        if not (box := next((box for box in ship.figures.intact if box.code == code), None)):
            raise Refusal(f"{entry.name} has no {code} left to lose. Take it out of its setup.")
        ship = ship.spending(box, ship.left(box)).but(lost=tuple(sorted((*ship.lost, box.number))))
    if not ship.figures.has["H"]:
        raise Refusal(f"{entry.name} has no hull left. Repair it, or leave it out.")
    for tank in () if setup.fuelled else ship.loaded("R"):
        ship = ship.spending(tank)
    return ship.but(worn=victory.wear(ship), bounty=setup.bounty, revealed=ship.revealed or bool(setup.lost))


def _crewed(design: ShipClass, entry: Entry, setup: Setup, options: Options, /, **fields: Any) -> Starship:
    rank = crew.ladder(design).rank(entry.battles)
    return Starship(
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


def craft(entry: Entry, carrier: Starship, options: Options) -> list[Starship]:
    """What a carrier has aboard. Craft have its rank, and no codes yet."""
    setup, side, aboard = Setup.model_validate(entry.setup), entry.side, list[Starship]()
    designs = sorted((stock_classes()[name] for name in setup.craft), key=lambda design: -design.size)
    for design in designs:
        bay = free_bay(carrier.but(lost=()), aboard, design.size)
        if bay is None:
            raise Refusal(f"{carrier.name} has no room for its {design.name}. Take it out of its craft.")
        who = {"code": "", "side": side, "name": design.name, "commander": entry.commander}
        where = {"at": carrier.at, "aboard": carrier.code, "carrier": carrier.code, "bay": bay, "flown": False}
        aboard.append(_crewed(design, entry.but(bonus=None), setup, options, **who, **where))
    # Craft whose bays were lost in an earlier battle stay behind.
    return [each for each in aboard if each.bay not in carrier.lost]


def coded(aboard: Sequence[Starship], first_number: int, options: Options, dice: Dice) -> list[Starship]:
    """In order, the codes of one carrier's craft would say which of the other contacts are carriers too."""
    numbered = enumerate(_shuffled(aboard, dice) if options.fog else aboard, first_number)
    return [each.but(code=f"{each.side}{number}") for number, each in numbered]
