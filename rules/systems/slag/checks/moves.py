"""Checks on move orders."""

from rules.names import counted
from rules.refusal import Refusal
from rules.systems.slag import clouds, helm
from rules.systems.slag.orders import HOVER, JUMP, SILENT, SKIM, Dock, Move
from rules.systems.slag.planned_ship import PlannedShip
from rules.systems.slag.steps import hangars
from rules.tabletop.checks import check_steering
from rules.tabletop.orders import Legs


def check_move(plan: PlannedShip, order: Move) -> None:
    ship, sight, code = plan.ship, plan.sight, plan.ship.code
    if isinstance(order, Legs) and (legal := helm.legal_part(sight, ship, order.steps)) != order.steps:
        if ship.aboard:
            raise Refusal(f"{code} is aboard {ship.aboard}. Order “launch”, and it can move from the next round.")
        if ship.depth:
            raise Refusal(f"{code} cannot move: {clouds.why_stuck(ship)}. It can only “hold”.")
        dash = helm.longest_dash(sight, ship)
        or_dash = f", or {dash} in a straight line" if dash > ship.move else ""
        raise Refusal(
            f"That is {counted(len(order.steps), 'sector')}, and at Thrust {ship.thrust:g} {code} can move {ship.move}"
            f"{or_dash}. The nearest legal order is “{Legs(legal)}”."
        )
    if isinstance(order, Dock):
        check_steering(sight, code, order.target)
        carrier = plan.friend(order.target)
        others = [craft for craft in sight.craft_aboard(carrier.code) if craft.code != code]
        if hangars.free_bay(carrier, others, ship.figures.size) is None:
            raise Refusal(
                f"{carrier.code} has no room for {code}: a hangar takes Size 0 or 1, and a fighter bay Size 0. "
                f"“close {carrier.code}” stays beside it."
            )
    if order in (JUMP, SILENT) and not plan.undeclared and ship.stance != str(order):
        raise Refusal(f"“{order}” takes Thrust 0, and this round's Thrust is declared. Order it next round.")
    if order == JUMP and not ship.can_jump:
        raise Refusal(f"A jump needs an intact JD and AP, which {code} lacks. “flee” leaves by the map's edge.")
    if order == JUMP and ship.depth:
        raise Refusal(f"{code} cannot jump from the gas giant's clouds. “hold” climbs out, which takes 2 Thrust.")
    if order == SILENT and not plan.options.traveller:
        raise Refusal("Running silent belongs to the Traveller conversion, which is off. Try “hold”.")
    if order in (SKIM, HOVER) and not plan.options.gas_giant:
        raise Refusal("There is no gas giant on this map. Try “hold”.")
    if order == SKIM and not clouds.can_dive(ship, order, ship.move):
        raise Refusal(f"Skimming needs {clouds.NEEDS['skim']}. Try “hold”.")
    if order == HOVER and not clouds.can_dive(ship, order):
        raise Refusal(f"Hovering needs {clouds.NEEDS['hover']}. Try “skim” or “hold”.")
