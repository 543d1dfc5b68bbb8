"""A Univer6 ship as neutral data: its line in the status, and its sheet."""

from collections import Counter

from rules.battle.parts import Display
from rules.battle.sheet import Cell, Diagram, Gauge, Sheet, Summary
from rules.geometry.hexes import COMPASS, label
from rules.names import counted
from rules.systems.univer6 import convoy, grid
from rules.systems.univer6.board import Space, Spacecraft
from rules.systems.univer6.grid import CARGO, CELLS, EMPTY_HOLD, ENGINE, SIZE, SYSTEMS, WEAPONS

_KINDS = [*SYSTEMS.values(), CARGO]
_LIFE_NOTE = (
    "It is disabled when the Life Support bar is empty. "
    f"A lost cell takes 1 from it, and a lost Life Support cell {1 + grid.BREACHES_A_CELL}."
)


class Univer6Display(Display[Space]):
    def summary(self, space: Space, code: str) -> Summary:
        ship = space.ships[code]
        if ship.delivered:
            return Summary(f"safe in the haven with {counted(ship.cargo, 'cargo cell')}", design=ship.design.name)
        if ship.fate:
            return Summary(ship.fate, design=ship.design.name)
        cargo = f", cargo {ship.cargo}" if convoy.carries_the_goal(space, ship) else ""
        figures = main_figures(ship.move, ship.damage) + cargo
        return Summary(f"{label(ship.at)} {COMPASS[ship.facing]}", _gauges(ship), figures, ship.design.name)

    def parts(self, space: Space, code: str) -> Counter[str]:
        ship = space.ships[code]
        cells = Counter(f"{grid.kind(letter)} cell" for letter in ship.grid if letter.isupper())
        return cells + Counter({"Reinforcing point": ship.reinforcing})

    def sheet(self, space: Space, code: str) -> Sheet:
        ship = space.ships[code]
        design = ship.design
        facts = (
            ("Design", design.name),
            ("Crew", f"{ship.rank}: Eye {ship.eye}, Ace {ship.ace}{'' if ship.dodge else ' (cannot dodge)'}"),
            ("Position", self.summary(space, code).place),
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


def main_figures(move: int, weapons: int) -> str:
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
