"""Checks on the ships that orders name."""

from collections.abc import Sequence
from math import ceil

from rules.battle.notation import BEST, NEAREST, Keep, present
from rules.battle.state import Order
from rules.battle.system import Checked
from rules.battle.view import View
from rules.geometry.hexes import distance
from rules.geometry.legs import read_legs, spell_legs
from rules.names import counted, listed
from rules.refusal import Refusal, quoted
from rules.systems.slag import hangars, helm, launchers, towing
from rules.systems.slag.board import Sight
from rules.systems.slag.boxes import DRIVER
from rules.systems.slag.marks import is_engaged, mark_of
from rules.systems.slag.movement import can_dive
from rules.systems.slag.notation import (
    ALL,
    BEAMS,
    DRONES,
    FAST,
    HOVER,
    INCOMING,
    JUMP,
    MISSILES,
    POINTBLANK,
    SILENT,
    SKIM,
    AnyOrder,
    Command,
    Dock,
    Fire,
    Move,
    Path,
    Shot,
)
from rules.systems.slag.outlook import Outlook
from rules.systems.slag.parsing import read_line, read_weapon
from rules.systems.slag.pieces import Vessel
from rules.systems.slag.repairs import repair_rate
from rules.systems.slag.table import craft_aboard
from rules.systems.slag.upkeep import DRONE_REACH


def own_side(outlook: Outlook, code: str) -> Vessel:
    ship = present(outlook.sight, code)
    if not isinstance(ship, Vessel) or ship.side != outlook.ship.side:
        raise Refusal(f"{code} is not on your side. Name a friend.")
    return ship


def check_enemy(outlook: Outlook, named: str) -> None:
    if (enemy := present(outlook.sight, named, enemy_of=outlook.ship.side)) and enemy.aboard:
        raise Refusal(f"{named} is aboard {enemy.aboard}. Name {enemy.aboard}, or “best”.")


