"""Checks on move orders."""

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


from rules.systems.slag.checks.ships import check_enemy, own_side


def check_move(outlook: Outlook, order: Move) -> None:
    ship, sight, code = outlook.ship, outlook.sight, outlook.ship.code
    if isinstance(order, Path) and (legal := helm.legal_part(sight, ship, order.steps)) != order.steps:
        if ship.aboard:
            raise Refusal(f"{code} is aboard {ship.aboard}. Order “launch”, and it can move from the next round.")
        dash = helm.longest_dash(sight, ship)
        raise Refusal(
            f"That is {counted(len(order.steps), 'sector')}, and at Thrust {ship.thrust:g} {code} can move {ship.move}"
            f"{f', or {dash} in a straight line' * (dash > ship.move)}. The nearest legal order is “{Path(legal)}”."
        )
    if isinstance(order, Keep | Dock) and order.target == code:
        raise Refusal(f"{code} cannot steer by itself. Name another ship, or order “hold”.")
    if isinstance(order, Keep):
        present(sight, order.target)
    if isinstance(order, Dock):
        carrier = own_side(outlook, order.target)
        others = [craft for craft in craft_aboard(sight, carrier.code) if craft.code != code]
        if hangars.free_bay(carrier, others, ship.figures.size) is None:
            raise Refusal(
                f"{carrier.code} has no room for {code}: a hangar takes Size 0 or 1, and a fighter bay Size 0. "
                f"“close {carrier.code}” stays beside it."
            )
    if order in (JUMP, SILENT) and not outlook.undeclared and ship.stance != str(order):
        raise Refusal(f"“{order}” takes Thrust 0, and this round's Thrust is declared. Order it next round.")
    if order == JUMP and not ship.can_jump:
        raise Refusal(f"A jump needs an intact JD and AP, which {code} lacks. “flee” leaves by the map's edge.")
    if order == SILENT and not outlook.options.traveller:
        raise Refusal("Running silent belongs to the Traveller conversion, which is off. Try “hold”.")
    if order in (SKIM, HOVER) and not outlook.options.gas_giant:
        raise Refusal("There is no gas giant on this map. Try “hold”.")
    if order == SKIM and not can_dive(ship, order):
        raise Refusal("Skimming needs speed 4 and streamlining, or Thrust 4 and Armour 4. Try “hold”.")
    if order == HOVER and not can_dive(ship, order):
        raise Refusal("Hovering needs Thrust 4 and, with a crew, Armour and DM that add up to 5. Try “skim” or “hold”.")


