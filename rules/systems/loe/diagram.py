"""A ship's MDP and slots as rows of boxes."""

from collections.abc import Iterator

from rules.battle.sheet import Cell, Diagram
from rules.systems.loe.board import Warship
from rules.systems.loe.parts import SLOTS, Slot

_ROW = 12
_LONGEST_READABLE = 22


def diagram(ship: Warship) -> Diagram:
    design = ship.design
    names = (fit.name if len(fit.name) <= _LONGEST_READABLE else fit.short for fit in design.fits.values())
    legend = ["MDP", *names, "Empty"]
    groups = {"MDP": [Cell("", 0, lost=point >= ship.mdp) for point in range(design.mdp)]}
    for slot in SLOTS:
        # No stock fit goes in engine or cargo slots, so they are only worth a row when something does.
        if design.filled(slot) or slot not in ("engine", "cargo"):
            empty = [Cell("", len(legend) - 1, spent=True)] * (design.slots(slot) - design.filled(slot))
            groups[slot.title()] = [*_filled_cells(ship, slot), *empty]
    rows = [
        ("" if start else name, tuple(cells[start : start + _ROW]))
        for name, cells in groups.items()
        for start in range(0, len(cells), _ROW)
    ]
    if not any(cell.kind == len(legend) - 1 for _, cells in rows for cell in cells):
        legend.pop()
    return Diagram(tuple(cells for _, cells in rows), tuple(legend), tuple(name for name, _ in rows))


def _filled_cells(ship: Warship, slot: Slot) -> Iterator[Cell]:
    spent, kinds = dict(ship.spent), list(ship.design.fits)
    for mount in ship.design.mounts:
        fit = mount.fit
        for _ in range(mount.count):
            spent[fit.short] = spent.get(fit.short, 0) - 1
            if mount.slot == slot:
                lost = fit.kind == "shield" and ship.shield_lost
                yield from [Cell("", kinds.index(fit.short) + 1, lost, spent[fit.short] >= 0)] * fit.cost(slot)
