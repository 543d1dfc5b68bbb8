"""How ships, groups and salvos look on the map, and the private picture of a plotted move."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.battle.board import Fate
from rules.battle.scene import Marker, Scene, Zone
from rules.battle.view import View
from rules.geometry.plane import bearing
from rules.systems.fullthrust.arcs import AFT, ARCS, FORE, heading
from rules.systems.fullthrust.board import Group, Human, Savasku, Space, Unit
from rules.systems.fullthrust.design import FULL_GROUP
from rules.systems.fullthrust.firepower import reach, reach_of, ready_guns
from rules.systems.fullthrust.forecast import flight_of, flown_to
from rules.systems.fullthrust.orders import Mission, Salvos
from rules.systems.fullthrust.plots import Plot
from rules.systems.fullthrust.rolls import TORPEDO_REACH
from rules.systems.fullthrust.steps import fighters, salvos
from rules.tabletop.chart import Chart, Token, arc_zone


class FullThrustChart(Chart[Space, Unit]):
    previewed: tuple[str, ...] = (Plot.kind, Mission.kind, Salvos.kind)

    def token(self, space: Space, ship: Unit) -> Token:
        if isinstance(ship, Group):
            way = bearing(*ship.track[-2:]) if ship.track else None
            return Token(ship.fighters / FULL_GROUP, way, "craft", ship.fighters, track=ship.track, fired=ship.fired)
        health, drift = ship.hull / ship.design.hull, ship.coasted() if ship.velocity else None
        return Token(health, heading(ship.facing), drift=drift, track=ship.track, fired=ship.fired)

    def is_shown(self, ship: Unit) -> bool:
        return ship.fate in (None, Fate.DESTROYED)

    def is_plotted(self, view: View[Space], ship: Unit) -> bool:
        if isinstance(ship, Group):
            return bool(view.order(ship.code, Mission.kind)) and not view.is_spent(ship.code, Mission.kind)
        return ship.code in view.sight.plots or super().is_plotted(view, ship)

    def reach(self, ship: Unit) -> Iterator[Zone]:
        """How far it can fire in each arc."""
        if isinstance(ship, Group):
            yield arc_zone(ship, fighters.STRIKE_REACH)
            return
        if isinstance(ship, Savasku):
            far = min(24, reach(ship))
            yield arc_zone(ship, far, f"beams {far}")
        for number, arc in enumerate(ARCS):
            if isinstance(ship, Human):
                guns = (ship.design.fittings[each] for each in ready_guns(ship) if arc != AFT)
                far, label = max((reach_of(gun) for gun in guns if arc in gun.arcs), default=0), arc
            else:
                far, label = TORPEDO_REACH if arc == FORE and ship.controls >= 3 else 0, "cutter"
            if far:
                yield arc_zone(ship, far, f"{label} {far}", heading(ship.facing + 2 * number + 1), 60)

    def foreseen(self, view: View[Space], ship: Unit, kind: str) -> Iterable[Zone]:
        if isinstance(ship, Group):
            return self.reach(ship.but(at=flown_to(view, ship)))
        if kind == Plot.kind:
            flight = flight_of(view, ship)
            return self.reach(ship.but(at=flight.end, facing=flight.facing))
        placed, _ = salvos.declare(view.sight, ship, view.order_for(ship.code, Salvos()))
        spots = dict.fromkeys(at for _, at in placed)
        return (arc_zone(ship.but(at=at), salvos.lock_reach(view.sight), "salvo") for at in spots)

    def scene(self, view: View[Space], focus: str | None) -> Scene:
        scene, space = super().scene(view, focus), view.sight
        piles = Counter((salvo.side, space.ground.on_picture(salvo.at)) for salvo in space.salvos)
        missiles = (Marker("", side, at, kind="missile", count=count) for (side, at), count in piles.items())
        return replace(scene, markers=(*scene.markers, *missiles))
