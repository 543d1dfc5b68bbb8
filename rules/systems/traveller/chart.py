"""The Traveller map as neutral data."""

from collections.abc import Iterator
from dataclasses import replace

from rules.battle.board import Fate
from rules.battle.scene import Marker, OpenPlane, Scene, Shot, Track, Zone
from rules.battle.view import View
from rules.geometry.plane import on_map, sector
from rules.systems.traveller.board import MAP_RADIUS, Space, Starship
from rules.systems.traveller.display import summary
from rules.systems.traveller.helm import plot
from rules.systems.traveller.hulls import SPINAL_CONE, Arc
from rules.systems.traveller.orders import Helm, stored_move
from rules.systems.traveller.ranges import RADAR_RANGE

_GROUND = OpenPlane(sector((0, 0), 0, 360, MAP_RADIUS)[:-1], "× 15 km", 10)
_ARC_STARTS = {Arc.FRONT: -45, Arc.LEFT: 45, Arc.AFT: 135, Arc.RIGHT: 225}


def scene(view: View[Space], focus: str | None) -> Scene:
    space = view.sight
    markers = (_marker(space, ship) for ship in space.ships.values() if ship.fate is not Fate.WITHDRAWN)
    shots = (
        Shot(ship.side, on_map(ship.at), on_map(space.ships[target].at), hit)
        for ship in space.afloat()
        for target, hit in ship.fired
    )
    zones = (zone for ship in space.afloat() if ship.code == focus for zone in _arcs(ship))
    return Scene(_GROUND, tuple(markers), tuple(_tracks(view)), tuple(shots), tuple(zones))


def preview(view: View[Space], code: str, kind: str) -> Scene | None:
    """The arcs as the move will leave them."""
    if kind != Helm.kind or view.is_spent(code, kind) or not (order := view.order(code, kind)):
        return None
    ship = view.sight.ships[code]
    course = plot(view.sight, ship, stored_move(order.text))
    return replace(scene(view, None), shots=(), zones=tuple(_arcs(ship.but(at=course.end, heading=course.heading))))


def _marker(space: Space, ship: Starship) -> Marker:
    gauges = summary(space, ship.code).gauges
    return Marker(
        ship.code,
        ship.side,
        on_map(ship.at),
        ship.heading,
        health=min((gauge.left / gauge.full for gauge in gauges), default=0),
        wreck=bool(ship.fate),
        kind="craft" if ship.design.fighters else "ship",
        count=max(ship.craft, 1),
        drift=on_map(ship.drift) if ship.speed and not ship.fate else None,
    )


def _tracks(view: View[Space]) -> Iterator[Track]:
    for ship in view.sight.afloat():
        if ship.came_from and ship.came_from != ship.at:
            yield Track(ship.side, (on_map(ship.came_from), on_map(ship.at)))
        order = view.order(ship.code, Helm.kind)
        if order and not view.is_spent(ship.code, Helm.kind):
            course = plot(view.sight, ship, stored_move(order.text))
            yield Track(ship.side, (on_map(ship.at), on_map(course.end)), planned=True, heading=course.heading)


def _arcs(ship: Starship) -> Iterator[Zone]:
    """Out to radar range, each with the batteries that bear."""
    arcs = [(start, 90, f"{arc} {ship.broadside(arc)}") for arc, start in _ARC_STARTS.items()]
    if ship.spinal:
        arcs.append((-SPINAL_CONE, 2 * SPINAL_CONE, ""))
    for start, sweep, label in arcs:
        outline = tuple(map(on_map, sector(ship.at, ship.heading + start, sweep, RADAR_RANGE)))
        yield Zone(ship.side, outline, label, framed=True)
