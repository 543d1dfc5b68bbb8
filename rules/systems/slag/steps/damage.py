"""Damage, box by box: who picks each one, and what they pick."""

from collections.abc import Collection, Iterable, Sequence

from rules.battle.board import Fate, Side
from rules.systems.slag import arithmetic
from rules.systems.slag.boxes import BAYS, BEAM, LAUNCHERS, Box
from rules.systems.slag.event_text import Harm
from rules.systems.slag.given import words_of
from rules.systems.slag.pieces import Starship
from rules.systems.slag.steps.table import SlagTable, remove, reveal, update

_EXPENDABLE_FIRST = (
    *("empty", "C", "Q", "LP", "R", "SR", "Z", "CL", "JD", "AP", "SD", "SS", "ID", "BP", "DC", "launcher"),
    *("S", "EC", "AA", "A", "other", BEAM, "B", "AC", "PD", "AG", "AM", "bay", "H"),
)
_RANKS = {kind: rank for rank, kind in enumerate(_EXPENDABLE_FIRST)}


def dearness(ship: Starship, box: Box, full_bays: Collection[int | None] = ()) -> tuple[int, int, bool, int]:
    """An owner who has given no list gives up the box for which this is least."""
    kind = box.kind
    if kind in LAUNCHERS:
        kind = "launcher" if ship.left(box) else "empty"
    elif kind in BAYS:
        kind = "bay" if box.number in full_bays else "empty"
    return _RANKS.get(kind, _RANKS["other"]), box.strength, box.core, box.number


def first_listed(boxes: Sequence[Box], systems: Iterable[str]) -> Box | None:
    return next((box for system in systems for box in boxes if box.is_in(system)), None)


def hit(
    table: SlagTable,
    code: str,
    side: Side,
    strength: int,
    *,
    graser: bool = False,
    aim: Sequence[str] = (),
    margin: int = 0,
) -> Harm:
    """One hit by that side. The caller tells of it, and then calls `settle`."""
    reveal(table, code)
    now = table.board.ships[code].figures
    count = arithmetic.boxes_destroyed(strength, now.armour, now.dm, graser)
    lost, called = destroy(table, code, side, count, aim, arithmetic.called_boxes(margin))
    ship = table.board.ships[code]
    burns = arithmetic.armour_after(strength, now.armour, now.fixed_armour) < now.armour
    ablative = first_listed(ship.figures.intact, ["AA"]) if burns else None
    if ablative:
        _put_damaged(table, _without(ship, ablative), side)
    dm = 0 if graser else now.dm
    return Harm(strength=strength, armour=now.armour, dm=dm, lost=lost, called=called, burnt=bool(ablative))


def destroy(
    table: SlagTable, code: str, side: Side, count: int, aim: Sequence[str] = (), calls: int = 0
) -> tuple[tuple[str, ...], int]:
    """The codes of the boxes that are lost, and how many of them were called."""
    ship, lost, called = table.board.ships[code], [], 0
    full_bays = {craft.bay for craft in table.board.craft_aboard(code)}
    sacrifices = words_of(table, code, "lose")
    for _ in range(count):
        if not ship.figures.has["H"]:
            break
        boxes = [box for box in ship.figures.intact if box.kind != "BP" or ship.left(box)]
        boxes.sort(key=lambda box: dearness(ship, box, full_bays))
        if called < calls and (box := first_listed([box for box in reversed(boxes) if box.kind != "H"], aim)):
            called += 1
        else:
            box = _attackers_pick(boxes, aim) if ship.picks % 2 else first_listed(boxes, sacrifices) or boxes[0]
            ship = ship.but(picks=ship.picks + 1)
        ship = _without(ship, box)
        lost.append(box.code)
    if lost:
        _put_damaged(table, ship, side)
    return tuple(lost), called


def settle(table: SlagTable, code: str, by: str, *, about_to_ram: bool = False) -> None:
    """Takes out a ship with no hull left, or else the craft in any bay that it has lost."""
    ship = table.board.ships[code]
    if not ship.figures.has["H"]:
        table.put(ship.but(rammed=about_to_ram or bool(ship.ramming)))
        remove(table, code, Fate.DESTROYED, by)
    for craft in table.board.craft_aboard(code):
        if craft.bay in ship.lost:
            table.put(craft.but(hit_by=ship.hit_by))
            remove(table, craft.code, Fate.DESTROYED, by)


def _attackers_pick(boxes: Sequence[Box], aim: Sequence[str]) -> Box:
    """Outer hull shields the core boxes of its own half."""
    hull = [box for box in boxes if box.kind == "H"]
    shielded = {box.fore for box in hull if not box.core}
    exposed = [box for box in (*hull, *reversed(boxes)) if not (box.core and box.fore in shielded)]
    picked = first_listed(exposed, [*aim, "H"])
    assert picked, "outer hull is always exposed, and core hull is once that is gone"
    return picked


def _without(ship: Starship, box: Box) -> Starship:
    if box.kind not in BAYS:
        ship = ship.spending(box, ship.left(box))
    return ship.but(lost=tuple(sorted((*ship.lost, box.number))), fresh=(*ship.fresh, box.number))


def _put_damaged(table: SlagTable, ship: Starship, side: Side) -> None:
    table.put(ship.but(hit_by=side))
    update(table, bloodied=True)
