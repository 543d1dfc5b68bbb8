"""Which orders are legal now. `best` and `nearest` are never refused, so that one line can serve a whole fleet."""

from collections.abc import Sequence

from rules.battle.board import Phase
from rules.battle.parts import Checked
from rules.battle.view import View
from rules.systems.slag.board import Sight
from rules.systems.slag.checks.commands import check_command
from rules.systems.slag.checks.fire import check_fire, uses_everything
from rules.systems.slag.checks.moves import check_move
from rules.systems.slag.marks import is_engaged
from rules.systems.slag.orders import AnyOrder, Command
from rules.systems.slag.pieces import Starship
from rules.systems.slag.planned_ship import PlannedShip, supposing
from rules.systems.slag.steps.repairs import repairable
from rules.tabletop.checks import Checks
from rules.tabletop.orders import Fire


class SlagChecks(Checks[Sight, Starship]):
    def has_choice(self, sight: Sight, code: str, phase: Phase) -> bool:
        ship = sight.ships.get(code)
        if ship is None or ship.aboard:
            return False
        if not isinstance(ship, Starship) or ship.depth:
            return True
        if phase is Phase.MOVE:
            return bool(ship.figures.thrust or ship.can_jump or ship.traveller or sight.craft_aboard(code))
        chores = ship.loaded("SD") or ship.figures.has["CL"] or sight.craft_aboard(code)
        return bool(ship.can_shoot or is_engaged(sight, ship) or chores or repairable(ship))

    def check(self, view: View[Sight], code: str, orders: Sequence[AnyOrder], standing: bool) -> Sequence[Checked]:
        """Each order is judged with the rest of its line, since a Thrust changes how far a move may go."""
        return super().check(supposing(view, code, orders), code, orders, standing)

    def check_order(self, view: View[Sight], ship: Starship, order: AnyOrder, standing: bool) -> None:
        plan = PlannedShip(view, ship.code, standing)
        if isinstance(order, Fire):
            check_fire(plan, order)
        elif isinstance(order, Command):
            check_command(plan, order)
        else:
            check_move(plan, order)

    def is_complete(self, view: View[Sight], ship: Starship, order: AnyOrder, standing: bool) -> bool:
        return not isinstance(order, Fire) or uses_everything(ship, order, view.round)
