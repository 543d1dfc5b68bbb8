"""The two ways of writing a design: a drawn grid, or four counts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from pydantic import AliasChoices, Field

from rules.battle.shipyard import BadDesign, Fields
from rules.fields import Name, Whole
from rules.frozen import Frozen
from rules.names import listed
from rules.refusal import quoted
from rules.systems.univer6 import grid
from rules.systems.univer6.design import LEAST_SKILL, MOST_SKILL, ShipClass
from rules.systems.univer6.grid import CELLS, EMPTY_HOLD, ENGINE, LIFE_SUPPORT, SIZE, SYSTEMS, WEAPONS

USUAL_SKILL = 50

Attribute = Annotated[Whole, Field(ge=LEAST_SKILL, le=MOST_SKILL)]
Count = Annotated[Whole, Field(ge=0, le=CELLS)]


class _Written(Frozen):
    name: Name
    reinforcing: Annotated[Whole, Field(ge=0, le=500)]
    eye: Attribute
    ace: Attribute
    meat: Attribute = USUAL_SKILL
    brawl: Attribute = USUAL_SKILL
    grid: str | list[str] | None = None
    engine: Count | None = Field(None, validation_alias=AliasChoices("engine", "engines"))
    weapons: Count | None = None
    life_support: Count | None = None
    cargo: Count | None = None
    cargo_log: Mapping[str, Name] = {}

    def counts(self) -> dict[str, int | None]:
        return {field: getattr(self, field) for field in ("engine", "weapons", "life_support", "cargo")}


def read_design(fields: Fields) -> ShipClass:
    written = _Written.model_validate(fields)
    log = {letter.upper(): goods for letter, goods in written.cargo_log.items()}
    for letter in log:
        if not (len(letter) == 1 and "A" <= letter <= "Z") or letter in (*SYSTEMS, EMPTY_HOLD):
            raise BadDesign([f"cargo_log: {quoted(letter)} cannot mark cargo. Use one letter, not C, E, L or W."])
    cells = _counted(written, "".join(log)) if written.grid is None else _drawn(written.grid)
    if problems := list(_problems(cells, log, written)):
        raise BadDesign(problems)
    figures = written.model_dump(include={"name", "reinforcing", "eye", "ace", "meat", "brawl"})
    return ShipClass(grid=cells, cargo_log=log, **figures)


def _counted(written: _Written, letters: str) -> str:
    if missing := [field for field, count in written.counts().items() if count is None]:
        raise BadDesign([f"{listed(missing)}: missing. Give all four counts of cells, or draw the grid."])
    counts = [count or 0 for count in written.counts().values()]
    if sum(counts) != CELLS:
        raise BadDesign([f"engine, weapons, life_support and cargo add up to {sum(counts)}. Make it {CELLS}."])
    return laid_out(counts, letters)


def laid_out(counts: Sequence[int], letters: str) -> str:
    """The grid that four counts give. The letters of the cargo log share the hold."""
    engine, weapons, life_support, cargo = counts
    letters = letters or EMPTY_HOLD
    hold = "".join(letters[cell * len(letters) // cargo] for cell in range(cargo))
    return grid.snake(ENGINE * engine + WEAPONS * weapons + LIFE_SUPPORT * life_support + hold)


def _drawn(drawing: str | list[str]) -> str:
    lines = drawing.splitlines() if isinstance(drawing, str) else drawing
    rows = ["".join(line.split()).upper().replace(".", EMPTY_HOLD) for line in lines if line.strip()]
    if len(rows) != SIZE:
        raise BadDesign([f"grid: draw {SIZE} lines, not {len(rows)}."])
    if wrong := [(number, row) for number, row in enumerate(rows, 1) if len(row) != SIZE]:
        raise BadDesign([f"grid: line {number} has {len(row)} cells. Make it {SIZE}." for number, row in wrong])
    return "".join(reversed(rows))


def _problems(cells: str, log: Mapping[str, str], written: _Written) -> Iterator[str]:
    for letter in sorted(set(cells) - {*SYSTEMS, EMPTY_HOLD, *log}):
        yield (
            f"grid: {quoted(letter)} at {grid.place(cells.index(letter))} is not E, W, L, "
            "a dot for an empty hold, or a letter in cargo_log."
        )
    for letter in log:
        if letter not in cells:
            yield f"cargo_log: no cargo cell holds {letter}. Give it one, or take it out of the log."
    if LIFE_SUPPORT not in cells:
        yield "life_support: a ship needs at least 1 cell of it."
    for letter, system in SYSTEMS.items():
        for stray in grid.groups(cells, letter)[1:2]:
            yield f"grid: the {system} cell at {grid.place(min(stray))} is cut off. Join them all edge to edge."
    found = [cells.count(letter) for letter in SYSTEMS]
    for (field, count), drawn in zip(written.counts().items(), [*found, CELLS - sum(found)], strict=True):
        if count not in (None, drawn):
            yield f"{field}: {count} is given, but the grid has {drawn}. Make them agree, or leave out the count."
