"""A ship's line in the status, and its sheet."""

from collections import Counter
from itertools import accumulate

from rules.battle.parts import Display
from rules.battle.sheet import Cell, Diagram, Gauge, Sheet, Summary
from rules.geometry import plane
from rules.names import counted
from rules.systems.fullthrust import energy, hull, power
from rules.systems.fullthrust.arcs import spell_arcs
from rules.systems.fullthrust.board import Bay, Group, Human, Savasku, Space, Unit
from rules.systems.fullthrust.design import FULL_GROUP, Kind
from rules.systems.fullthrust.design_file import ARMAMENT
from rules.systems.fullthrust.events import motion
from rules.systems.fullthrust.firepower import reach, reach_of
from rules.systems.fullthrust.hangars import ENDURANCE
from rules.systems.fullthrust.vocabulary import title

_LEGEND = ("Hull", "Armour", "Crew is lost with it", "System", "Weapon")
_HULL, _ARMOUR, _CREW, _SYSTEM, _WEAPON = range(len(_LEGEND))
_SHORT = {
    Kind.DRIVE: "Drive",
    Kind.SCREEN: "Scr",
    Kind.TORPEDO: "Torp",
    Kind.NEEDLE: "Ndl",
    Kind.SUBMUNITION: "Sub",
    Kind.LAUNCHER: "SML",
    Kind.RACK: "Rack",
    Kind.MAGAZINE: "Mag",
    Kind.HANGAR: "Bay",
}

_PARTS = {
    Kind.DRIVE: "drive stage",
    Kind.FTL: "FTL drive",
    Kind.CONTROL: "fire control",
    Kind.ADFC: "area-defence control",
    Kind.SCREEN: "screen",
    Kind.PDS: "point-defence gun",
    Kind.BEAM: "beam",
    Kind.TORPEDO: "pulse torpedo",
    Kind.NEEDLE: "needle beam",
    Kind.SUBMUNITION: "submunition pack",
    Kind.LAUNCHER: "salvo launcher",
    Kind.RACK: "salvo rack",
    Kind.MAGAZINE: "magazine",
    Kind.HANGAR: "hangar",
}


class FullThrustDisplay(Display[Space]):
    luck_in = "damage"

    def summary(self, space: Space, code: str) -> Summary:
        ship = space.ships[code]
        design = _class_of(ship)
        if ship.fate:
            return Summary(ship.fate, design=design)
        if isinstance(ship, Group):
            doing = f", on {ship.target}" if ship.target else ""
            return Summary(f"{plane.label(ship.at)}{doing}", _gauges(space, ship), design=design)
        course = ship.course if space.options.vector else None
        if isinstance(ship, Human):
            figures = f"Thrust {ship.thrust}"
            if ship.screens:
                figures += f", screen {ship.screens}"
        else:
            figures = f"Power factor {ship.factor}"
        figures += f", {counted(ship.controls, 'fire control')}, reach {reach(ship)} MU"
        if ship.stalled:
            figures += ", stalled"
        place = f"{plane.label(ship.at)} {motion(ship.facing, course, ship.velocity)}"
        return Summary(place, _gauges(space, ship), figures, design)

    def parts(self, space: Space, code: str) -> Counter[str]:
        ship = space.ships[code]
        if not isinstance(ship, Human):
            return Counter({"fire control": ship.controls} if isinstance(ship, Savasku) else {})
        parts: Counter[str] = Counter()
        for number, each in enumerate(ship.design.fittings):
            # A drive takes two hits, and the first halves its thrust.
            parts[_PARTS[each.kind]] += 1 + (each.kind is Kind.DRIVE) - ship.lost.count(number)
        return parts + Counter({"armour box": ship.armour})

    def sheet(self, space: Space, code: str) -> Sheet:
        ship, position = space.ships[code], ("Position", self.summary(space, code).place)
        if isinstance(ship, Group):
            return Sheet((("From", ship.parent), position), _gauges(space, ship))
        design = ship.design
        facts = (
            ("Design", f"{design.name}: MASS {design.mass}, {design.points} points"),
            ("Crew", f"{ship.rank}: {counted(ship.parties, 'repair party', 'repair parties')}"),
            position,
            ("Fire controls", str(ship.controls)),
        )
        if isinstance(ship, Savasku):
            return _savasku_sheet(space, ship, facts)
        more = ("Thrust", str(ship.thrust)), ("Screens", f"level {ship.screens}" if ship.screens else "none")
        return Sheet(facts + more, _gauges(space, ship), _human_diagram(ship), _stores(ship))


def _class_of(ship: Unit) -> str:
    if isinstance(ship, Group):
        return "Drone group" if ship.bay is None else "Fighter group"
    return ship.design.name


