"""Tactics pools: points that a ship, or its whole side, adds to tasks in one round."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.battle.board import Side
from rules.systems.traveller.board import Space, Starship
from rules.systems.traveller.orders import ATTACK, DEFENCE
from rules.systems.traveller.tasks import Task, chance


def flagship(space: Space, side: Side) -> Starship | None:
    """The ship whose fleet tactics make the side's pool, and whose order directs it."""
    skilled = (ship for ship in space.afloat() if ship.side == side and ship.fleet_tactics)
    return max(skilled, key=lambda ship: ship.fleet_tactics, default=None)


def points_to_direct(space: Space, ship: Starship) -> int:
    return ship.ship_tactics + (ship.fleet_tactics if ship.fleet_tactics and flagship(space, ship.side) is ship else 0)


@dataclass
class _Pool:
    points: int
    on: str


class Pools:
    def __init__(self, space: Space, directed: Mapping[str, str]) -> None:
        """`directed` is what each ship spends its points on."""
        self._pools = {ship.code: _Pool(ship.ship_tactics, directed[ship.code]) for ship in space.afloat()}
        for side in space.sides():
            if flag := flagship(space, side):
                self._pools[side] = _Pool(flag.fleet_tactics, directed[flag.code])

    def attack(self, ship: Starship, target: str, task: Task) -> Task:
        return self._spend(ship, (ATTACK, target), task)

    def defend(self, ship: Starship, task: Task) -> Task:
        return self._spend(ship, (DEFENCE,), task)

    def _spend(self, ship: Starship, purposes: tuple[str, ...], task: Task) -> Task:
        for pool in (self._pools[ship.code], self._pools.get(ship.side)):
            if pool and pool.points and pool.on in purposes:
                # The fewest points that give the best odds.
                odds = [chance(task.plus(points)) for points in range(pool.points + 1)]
                spent = odds.index(max(odds))
                pool.points -= spent
                task = task.plus(spent)
        return task
