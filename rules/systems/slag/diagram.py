"""The picture on a ship's sheet: its ratings, and its boxes fore and aft."""

from rules.battle.sheet import Block, Decks, Figure, Figures, Outline, Role, State, Tile, Tiles
from rules.systems.slag.boxes import BEAM, DRIVER, ENGINES, LAUNCHERS, STORES, Box, capacity, describe
from rules.systems.slag.design import figures
from rules.systems.slag.pieces import Starship

_KINDS = {
    Role.HULL: ("H",),
    Role.WEAPON: (BEAM, DRIVER, *LAUNCHERS),
    Role.DRIVE: (*ENGINES, "JD", "AP", "R", "Z", "SR"),
    Role.DEFENCE: ("A", "AA", "FS", "ND"),
    Role.CONTROL: ("S", "SS", "EC", "SD", "B", "AC"),
    Role.CREW: ("BP", "ID", "DC", "Q", "LP"),
    Role.STORE: ("HG", "FB", "C", "CL"),
}
_ROLES = {kind: role for role, kinds in _KINDS.items() for kind in kinds}
_ACROSS = 5


def blocks(ship: Starship) -> tuple[Block, ...]:
    now, built = ship.figures, figures(ship.design, (), False, ship.traveller, ship.mixed_tech)
    thrust = Figure.of("Thrust", now.thrust, built.thrust)
    ratings = (
        thrust if ship.thrust == now.thrust else Figure("Thrust", f"{ship.thrust:g}", f"of {now.thrust:g}"),
        Figure("Evasion", str(ship.evasion)),
        Figure("Signature", str(ship.sig())),
        Figure("Sensors", str(ship.sensors), f"Scout {now.scout}" if now.scout else ""),
        Figure.of("Armour", now.armour, built.armour),
        Figure("Initiative", str(ship.initiative)),
    )
    halves = (
        Tiles(name, tuple(_tile(ship, box) for box in ship.design.boxes if box.fore == fore), _ACROSS)
        for name, fore in (("Fore", True), ("Aft", False))
    )
    return Figures(ratings), Decks(Outline.POINTED, tuple(halves))


def _tile(ship: Starship, box: Box) -> Tile:
    """Core boxes are in brackets, as the game prints them."""
    code = f"{box.code}+" if box.high_tech else box.code
    name = f"kinetic {describe(box.code)}" if box.number in ship.kinetic else describe(box.code)
    detail, state = "", State.WORKING
    if box.number in ship.lost:
        state = State.LOST
    elif box.number in ship.spent and not ship.left(box):
        state = State.SPENT
    elif box.kind in STORES and (full := capacity(box.kind, ship.design.size)) > 1:
        detail = f"{ship.left(box)} of {full}"
    return Tile(name, _ROLES[box.kind], f"[{code}]" if box.core else code, detail, state)
