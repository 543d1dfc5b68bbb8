"""Autopilots that any system can start from."""

from random import Random
from typing import Generic

from rules.battle.board import Phase
from rules.battle.parts import Plan
from rules.battle.view import View
from rules.tabletop.mission_pilot import serving_the_mission
from rules.tabletop.orders import BEST, NEAREST, Keep
from rules.tabletop.pieces import B, S


class Pilots(Generic[B, S]):
    def move(self, sight: B, ship: S, /) -> object:
        """The expert's orders for the move phase."""
        return Keep(0, BEST)

    def fire(self, sight: B, ship: S, /) -> object:
        """The expert's orders for the fire phase."""
        return f"fire {BEST}"

    def all_out(self, ship: S, /) -> object:
        """The fire phase's orders for a ship that charges."""
        return f"fire {NEAREST}"

    def expert(self, view: View[B], random: Random, /) -> Plan:
        decide = self.move if view.phase is Phase.MOVE else self.fire
        return [(ship.code, str(decide(view.sight, ship))) for ship in view.ships_with_a_choice()]

    def on_mission(self, view: View[B], random: Random, /) -> Plan:
        return serving_the_mission(view, self.expert(view, random))

    def charge(self, view: View[B], random: Random, /) -> Plan:
        return [
            (ship.code, str(Keep(0, NEAREST) if view.phase is Phase.MOVE else self.all_out(ship)))
            for ship in view.ships_with_a_choice()
        ]
