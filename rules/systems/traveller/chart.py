"""How Traveller ships look on the map."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.battle.scene import Zone
from rules.battle.view import View
from rules.systems.traveller.board import Space, Starship
from rules.systems.traveller.diagram import main_gauges
from rules.systems.traveller.helm import plot
from rules.systems.traveller.hulls import SPINAL_CONE, Arc
from rules.systems.traveller.orders import COAST, Helm
from rules.systems.traveller.ranges import RADAR_RANGE
from rules.tabletop.chart import Chart, Token, arc_zone

_ARC_STARTS = {Arc.FRONT: -45, Arc.LEFT: 45, Arc.AFT: 135, Arc.RIGHT: 225}


class TravellerChart(Chart[Space, Starship]):
    previewed: tuple[str, ...] = (Helm.kind,)

    def token(self, space: Space, ship: Starship) -> Token:
        return Token(
            health=0 if ship.fate else min(gauge.left / gauge.full for gauge in main_gauges(ship)),
            heading=ship.heading,
            kind="craft" if ship.design.fighters else "ship",
            count=max(ship.craft, 1),
            drift=ship.drift if ship.speed else None,
            track=(ship.came_from, ship.at) if ship.came_from not in (None, ship.at) else (),
            fired=ship.fired,
        )

    def reach(self, ship: Starship) -> Iterator[Zone]:
        """Its arcs out to radar range, each with the batteries that bear."""
        arcs = [(f"{arc} {ship.broadside(arc)}", start, 90) for arc, start in _ARC_STARTS.items()]
        if ship.spinal:
            arcs.append(("", -SPINAL_CONE, 2 * SPINAL_CONE))
        for label, start, sweep in arcs:
            yield replace(arc_zone(ship, RADAR_RANGE, label, ship.heading + start, sweep), framed=True)

    def foreseen(self, view: View[Space], ship: Starship, kind: str) -> Iterable[Zone]:
        course = plot(view.sight, ship, view.order_for(ship.code, COAST))
        return self.reach(ship.but(at=course.end, heading=course.heading)) if view.order(ship.code, kind) else ()
