"""How Slag! ships, missiles and drones look on the map, how far they can hit, and where they can go."""

from collections.abc import Iterator
from math import floor

from rules.battle.board import Phase
from rules.battle.scene import Band, Feature, Hull, Marker, Outline
from rules.battle.view import View
from rules.geometry.hexes import centre, outline
from rules.systems.slag.board import Sight
from rules.systems.slag.marks import Gunner
from rules.systems.slag.options import GIANT, GIANT_RADIUS
from rules.systems.slag.pieces import Contact, Starship
from rules.systems.slag.planned_ship import PlannedShip
from rules.tabletop.chart import Chart, Token, hex_band, size_of

Seen = Starship | Contact


class SlagChart(Chart[Sight, Seen]):
    def is_shown(self, ship: Seen) -> bool:
        return super().is_shown(ship) and not ship.aboard

    def token(self, sight: Sight, ship: Seen) -> Token:
        drift = _drifted(ship) if any(ship.drift) else None
        if isinstance(ship, Contact):
            return Token(hull="contact", drift=drift, track=ship.track)
        return Token(
            health=ship.vitals.health,
            hull=_hull(ship),
            size=size_of(ship.design.size, 2, 3, 5),
            drift=drift,
            track=ship.track,
            fired=ship.shots,
        )

    def bands(self, view: View[Sight], ship: Seen, heading: float, enemy: Seen | None) -> Iterator[Band]:
        """A beam has no range of its own: how far it hits depends on the target."""
        if not enemy or ship.side != view.viewer:
            return
        planned = PlannedShip(view, ship.code)
        firer = planned.ship.but(at=ship.at)
        mark = next((mark for mark in planned.marks if mark.code == enemy.code), None)
        if mark and firer.figures.beams:
            short = all(box.short for box in firer.figures.beams)
            working = Gunner(view.sight, firer).working(mark._replace(at=ship.at), short)
            if working and (margin := working.margin - working.close) >= 0:
                yield hex_band(ship, 0 if short else margin, f"hits {enemy.code}")

    def room(self, view: View[Sight], ship: Seen) -> Outline:
        """A contact is taken to have the Thrust that it last declared, since its most is a secret."""
        if view.step > 0 and view.phase is Phase.MOVE:
            return outline(ship.at, floor(ship.thrust))
        if isinstance(ship, Contact):
            return outline(_drifted(ship), floor(ship.thrust)) if view.sight.declared else ()
        return outline(_drifted(ship), floor(ship.figures.thrust))

    def features(self, view: View[Sight], focus: Seen | None) -> Iterator[Feature]:
        if view.sight.options.gas_giant:
            yield Feature("Gas giant", outline(GIANT, GIANT_RADIUS), look="planet")

    def ordnance(self, sight: Sight) -> Iterator[Marker]:
        yield from (Marker("", each.side, centre(each.at), hull="missile", count=each.count) for each in sight.salvos)
        yield from (Marker("", each.side, centre(each.at), hull="drone") for each in sight.drones)


def _drifted(ship: Seen) -> tuple[float, float]:
    return ship.at[0] + ship.drift[0], ship.at[1] + ship.drift[1]


def _hull(ship: Starship) -> Hull:
    if ship.design.is_base:
        return "base"
    if not ship.design.size:
        return "fighter"
    return "freighter" if ship.design.pods or not ship.design.is_armed else "warship"
