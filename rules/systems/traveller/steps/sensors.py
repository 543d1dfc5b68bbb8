"""The sensor step: each ship tries to detect, and then to pinpoint, every enemy that it cannot yet fire at."""

from collections.abc import Callable, Iterator, Sequence

from rules.battle.steps import Table
from rules.systems.traveller.board import Space, Starship
from rules.systems.traveller.events import Scanned, Sweep
from rules.systems.traveller.tasks import Task, TaskDice, detect_task, pinpoint_task


def scan(table: Table[Space]) -> None:
    space = table.board
    for side in space.sides():
        enemies = space.enemies(side)
        detecting: list[Sweep] = []
        pinpointing: list[Sweep] = []
        for ship in (ship for ship in space.afloat() if ship.side == side):
            if not (sought := [enemy for enemy in enemies if enemy.code not in ship.pinpointed]):
                continue
            searches = list(_sweeps(table, ship, detect_task, [e for e in sought if e.code not in ship.detected]))
            found = {*ship.detected, *(code for sweep in searches for code in sweep.found)}
            contacts = [enemy for enemy in sought if enemy.code in found]
            fixes = list(_sweeps(table, ship, pinpoint_task, contacts))
            fixed = [code for sweep in fixes for code in sweep.found]
            detected = tuple(enemy.code for enemy in contacts if enemy.code not in fixed)
            table.put(ship.but(detected=detected, pinpointed=(*ship.pinpointed, *fixed)))
            detecting += searches
            pinpointing += fixes
        if detecting or pinpointing:
            table.tell(Scanned(side=side, detecting=detecting, pinpointing=pinpointing))


def _sweeps(
    table: Table[Space], ship: Starship, rule: Callable[[int, bool, TaskDice], Task], enemies: Sequence[Starship]
) -> Iterator[Sweep]:
    for jammed in (False, True):
        task = rule(ship.sensor_ops, jammed, table.board.options.dice)
        if throws := {enemy.code: task.throw(table.dice) for enemy in enemies if enemy.design.jammer == jammed}:
            yield Sweep(ship=ship.code, task=task, throws=throws)
