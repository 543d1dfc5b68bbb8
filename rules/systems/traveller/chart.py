"""How Traveller ships look on the map, what they can fire on, and where they can go."""

from collections.abc import Iterator

from rules.battle.scene import Band, Hull, Outline
from rules.battle.view import View
from rules.geometry.plane import ahead, rounded
from rules.systems.traveller.board import Space, Starship
from rules.systems.traveller.crews import Service
from rules.systems.traveller.design import ShipClass
from rules.systems.traveller.event_text import guns
from rules.systems.traveller.hulls import SPINAL_CONE, Arc
from rules.systems.traveller.ranges import RADAR_RANGE
from rules.tabletop.chart import Chart, Token, arc_band, fan, size_of

_ARC_STARTS = {Arc.FRONT: -45, Arc.LEFT: 45, Arc.AFT: 135, Arc.RIGHT: 225}


class TravellerChart(Chart[Space, Starship]):
    def token(self, space: Space, ship: Starship) -> Token:
        return Token(
            health=0 if ship.fate else ship.health,
            heading=ship.heading,
            hull=_hull(ship.design),
            size=size_of(ship.design.tons, 3_000, 8_000, 75_000),
            count=max(ship.craft, 1),
            drift=ship.drift if ship.speed else None,
            track=(ship.came_from, ship.at) if ship.came_from not in (None, ship.at) else (),
            fired=ship.fired,
        )

    def bands(self, view: View[Space], ship: Starship, heading: float, enemy: Starship | None) -> Iterator[Band]:
        """Its arcs out to radar range, each with the batteries that bear, and on to ladar range if it has one."""
        for arc, start in _ARC_STARTS.items():
            if bearing := ship.broadside(arc):
                yield arc_band(ship, RADAR_RANGE, guns(bearing, ship.design), heading + start, 90)
                if ship.design.range > RADAR_RANGE:
                    yield arc_band(ship, ship.design.range, "", heading + start, 90)
        if ship.spinal:
            yield arc_band(ship, ship.design.range, "spinal", heading - SPINAL_CONE, 2 * SPINAL_CONE)

    def room(self, view: View[Space], ship: Starship) -> Outline:
        rate, g = (ship.turn_rate, ship.g) if ship.can_steer else (0, 0)
        headings = [(ship.heading + round(rate * twelfth / 12)) % 360 for twelfth in range(-12, 13)]
        speeds = ship.speed + g, max(ship.speed - g, 0)
        return fan(*([rounded(ahead(ship.at, heading, speed)) for heading in headings] for speed in speeds))


def _hull(design: ShipClass) -> Hull:
    if design.fighters:
        return "fighter"
    if not design.g:
        return "base"
    return "freighter" if design.service is Service.CIVIL else "warship"
