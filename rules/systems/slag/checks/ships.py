"""Checks on the ships that orders name."""

from rules.refusal import Refusal
from rules.systems.slag.pieces import Starship
from rules.systems.slag.planned_ship import PlannedShip
from rules.tabletop.orders import present


def own_side(plan: PlannedShip, code: str) -> Starship:
    ship = present(plan.sight, code)
    if not isinstance(ship, Starship) or ship.side != plan.ship.side:
        raise Refusal(f"{code} is not on your side. Name a friend.")
    return ship


def check_enemy(plan: PlannedShip, named: str) -> None:
    enemy = present(plan.sight, named, enemy_of=plan.ship.side)
    if enemy and enemy.aboard:
        raise Refusal(f"{named} is aboard {enemy.aboard}. Name {enemy.aboard}, or “best”.")
