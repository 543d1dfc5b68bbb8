"""Slag! ships as neutral data."""

from collections import Counter
from collections.abc import Iterator

from rules.battle.parts import Display
from rules.battle.sheet import Cell, Diagram, Gauge, Sheet, Summary
from rules.geometry.hexes import label
from rules.names import counted, listed
from rules.systems.slag import victory
from rules.systems.slag.arithmetic import TECH_LEVELS, capture_total
from rules.systems.slag.board import Sight
from rules.systems.slag.boxes import BEAM, DRIVER, ENGINES, LAUNCHERS, NAMES, STORES, Box, describe
from rules.systems.slag.design import cargo_points, figures
from rules.systems.slag.event_text import in_km, missiles, spell_drift
from rules.systems.slag.pieces import Contact, Starship, speed_of
from rules.systems.slag.steps.repairs import repair_rate

_GROUPS = {
    "Hull": ("H",),
    "Weapons": (BEAM, DRIVER, *LAUNCHERS),
    "Engines": tuple(ENGINES),
    "Armour": ("A", "AA", "FS", "ND"),
    "Sensors and control": ("S", "SS", "EC", "SD", "B", "AC"),
    "Crew": ("BP", "ID", "DC", "Q", "LP"),
    "Jump and fuel": ("JD", "AP", "R", "Z", "SR"),
    "Bays and cargo": ("HG", "FB", "C", "CL"),
}
_GROUP_OF = {kind: group for group, kinds in _GROUPS.items() for kind in kinds}
_ROW = 7
_PARTS = {
    **{kind: f"{NAMES[kind]} box" for kind in ("EC", "A", "AA", "C", "SR", "R", "AP", "DC", "ID", "Q")},
    **{kind: f"{NAMES[kind][:-1]} launcher" for kind in LAUNCHERS},
    **{kind: NAMES[kind][:-1] for kind in ("S", "SS", "LP")},
    "SD": "sensor drone bay",
}
"""What to call one box, where its name cannot be counted."""


class SlagDisplay(Display[Sight]):
    def summary(self, sight: Sight, code: str) -> Summary:
        ship = sight.ships[code]
        design = "" if isinstance(ship, Contact) else ship.design.name
        if ship.fate:
            return Summary(ship.fate, design=design)
        if isinstance(ship, Contact):
            look = "" if ship.sig is None or ship.aboard else f", Sig {ship.sig}, Thrust {ship.thrust:g}"
            return Summary(f"{_place(ship)}, unidentified{look}")
        ratings = f"Sig {ship.sig()}, Thrust {ship.thrust:g}, Sensors {ship.sensors}, Armour {ship.figures.armour}"
        cut = f" (order cut: {ship.cuts[0]})" if ship.cuts and not (ship.known and ship.flown) else ""
        return Summary(_place(ship) + cut, _gauges(ship), "" if ship.aboard else ratings, design)

    def parts(self, sight: Sight, code: str) -> Counter[str]:
        ship = sight.ships[code]
        boxes = () if isinstance(ship, Contact) else ship.figures.intact
        return Counter(_PARTS.get(box.kind) or describe(box.code) for box in boxes if box.kind != "H")

    def failed_orders(self, sight: Sight, code: str) -> tuple[str, ...]:
        return sight.own(code).cuts

    def sheet(self, sight: Sight, code: str) -> Sheet:
        ship = sight.ships[code]
        if isinstance(ship, Contact):
            could_be = Counter(sight.unidentified[ship.side])
            roster = listed(f"{name} ×{count}" if count > 1 else name for name, count in could_be.items())
            facts = [("Position", _place(ship))]
            if ship.sig is not None:
                facts += [("Sig", str(ship.sig)), ("Thrust", _speed(sight, ship.thrust))]
            notes = ("Unidentified until it fires or is hit.", f"Side {ship.side}'s contacts are: {roster}.")
            return Sheet(tuple(facts), notes=(*notes, *_threats(sight, code)))
        design, now = ship.design, ship.figures
        built = figures(design, (), False, ship.traveller, ship.mixed_tech)
        rank = f"{ship.rank} AI" if design.ai else ship.rank
        crew = "unmanned" if design.is_drone else f"{rank}, {ship.crew}"
        thrust = _speed(sight, ship.thrust)
        if ship.thrust != now.thrust:
            thrust += f" of {now.thrust:g}"
        facts = [
            ("Design", f"{design.name}, {TECH_LEVELS[design.tech]} tech, Cost {ship.price:g}"),
            ("Crew", crew if ship.side == ship.flag else f"a prize crew, taken from side {ship.flag}"),
            ("Position", ship.fate or _place(ship)),
            ("Size", f"{now.size} (Sig {ship.sig()}, DM {now.dm})"),
            ("Thrust", thrust + _was(now.thrust, built.thrust)),
            ("Evasion", str(ship.evasion)),
            ("Sensors", f"{ship.sensors} (Scout {now.scout})" if now.scout else str(ship.sensors)),
            ("Armour", f"{now.armour}{_was(now.armour, built.armour)}"),
            ("Initiative", str(ship.initiative)),
        ]
        return Sheet(tuple(facts), _gauges(ship), _diagram(sight, ship), (*_notes(sight, ship), *_threats(sight, code)))


