"""How Lords of Ether ships look on the map."""

from rules.battle.scene import Band, Hull, Outline
from rules.battle.view import View
from rules.geometry.hexes import outline
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.design import ShipClass
from rules.tabletop.chart import Chart, Token, hex_band, size_of

_STAR_AGE = 5


class LoeChart(Chart[Sea, Warship]):
    wrecks_fire = True

    def token(self, sea: Sea, ship: Warship) -> Token:
        size = size_of(ship.design.hull.mdp, 2, 4, 7)
        return Token(ship.vitals.health, None, _hull(ship.design), size, track=ship.track, fired=ship.fired)

    def bands(self, view: View[Sea], ship: Warship, heading: float, enemy: Warship | None) -> list[Band]:
        return [hex_band(ship, reach) for reach in ship.ranges]

    def room(self, view: View[Sea], ship: Warship) -> Outline:
        return outline(ship.at, ship.design.move)


def _hull(design: ShipClass) -> Hull:
    """A hull that is built in a later age than its own has that age's engines."""
    if design.tl >= _STAR_AGE:
        return "starship"
    if design.hull.tl == design.tl == 1:
        return "galley"
    return "sailing ship" if design.hull.tl == design.tl == 2 else "steamship"
