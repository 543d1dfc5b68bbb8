"""Univer6 in the designer: three counts of cells, with cargo in the rest, and the figures beside the grid."""

from functools import partial

from rules.battle.designer import Designer, Edit, Figure, Room, Shelf
from rules.battle.shipyard import BadDesign, Fields, Parts
from rules.names import counted
from rules.systems.univer6 import grid
from rules.systems.univer6.design import LEAST_SKILL, MOST_SKILL, ShipClass
from rules.systems.univer6.design_file import USUAL_SKILL, laid_out
from rules.systems.univer6.grid import CELLS, ENGINE, LIFE_SUPPORT, WEAPONS

# A drawn grid is laid out afresh when a count changes.
_cells = partial(Figure, unit="cell", also=lambda *_: {"grid": None})
_COUNTS = {"engine": ENGINE, "weapons": WEAPONS, "life_support": LIFE_SUPPORT}
_SKILLS = range(LEAST_SKILL, MOST_SKILL + 1, 5)


def _guns(cells: int) -> str:
    return f"{counted(grid.shots(cells), 'shot')} to range {grid.shots(cells)}" if grid.shots(cells) else "unarmed"


def _hull(id: str, label: str, engine: int, life_support: int, reinforcing: int, ace: int) -> Edit:
    cells = {"engine": engine, "weapons": 0, "life_support": life_support, "cargo": CELLS - engine - life_support}
    note = f"Move {grid.max_move(engine)}, Reinforcing {reinforcing}, {cells['cargo']} cells free"
    return Edit(id, label, {**cells, "reinforcing": reinforcing, "eye": 55, "ace": ace}, note)


_HULLS = (
    _hull("light", "Light hull", 46, 9, 75, 45),
    _hull("medium", "Medium hull", 26, 12, 125, 30),
    _hull("heavy", "Heavy hull", 16, 18, 200, 15),
)

_FIGURES = {
    "Cells": (
        _cells("weapons", "Weapons: {}", range(0, CELLS, 5), (1,), _guns),
        _cells("engine", "Engine: {}", (0, 1, *range(16, CELLS, 10)), (1,), lambda n: f"Move {grid.max_move(n)}"),
        _cells(
            "life_support",
            "Life Support: {}",
            (1, *range(3, 31, 3), *range(40, CELLS + 1, 10)),
            (1,),
            lambda cells: f"disabled after losing {grid.life(cells)} cells",
        ),
    ),
    "Fighting": (
        Figure("reinforcing", "Reinforcing (armour): {}", range(0, 501, 25), (1, 5)),
        Figure("eye", "Eye (to hit): {}", _SKILLS, (1,)),
        Figure("ace", "Ace (to dodge): {}", _SKILLS, (1,)),
    ),
    "Initiative": (
        Figure("meat", "Meat (to act early): {}", _SKILLS, (1,), default=USUAL_SKILL),
        Figure("brawl", "Brawl (to act early): {}", _SKILLS, (1,), default=USUAL_SKILL),
    ),
}


class Univer6Designer(Designer[ShipClass]):
    def written(self, design: ShipClass) -> Fields:
        counts = {field: design.grid.count(letter) for field, letter in _COUNTS.items()}
        counts["cargo"] = CELLS - sum(counts.values())
        fields = {"name": design.name, **counts, **design.model_dump(include={"reinforcing", "eye", "ace"})}
        fields |= {field: skill for field in ("meat", "brawl") if (skill := getattr(design, field)) != USUAL_SKILL}
        log = dict(sorted(design.cargo_log.items()))
        # Counts would lay several goods out in the order of the log, which a database need not keep.
        if len(log) > 1 or design.grid != laid_out(list(counts.values()), "".join(log)):
            fields["grid"] = "".join(f"{' '.join(row)}\n" for row in grid.rows(design.grid))
        return fields | ({"cargo_log": log} if log else {})

    def settled(self, fields: Fields, parts: Parts) -> Fields:
        cargo = CELLS - sum(fields[field] for field in _COUNTS)
        if cargo < 0:
            raise BadDesign([f"That is {counted(-cargo, 'cell')} too many, so cut another system first."])
        # Each of the goods in the log needs a cell.
        log = dict(list(fields.get("cargo_log", {}).items())[:cargo])
        return {**fields, "cargo": cargo, "cargo_log": log}

    def room(self, design: ShipClass) -> list[Room]:
        return [Room("Cells", sum(map(design.grid.count, _COUNTS.values())), CELLS)]


DESIGNER = Univer6Designer(
    _HULLS, {title: [Shelf(figure) for figure in figures] for title, figures in _FIGURES.items()}
)
