"""Univer6 ships and maps as neutral data."""

from collections import Counter

from rules.battle.board import Fate
from rules.battle.scene import HexField, Marker, Scene, Shot, Track, Zone
from rules.battle.sheet import Cell, Diagram, Gauge, Sheet, Summary
from rules.battle.view import View
from rules.geometry.hexes import COMPASS, centre, label, outline
from rules.names import counted
from rules.systems.univer6 import convoy, grid
from rules.systems.univer6.board import MAP_RADIUS, Space, Spacecraft
from rules.systems.univer6.design import Craft
from rules.systems.univer6.grid import CARGO, CELLS, EMPTY_HOLD, ENGINE, SIZE, SYSTEMS, WEAPONS
from rules.systems.univer6.helm import plot
from rules.systems.univer6.orders import Path, read_move

_KINDS = [*SYSTEMS.values(), CARGO]
_LIFE_NOTE = (
    "It is disabled when the Life Support bar is empty. "
    f"A lost cell takes 1 from it, and a lost Life Support cell {1 + grid.BREACHES_A_CELL}."
)


def outline_of(design: Craft) -> str:
    figures = _figures(grid.max_move(design.grid.count(ENGINE)), design.grid.count(WEAPONS))
    return f"{figures}, Reinforcing {design.reinforcing}, Eye {design.eye}, Ace {design.ace}"


def objective(space: Space) -> str:
    if cargo := convoy.tally(space):
        return (
            f"Side {convoy.CONVOY} must bring {cargo.needed} cargo cells to within {convoy.HAVEN_RADIUS} hexes of "
            f"{label(convoy.HAVEN)}, or beat the raiders: {cargo.delivered} delivered, {cargo.under_way} under way."
        )
    return "The last side with a ship that can fight wins."


def tally(space: Space) -> str:
    if not (cargo := convoy.tally(space)):
        return ""
    return (
        f"Cargo cells for the haven, within {convoy.HAVEN_RADIUS} hexes of {label(convoy.HAVEN)}: "
        f"{cargo.needed} needed, {cargo.delivered} delivered, {cargo.under_way} under way."
    )


def summary(space: Space, code: str) -> Summary:
    ship = space.ships[code]
    if ship.delivered:
        return Summary(f"safe in the haven with {counted(ship.cargo, 'cargo cell')}")
    if ship.fate:
        return Summary(ship.fate)
    cargo = f", cargo {ship.cargo}" if convoy.carries_the_goal(space, ship) else ""
    return Summary(f"{label(ship.at)} {COMPASS[ship.facing]}", _gauges(ship), _figures(ship.move, ship.damage) + cargo)


def sheet(space: Space, code: str) -> Sheet:
    ship = space.ships[code]
    design = ship.design
    facts = (
        ("Design", design.name),
        ("Crew", f"{ship.rank}: Eye {ship.eye}, Ace {ship.ace}{'' if ship.dodge else ' (cannot dodge)'}"),
        ("Position", summary(space, code).place),
        ("Max Move", _against(ship.move, grid.max_move(design.grid.count(ENGINE)))),
        ("Shots and range", _against(ship.shots, grid.shots(design.grid.count(WEAPONS)))),
        ("Damage a hit", _against(ship.damage, design.grid.count(WEAPONS))),
        ("Acts", f"{space.initiative.index(code) + 1} of {len(space.initiative)}"),
    )
    notes = [] if ship.fate else [_LIFE_NOTE]
    notes += [
        f"Cargo {letter}, {goods}: {ship.grid.count(letter)} of {counted(design.grid.count(letter), 'cell')}."
        for letter, goods in design.cargo_log.items()
    ]
    return Sheet(facts, _gauges(ship), _diagram(ship), tuple(notes))


def scene(view: View[Space], focus: str | None) -> Scene:
    space = view.sight
    shown = [ship for ship in space.ships.values() if ship.fate is not Fate.WITHDRAWN]
    markers = (
        Marker(
            ship.code,
            ship.side,
            centre(ship.at),
            60 * ship.facing,
            ship.life_left / ship.life_limit,
            bool(ship.fate),
        )
        for ship in shown
    )
    tracks = [Track(ship.side, tuple(map(centre, ship.track))) for ship in space.afloat() if len(ship.track) > 1]
    for ship in space.afloat():
        order = view.order(ship.code, Path.kind)
        if order and not view.is_spent(ship.code, Path.kind):
            course = plot(space, ship, read_move(order.text))
            tracks.append(Track(ship.side, tuple(map(centre, course.track)), planned=True))
    shots = (
        Shot(ship.side, centre(ship.at), centre(space.ships[target].at), hit)
        for ship in space.afloat()
        for target, hit in ship.fired
    )
    zones = [Zone(ship.side, outline(ship.at, ship.range)) for ship in space.afloat() if ship.code == focus]
    if space.options.cargo_goal:
        zones.append(Zone(convoy.CONVOY, outline(convoy.HAVEN, convoy.HAVEN_RADIUS), "Haven"))
    return Scene(HexField(MAP_RADIUS), tuple(markers), tuple(tracks), tuple(shots), tuple(zones))


def _figures(move: int, weapons: int) -> str:
    shots = grid.shots(weapons)
    return f"Move {move}, " + (f"{counted(shots, 'shot')} of {weapons} to range {shots}" if shots else "unarmed")


def _against(now: int, built: int) -> str:
    return str(now) if now == built else f"{now} (was {built})"


def _gauges(ship: Spacecraft) -> tuple[Gauge, ...]:
    return (
        Gauge("Life Support", ship.life_left, ship.life_limit),
        Gauge("Reinforcing", ship.reinforcing, ship.design.reinforcing),
        Gauge("Cells", ship.cells, CELLS),
    )


def _diagram(ship: Spacecraft) -> Diagram:
    built = Counter(map(grid.kind, ship.grid))
    left = Counter(grid.kind(letter) for letter in ship.grid if letter.isupper())
    rows = tuple(
        tuple(Cell(each.upper().replace(EMPTY_HOLD, ""), _KINDS.index(grid.kind(each)), each.islower()) for each in row)
        for row in grid.rows(ship.grid)
    )
    numbers = tuple(str(number + 1) for number in range(SIZE))
    return Diagram(rows, tuple(f"{kind} {left[kind]}/{built[kind]}" for kind in _KINDS), numbers[::-1], numbers)
