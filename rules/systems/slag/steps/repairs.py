"""Damage control, and the refilling of what is empty."""

from rules.names import counted
from rules.systems.slag import arithmetic
from rules.systems.slag.boxes import LAUNCHERS, Box
from rules.systems.slag.events import Did
from rules.systems.slag.given import words_of
from rules.systems.slag.pieces import Starship
from rules.systems.slag.steps.damage import dearness, first_listed
from rules.systems.slag.steps.table import SlagTable, change, cut, reveal, update

_BEYOND_REPAIR = ("H", "A", "AA", "BP", "DC")


def repair_rate(ship: Starship) -> int:
    return 0 if ship.strain else arithmetic.repairs(ship.figures.has["DC"], ship.figures.size, ship.crew.repair)


def repairable(ship: Starship) -> list[Box]:
    """Dearest first."""
    gone = ship.design.pod_boxes if ship.dropped else ()
    boxes = (ship.design.boxes[number] for number in ship.lost if number not in gone)
    return sorted((b for b in boxes if b.kind not in _BEYOND_REPAIR), key=lambda b: dearness(ship, b), reverse=True)


def repair(table: SlagTable, code: str) -> None:
    """A box cannot be mended in the round in which it was lost."""
    ship, systems = table.board.ships[code], words_of(table, code, "repair")
    patient = ship
    if systems and (other := table.board.ships.get(systems[0])):
        systems = systems[1:]
        if not other.fate and other.side == ship.side and other.at == ship.at:
            patient = other
        else:
            cut(table, code, f"it cannot repair {other.code}, which is not a friend in its sector")
    if not patient.lost:
        return
    boxes = [box for box in repairable(patient) if box.number not in patient.fresh]
    mended = []
    for _ in range(min(repair_rate(ship), len(boxes))):
        box = first_listed(boxes, systems) or boxes[0]
        mended.append(box)
        boxes.remove(box)
    if not mended:
        return
    what = " ".join(box.code for box in mended)
    if patient is not ship:
        reveal(table, code, patient.code)
        table.tell(Did(ship=code, deed="assist", what=what, others=(patient.code,)))
    elif ship.known:
        table.tell(Did(ship=code, deed="repair", what=what))
    change(table, patient.code, lost=tuple(n for n in patient.lost if all(box.number != n for box in mended)))


def refuel(table: SlagTable, code: str) -> None:
    ship = table.board.ships[code]
    if ship.depth in ("skim", "hover") and (tanks := _empty(ship, "R")[: ship.figures.has["Z"]]):
        table.put(_refilled(ship, tanks))
        if ship.known:
            table.tell(Did(ship=code, deed="refuel", what=counted(len(tanks), "load") + " of fuel"))


def catch_cargo(table: SlagTable) -> None:
    """A load that a mass driver threw restocks one missile, drone or tank of fuel."""
    space = table.board
    caught = [each for each in space.salvos if each.warhead == "cargo" and each.at == space.ships[each.target].at]
    update(table, salvos=tuple(salvo for salvo in space.salvos if salvo not in caught))
    for cargo in caught:
        ship = table.board.ships[cargo.target]
        boxes = _empty(ship, *LAUNCHERS, "SD", "R")[:1]
        if boxes and not ship.fate:
            table.put(_refilled(ship, boxes))
            reveal(table, ship.code)
            table.tell(Did(ship=ship.code, deed="catch", what=boxes[0].code))


def _empty(ship: Starship, *kinds: str) -> list[Box]:
    return [box for box in ship.figures.intact if box.kind in kinds and box.number in ship.spent]


def _refilled(ship: Starship, boxes: list[Box]) -> Starship:
    spent = list(ship.spent)
    for box in boxes:
        spent.remove(box.number)
    return ship.but(spent=tuple(spent))
