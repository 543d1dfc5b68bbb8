"""A Traveller ship as neutral data: its line in the status, and its sheet."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from rules.battle.parts import Display
from rules.battle.sheet import Cell, Diagram, Gauge, Sheet, Summary
from rules.names import listed
from rules.systems.traveller.board import Space, Starship
from rules.systems.traveller.events import motion
from rules.systems.traveller.hits import Location
from rules.systems.traveller.hulls import Arc, rounded_up
from rules.systems.traveller.weapons import DEFENCES, FULL_OUTPUT, Type

_BOXES, _FLIGHT = 12, 10
_KINDS = ("G of drive", "Sensors", "Computer model", "Weapon batteries", "Defence batteries")


class TravellerDisplay(Display[Space]):
    def summary(self, space: Space, code: str) -> Summary:
        ship = space.ships[code]
        if ship.fate:
            return Summary(ship.fate, design=ship.design.name)
        helm = f"Turn {ship.turn_rate}°, {ship.g} G" if ship.can_steer else "Must coast"
        figures = f"{helm}; batteries {_by_arc(ship.broadside)}"
        if ship.spinal:
            figures += ", and a spinal mount"
        return Summary(motion(ship.at, ship.heading, ship.speed), main_gauges(ship), figures, ship.design.name)

    def parts(self, space: Space, code: str) -> Counter[str]:
        ship = space.ships[code]
        parts: Counter[str] = Counter()
        for group in ship.groups:
            parts["spinal mount" if group.spinal else f"{group.type} battery"] += group.count
        levels = {"drive level": ship.g, "jump level": ship.jump, "computer level": ship.computer}
        return parts + Counter({"sensor": ship.sensors, **levels})

    def sheet(self, space: Space, code: str) -> Sheet:
        ship = space.ships[code]
        return Sheet(
            tuple(_facts(space, ship)), (*main_gauges(ship), *_other_gauges(ship)), _diagram(ship), tuple(_notes(ship))
        )


def _by_arc(bearing: Callable[[Arc], int]) -> str:
    end, side = bearing(Arc.FRONT), bearing(Arc.LEFT)
    return f"{side} in any arc" if end == side else f"{side} a side, {end} fore or aft"


def main_gauges(ship: Starship) -> tuple[Gauge, ...]:
    if ship.design.fighters:
        return (Gauge("Fighters", ship.craft, ship.design.fighters),)
    hull = Gauge("Hull", ship.left(Location.HULL), ship.limit(Location.HULL))
    return hull, Gauge("Sensors", ship.sensors, ship.design.sensors)


def _other_gauges(ship: Starship) -> Iterator[Gauge]:
    for where in (Location.CREW, Location.POWER, Location.FUEL, Location.MANOEUVRE, Location.JUMP):
        if not ship.design.fighters and (full := ship.limit(where)):
            yield Gauge(where.capitalize(), ship.left(where), full)
    if ship.design.black_globe and ship.capacity:
        yield Gauge("Room in the sinks", max(ship.capacity - ship.stored, 0), ship.capacity)


def _facts(space: Space, ship: Starship) -> Iterator[tuple[str, str]]:
    design = ship.design
    yield "Design", f"{design.name}: {design.tons:,} tons, {design.shape}"
    stations = (("Sensor Ops", ship.sensor_ops), ("Gunnery", ship.gunnery))
    tactics = (("ship tactics", ship.ship_tactics), ("fleet tactics", ship.fleet_tactics))
    skills = [*(each for each in stations if each[1] != ship.skill), *(each for each in tactics if each[1])]
    yield "Crew", ", ".join([f"{ship.rank}: skill {ship.skill}", *(f"{name} {level}" for name, level in skills)])
    yield "Position", ship.fate or motion(ship.at, ship.heading, ship.speed)
    jump = f", jump {ship.jump}" if design.jump else ""
    yield "Drive", f"{ship.g} G {design.drive}, agility {ship.agility}, turn {ship.turn_rate}°{jump}"
    yield "Armour", ", ".join(f"{facing} {ship.armour(facing)}" for facing in design.facings) or str(design.armour)
    electronics = [
        f"computer {ship.computer} (fibre-optic)" if design.fibre_optic else f"computer {ship.computer}",
        f"{'ladar' if design.ladar else 'radar'} to {design.range}",
    ]
    if design.jammer:
        electronics.append("jammer")
    yield "Electronics", ", ".join(electronics)
    screens = {
        "meson screen": design.meson_screen,
        "nuclear damper": design.nuclear_damper,
        f"black globe (flicker {ship.flicker})": design.black_globe,
    }
    if any(screens.values()):
        yield "Screens", ", ".join(f"{name} F{factor}" for name, factor in screens.items() if factor)
    for name, codes in (("Pinpointed", ship.pinpointed), ("Detected only", ship.detected)):
        yield name, listed(enemy.code for enemy in space.enemies(ship.side) if enemy.code in codes)


def _notes(ship: Starship) -> Iterator[str]:
    if ship.design.fighters:
        yield "Any hit destroys one fighter."
    elif why := ship.why_out:
        yield f"Out of action: {why}."
    else:
        yield "It is out of action when any of the first five bars is empty, or it has no weapons."
    if ship.swung and not ship.fate:
        yield "It swung to aim its spinal mount, so its next move is a coast."
    if 0 < ship.output < FULL_OUTPUT:
        yield f"It makes {ship.output}% of full power, and its G and energy weapons' factors fall in step."
    if sum(group.attacks and not group.spinal for group in ship.groups) > 1:
        yield f"Batteries that can fire together: {_by_arc(ship.broadside)}."
    for group in ship.groups:
        if not (count := group.count * ship.craft):
            continue
        if not group.attacks:
            yield f"{count} × {group.label}"
            continue
        armour = "ignores armour" if group.type is Type.MESON else f"penetration {group.penetration}"
        arcs = _by_arc(partial(ship.bearing, group))
        yield f"{count} × {group.label}: {group.points:,} points, {armour}; {'ahead' if group.spinal else arcs}"


def _diagram(ship: Starship) -> Diagram:
    design = ship.design
    if design.fighters:
        cells = [Cell("", 0, number >= ship.craft) for number in range(design.fighters)]
        rows = tuple(tuple(cells[start : start + _FLIGHT]) for start in range(0, len(cells), _FLIGHT))
        return Diagram(rows, (f"Fighters {ship.craft}/{design.fighters}",))
    tracks = [
        ("Drive", 0, ship.g, design.g),
        ("Sensors", 1, ship.sensors, design.sensors),
        ("Computer", 2, ship.computer, design.computer),
    ]
    for group, built in zip(ship.groups, design.groups, strict=True):
        kind = 4 if group.type in DEFENCES else 3
        tracks.append((f"{group.word.capitalize()} F{group.factor}", kind, group.count, built.count))
    tracks = [track for track in tracks if track[3]]
    return Diagram(tuple(_row(*track[1:]) for track in tracks), _KINDS, tuple(track[0] for track in tracks))


def _row(kind: int, left: int, built: int) -> tuple[Cell, ...]:
    """A box for each or, where that would be too many, for several, with how many of them are left."""
    each = rounded_up(built, _BOXES)
    held = (min(max(left - start, 0), each) for start in range(0, built, each))
    return tuple(Cell(str(number) if number and each > 1 else "", kind, not number) for number in held)