def _place(ship: Starship | Contact) -> str:
    if ship.aboard:
        return f"aboard {ship.aboard}"
    place = label(ship.at)
    if any(ship.drift):
        place += f" drifting {spell_drift(ship.drift)}"
    if ship.depth:
        place += " in the clouds"
    if isinstance(ship, Starship) and ship.towed_by:
        place += " in tow"
    if isinstance(ship, Starship) and ship.boarders:
        place += ", boarded"
    return place


def _speed(sight: Sight, sectors: float) -> str:
    return f"{sectors:g} ({in_km(sectors)})" if sight.options.km_per_second else f"{sectors:g}"


def _was(now: float, built: float) -> str:
    return f" (was {built:g})" if now != built else ""


def _gauges(ship: Starship) -> tuple[Gauge, ...]:
    now, built = ship.figures, figures(ship.design)
    return Gauge("Hull", now.has["H"], built.has["H"]), Gauge("Boxes", len(now.intact), len(built.intact))


def _notes(sight: Sight, ship: Starship) -> Iterator[str]:
    if ship.fate:
        return
    if not ship.known:
        yield "The enemy has not identified it."
    yield from (f"Order cut: {why}." for why in ship.cuts)
    if ship.mixed_tech and (idle := [NAMES[kind] for kind in ("FS", "ND") if ship.figures.has[kind]]):
        yield f"Of no use with Mixed tech: {listed(idle)}."
    stores = [box for box in ship.figures.intact if box.kind in STORES]
    left: Counter[str] = Counter()
    for box in stores:
        name = f"kinetic {NAMES[box.kind]}" if box.number in ship.kinetic else NAMES[box.kind]
        left[name] += ship.left(box)
    if left:
        yield f"Stores: {', '.join(f'{name} {count}' for name, count in left.items())}."
    if ship.design.is_freighter and not ship.dropped:
        yield f"Cargo: {cargo_points(ship.design)} CSP when whole, with {counted(ship.design.pods, 'pod')} to drop."
    if ship.bounty and ship.side == ship.flag:
        earned = round(victory.bounty_earned(ship), 1)
        yield f"Side {ship.flag} scores {earned:g} if it gets away. The enemy scores only by capturing it."
    if craft := sight.craft_aboard(ship.code):
        yield f"Aboard: {listed(each.code for each in craft)}."
    if any(ship.drift):
        yield f"Drifts {_speed(sight, speed_of(ship.drift))} a round."
    if ship.lost and (rate := repair_rate(ship)):
        yield f"Repairs {counted(rate, 'box', 'boxes')} a round, from the round after the loss."
    for each in ship.boarders:
        yield f"Side {each.side}'s boarders have {each.progress} of the {capture_total(ship.figures.size)} to take it."
    yield f"The next box that it loses is picked by {'the attacker' if ship.picks % 2 else 'its owner'}."
    key = {box.code: describe(box.code) for box in ship.design.boxes}
    yield f"Key: {', '.join(f'{code} {name}' for code, name in key.items())}. Core boxes are in brackets."


def _threats(sight: Sight, code: str) -> Iterator[str]:
    salvos = [salvo for salvo in sight.salvos if salvo.target == code][:8]
    if salvos:
        yield f"Inbound: {listed(f'{missiles(s.count, s.warhead, s.kinetic)} at {label(s.at)}' for s in salvos)}."


def _diagram(sight: Sight, ship: Starship) -> Diagram:
    """Fore above aft, with core boxes in brackets as the game prints them."""
    boxes = ship.design.boxes
    groups = [group for group in _GROUPS if any(_GROUP_OF[box.kind] == group for box in boxes)]

    def cell(box: Box) -> Cell:
        lost = box.number in ship.lost
        text = f"{box.code}+" if box.high_tech else box.code
        spent = not lost and box.number in ship.spent and not ship.left(box)
        return Cell(f"[{text}]" if box.core else text, groups.index(_GROUP_OF[box.kind]), lost, spent)

    rows, labels = [], []
    for name, half in (("Fore", [b for b in boxes if b.fore]), ("Aft", [b for b in boxes if not b.fore])):
        for start in range(0, len(half), _ROW):
            rows.append(tuple(map(cell, half[start : start + _ROW])))
            labels.append("" if start else name)
    built, left = (Counter(_GROUP_OF[box.kind] for box in each) for each in (boxes, ship.figures.intact))
    return Diagram(tuple(rows), tuple(f"{group} {left[group]}/{built[group]}" for group in groups), tuple(labels))
