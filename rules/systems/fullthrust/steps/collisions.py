"""A ship that has just moved meets the asteroids in its path."""

from rules.battle.board import Fate
from rules.battle.steps import Table
from rules.systems.fullthrust import asteroids, rolls
from rules.systems.fullthrust.board import Space
from rules.systems.fullthrust.plots import Drive, Flight
from rules.systems.fullthrust.steps.damage import batter
from rules.tabletop.hazards import Hazard


def collide(table: Table[Space], code: str, flight: Flight, drive: Drive) -> None:
    if asteroids.crosses_rock(table.board, flight.track):
        _dodge(table, code, asteroids.dodge_needs(drive, flight.velocity))
    if table.board.is_afloat(code) and (dice := asteroids.field_dice(table.board, flight.track, flight.velocity)):
        faces = rolls.throw(dice, table.dice)
        befell = f"enters a field at velocity {flight.velocity}, for {sum(faces)} hull damage"
        table.tell(Hazard(ship=code, befell=befell, dice=f"A die for each full 6 of velocity: {list(faces)}"))
        batter(table, code, sum(faces))


def _dodge(table: Table[Space], code: str, needs: int) -> None:
    ship, face = table.board.vessel(code), table.dice.roll(6)
    dice = f"Dodging (needs velocity less thrust, {needs}): {face}"
    if face >= needs:
        table.tell(Hazard(ship=code, befell="dodges a rock", dice=dice))
        table.put(ship.but(at=table.board.berth_near(ship.at)))
    else:
        table.tell(Hazard(ship=code, befell="crashes into a rock", dice=dice))
        table.put(ship.but(hull=0))
        table.take_out(code, Fate.DESTROYED)
