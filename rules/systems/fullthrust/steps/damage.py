"""What an attack does to a ship: armour, hull and threshold checks, or a Sa'vasku's draining energy."""

from collections.abc import Sequence
from math import fsum

from rules.battle.board import Fate
from rules.battle.steps import Table
from rules.systems.fullthrust import hull, rolls
from rules.systems.fullthrust.board import Group, Human, Space, Unit, Vessel
from rules.systems.fullthrust.event_text import Shot
from rules.systems.fullthrust.events import LostAboard, Needled, Strike, Threshold
from rules.systems.fullthrust.firepower import mean_a_die
from rules.systems.fullthrust.rolls import WEAK_DRONES

SCREENED = ("beams", "gravitons", "fighters", "drones", WEAK_DRONES)


def strike(
    table: Table[Space], source: Unit, code: str, shots: Sequence[Shot], gap: float = 0, needled: Sequence[str] = ()
) -> None:
    """Applies one attack. `needled` are the systems that its needle beams knocked out."""
    before = table.board.vessel(code)
    total, piercing = sum(shot.roll.total for shot in shots), sum(shot.roll.piercing for shot in shots)
    after: Vessel
    if isinstance(before, Human):
        stopped = hull.absorbed(before.armour, total, piercing)
        after = before.but(armour=before.armour - stopped, hull=max(0, before.hull - total + stopped))
        figures = {"armour": (before.armour, after.armour)}
        table.put(after)
    else:
        shown = [shot.screens for shot in shots if shot.weapon in SCREENED]
        after = before.but(hull=max(0, before.hull - total), screens=shown[0] if shown else before.screens)
        table.board = table.board.with_wounded(after)
        energies = table.board.energy(before), table.board.energy(after)
        figures = {"energy": energies, "controls": (before.controls, after.controls)} if after.hull else {}

    group, attacker = (source.code, source.parent) if isinstance(source, Group) else (None, source.code)
    told = {"attacker": attacker, "target": code, "group": group, "range": gap, "shots": shots}
    expected = fsum(_mean(shot, gap, table.board.options.rerolls) for shot in shots)
    luck = {"expected": round(expected, 3), "scored": total}
    table.tell(Strike.model_validate({**told, **luck, **figures, "hull": (before.hull, after.hull)}))
    if not after.hull:
        table.put(after.but(killer=source.side))
        table.take_out(code, Fate.DESTROYED, by=attacker)
    elif isinstance(before, Human) and isinstance(after, Human):
        for system in needled:
            after = _wreck(table, after, system)
        _take_stock(table, before, after)


def batter(table: Table[Space], code: str, points: int) -> None:
    """Hull damage that comes from no ship, and that armour does not stop."""
    before = table.board.vessel(code)
    after = before.but(hull=max(0, before.hull - points))
    table.board = table.board.with_ship(after) if isinstance(after, Human) else table.board.with_wounded(after)
    if not after.hull:
        table.take_out(code, Fate.DESTROYED)
    elif isinstance(before, Human) and isinstance(after, Human):
        _take_stock(table, before, after)


def _take_stock(table: Table[Space], before: Human, after: Human) -> None:
    after = _check_systems(table, after, before.hull)
    table.put(after)
    if fighters := before.fighters_aboard - after.fighters_aboard:
        table.tell(LostAboard(ship=after.code, fighters=fighters))


def _mean(shot: Shot, gap: float, rerolls: bool) -> float:
    if shot.weapon == "salvo":
        return rolls.salvo_mean(shot.stopped)
    return len(shot.roll.dice) * mean_a_die(shot.weapon, gap, shot.screens, rerolls)


def _wreck(table: Table[Space], ship: Human, system: str) -> Human:
    if not (found := ship.working_named(system)):
        return ship
    number = max(found, key=lambda each: ship.design.fittings[each].rating)
    table.tell(Needled(ship=ship.code, system=ship.design.fittings[number].name))
    return ship.losing([number]).but(wrecked=(*ship.wrecked, number))


def _check_systems(table: Table[Space], ship: Human, hull_before: int) -> Human:
    if not (check := hull.threshold(ship.design.hull, hull_before, ship.hull)):
        return ship
    row, fails_on = check
    faces = {number: table.dice.roll(6) for number in ship.all_working}
    if faces:
        named = [(ship.design.fittings[number].name, face) for number, face in faces.items()]
        table.tell(Threshold(ship=ship.code, row=row, fails_on=fails_on, rolls=named))
    return ship.losing([number for number, face in faces.items() if rolls.fails(face, fails_on)])
