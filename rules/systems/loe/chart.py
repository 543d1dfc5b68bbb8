"""How Lords of Ether ships look on the map."""

from rules.battle.scene import Zone
from rules.geometry.hexes import outline
from rules.systems.loe.board import Sea, Warship
from rules.tabletop.chart import Chart, Token


class LoeChart(Chart[Sea, Warship]):
    wrecks_fire = True

    def token(self, sea: Sea, ship: Warship) -> Token:
        return Token(ship.mdp / ship.design.mdp, track=ship.track, fired=ship.fired)

    def reach(self, ship: Warship) -> list[Zone]:
        return [Zone(ship.side, outline(ship.at, reach), f"Range {reach}") for reach in reversed(ship.ranges)]
