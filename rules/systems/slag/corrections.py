"""What a GM can change about a Slag! ship."""

from collections.abc import Mapping

from rules.battle.board import Fate
from rules.geometry.hexes import Hex
from rules.refusal import Refusal, quoted
from rules.systems.slag.board import AnySky, Space
from rules.systems.slag.boxes import STORES, Box, capacity, read_code
from rules.systems.slag.clouds import is_over_giant
from rules.systems.slag.pieces import Contact, Starship
from rules.tabletop.corrections import Corrections, Figure, number, yes_or_no


class SlagCorrections(Corrections[Space, Starship]):
    def figures(self, sky: AnySky, ship: Starship | Contact) -> Mapping[str, Figure[Starship]]:
        if isinstance(ship, Contact):
            return {}
        lost = " ".join(ship.design.boxes[each].code for each in ship.lost)
        stores = {kind: [box for box in ship.figures.intact if box.kind == kind] for kind in STORES}
        return {
            "lost boxes": Figure(lost or "none", lambda typed: _with_fate(sky, _with_lost(ship, typed))),
            "identified": yes_or_no(ship, "revealed"),
            **{f"{kind} left": _stock(ship, boxes) for kind, boxes in stores.items() if boxes},
        }

    def moved(self, space: Space, ship: Starship, at: Hex) -> Starship:
        if at != ship.at and (holder := ship.aboard or ship.towed_by):
            raise Refusal(f"{ship.code} goes where {holder} does. Set the position of {holder}.")
        return _put_at(ship, at)

    def settled(self, space: Space, ship: Starship) -> Space:
        """With what follows for its craft, its tow and its drones."""
        was = space.ships[ship.code]
        space = space.with_ship(ship)
        if ship.at != was.at:
            for held in space.borne_by(ship):
                space = space.with_ship(_put_at(held, ship.at))
        for craft in [each for each in space.ships.values() if each.aboard == ship.code]:
            if _holds(ship, craft) != _holds(was, craft):
                is_whole = _holds(ship, craft) and craft.figures.has["H"]
                space = space.with_ship(craft.but(fate=None if is_whole else Fate.DESTROYED))
        if ship.fate is not Fate.DESTROYED:
            return space
        for held in space.in_tow(ship.code):
            space = space.with_ship(held.but(towed_by=None))
        space = space.with_ship(ship.but(towed_by=None, load=0))
        if tug := ship.towed_by:
            space = space.with_ship(space.ships[tug].but(load=space.load_of(tug)))
        return space.without_drones_of(ship.code)


def _put_at(ship: Starship, at: Hex) -> Starship:
    return ship.but(at=at, track=(), depth=ship.depth if is_over_giant(at) else None)


def _with_fate(sky: AnySky, ship: Starship) -> Starship:
    """The one that its boxes give it. A craft that is brought back with no bay to be in is in flight."""
    if ship.fate not in (None, Fate.DESTROYED):
        return ship
    if not ship.figures.has["H"]:
        return ship.but(fate=Fate.DESTROYED)
    if ship.aboard and not _holds(sky.ships[ship.aboard], ship):
        ship = ship.let_out()
    return ship.but(fate=None, rammed=False)


def _holds(carrier: Starship, craft: Starship) -> bool:
    return not carrier.fate and craft.bay not in carrier.lost


def _stock(ship: Starship, boxes: list[Box]) -> Figure[Starship]:
    """What is left in its boxes of one kind. The first are emptied first."""
    loads = [box.number for box in boxes for _ in range(capacity(box.kind, ship.design.size))]
    others = [each for each in ship.spent if each not in loads]

    def with_left(left: int) -> Starship:
        return ship.but(spent=(*others, *loads[: len(loads) - left]))

    return number(sum(map(ship.left, boxes)), 0, len(loads), with_left)


def _with_lost(ship: Starship, typed: str) -> Starship:
    """Where it has several boxes of a code, those that were lost already stay the lost ones."""
    boxes = sorted(ship.design.boxes, key=lambda box: box.number not in ship.lost)
    lost = []
    for word in [] if typed.strip().lower() == "none" else typed.replace(",", " ").split() or [typed]:
        if not (box := next((box for box in boxes if box.code == read_code(word)), None)):
            raise Refusal(
                f"{ship.code} has no further box {quoted(word)}. List every lost one, as in “H AM”, or “none”."
            )
        boxes.remove(box)
        lost.append(box.number)
    dropped = ship.dropped and {*ship.design.pod_boxes} <= {*lost}
    return ship.but(lost=tuple(sorted(lost)), dropped=dropped)