def _gauges(space: Space, ship: Unit) -> tuple[Gauge, ...]:
    if isinstance(ship, Group):
        return Gauge("Strength", ship.fighters, FULL_GROUP), Gauge("Endurance", ship.endurance, ENDURANCE)
    boxes = Gauge("Hull", ship.hull, ship.design.hull)
    if isinstance(ship, Savasku):
        return boxes, Gauge("Energy", space.energy(ship), space.energy(ship.but(hull=ship.design.hull)))
    fitted = len(ship.design.fittings)
    gauges = [boxes]
    if fitted:
        gauges.append(Gauge("Systems", fitted - len(set(ship.lost)), fitted))
    if ship.design.armour:
        gauges.append(Gauge("Armour", ship.armour, ship.design.armour))
    return tuple(gauges)


def _stores(ship: Human) -> tuple[str, ...]:
    """A line for each weapon, magazine and hangar, with the same ones counted together."""
    lines: Counter[str] = Counter()
    bays = iter(ship.bays)
    for number, each in enumerate(ship.design.fittings):
        if each.kind is Kind.HANGAR:
            text = _bay(next(bays))
        elif each.kind is Kind.MAGAZINE:
            text = f"{ship.salvos_in(number)} of {counted(each.rating, 'salvo')}"
        elif each.kind in ARMAMENT:
            far = "" if each.kind in (Kind.LAUNCHER, Kind.RACK) else f", to {reach_of(each)} MU"
            text = spell_arcs(each.arcs) + far
            if number in ship.spent:
                text += ", fired"
        else:
            continue
        if number in ship.wrecked:
            text += " (beyond repair)"
        elif number in ship.lost:
            text += " (out)"
        name = f"extended {title(each.name)}" if each.improved else title(each.name)
        lines[f"{name}: {text}"] += 1
    return tuple(f"{count} × {line}" for line, count in lines.items())


def _bay(bay: Bay) -> str:
    state = "in flight" if bay.out else "rearming" if bay.rearming else "ready"
    return f"{counted(bay.fighters, 'fighter')} {state}" if bay.fighters else "empty"


def _human_diagram(ship: Human) -> Diagram:
    design, crew = ship.design, ship.crew_boxes
    lengths = hull.rows(design.hull)
    width = max(8, lengths[0])
    armour = [Cell("", _ARMOUR, box < design.armour - ship.armour) for box in range(design.armour)]
    rows = _wrapped("Armour", armour, width)
    for row, (length, end) in enumerate(zip(lengths, accumulate(lengths), strict=True), 1):
        boxes = range(end - length + 1, end + 1)
        label = f"Row {row}"
        if end < design.hull:
            label += " (6)" if row == 1 else f" ({7 - row}+)"
        rows += _wrapped(label, [Cell("", _CREW if box in crew else _HULL, box <= ship.damage) for box in boxes], width)
    for label, kind in (("Systems", _SYSTEM), ("Weapons", _WEAPON)):
        numbers = (n for n, each in enumerate(design.fittings) if (each.kind in ARMAMENT) == (kind == _WEAPON))
        rows += _wrapped(label, [_system_cell(ship, number, kind) for number in numbers], width)
    return Diagram(tuple(cells for _, cells in rows), _LEGEND, tuple(label for label, _ in rows))


def _system_cell(ship: Human, number: int, kind: int) -> Cell:
    fitting = ship.design.fittings[number]
    text = f"B{fitting.rating}" if fitting.kind is Kind.BEAM else _SHORT.get(fitting.kind, fitting.kind.upper())
    if fitting.kind is Kind.DRIVE:
        return Cell("½Drive" if ship.lost.count(number) == 1 else text, kind, ship.lost.count(number) > 1)
    empty = not ship.salvos_in(number) if fitting.kind is Kind.MAGAZINE else number in ship.spent
    return Cell(text, kind, number in ship.lost, empty)


def _wrapped(label: str, cells: list[Cell], width: int) -> list[tuple[str, tuple[Cell, ...]]]:
    return [("" if start else label, tuple(cells[start : start + width])) for start in range(0, len(cells), width)]


def _savasku_sheet(space: Space, ship: Savasku, facts: tuple[tuple[str, str], ...]) -> Sheet:
    factor = ship.factor
    notes = [energy.tariff(factor)]
    pools = space.pools.get(ship.code)
    if pools:
        notes.append(f"In its pools now: {power.describe(ship, pools)}.")
    elif split := space.splits.get(ship.code):
        notes.append(f"It keeps “{split}” until told otherwise.")
    else:
        notes.append("Its pools are filled in secret as it plots its move.")
    screens = f"level {space.screens_of(ship)}" if pools else f"level {ship.screens} when last hit"
    more = ("Power factor", str(factor)), ("Screens", screens)
    shares = (Gauge(f"{title(pool)} pool", getattr(pools, pool), space.energy(ship)) for pool in energy.POOLS if pools)
    # A fire control and a repair party go with each fifth box.
    boxes = [Cell("", int(box % 5 == 0), box <= ship.damage) for box in range(1, ship.design.hull + 1)]
    rows = tuple(cells for _, cells in _wrapped("", boxes, 10 if len(boxes) <= 60 else 15))
    diagram = Diagram(rows, ("Body", "Fire control and party"))
    return Sheet(facts + more, (*_gauges(space, ship), *(each for each in shares if each.left)), diagram, tuple(notes))
