"""Checks on the ships that orders name."""

from rules.battle.notation import present
from rules.refusal import Refusal
from rules.systems.slag.outlook import Outlook
from rules.systems.slag.pieces import Vessel


def own_side(outlook: Outlook, code: str) -> Vessel:
    ship = present(outlook.sight, code)
    if not isinstance(ship, Vessel) or ship.side != outlook.ship.side:
        raise Refusal(f"{code} is not on your side. Name a friend.")
    return ship


def check_enemy(outlook: Outlook, named: str) -> None:
    if (enemy := present(outlook.sight, named, enemy_of=outlook.ship.side)) and enemy.aboard:
        raise Refusal(f"{named} is aboard {enemy.aboard}. Name {enemy.aboard}, or “best”.")
