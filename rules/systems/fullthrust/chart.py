"""The map as neutral data, and the private picture of a plotted move."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.battle.board import Fate
from rules.battle.scene import Marker, OpenPlane, Scene, Shot, Track, Zone
from rules.battle.view import View
from rules.geometry.plane import Point, bearing, on_map, sector
from rules.systems.fullthrust import helm
from rules.systems.fullthrust.arcs import AFT, ARCS, FORE, heading
from rules.systems.fullthrust.board import Group, Human, Savasku, Space, Unit, Vessel
from rules.systems.fullthrust.design import FULL_GROUP
from rules.systems.fullthrust.firepower import reach, reach_of, ready_guns
from rules.systems.fullthrust.forecast import intended
from rules.systems.fullthrust.notation import stored
from rules.systems.fullthrust.orders import Mission, Salvos
from rules.systems.fullthrust.plots import HOLD, Flight, Plot
from rules.systems.fullthrust.rolls import TORPEDO_REACH
from rules.systems.fullthrust.steps import fighters, salvos


def scene(view: View[Space], focus: str | None) -> Scene:
    space = view.sight
    width, depth = space.size
    edge = tuple(map(on_map, ((0, 0), (width, 0), (width, depth), (0, depth))))
    markers = [_marker(ship) for ship in space.ships.values() if ship.fate in (None, Fate.DESTROYED)]
    for (side, at), count in Counter((salvo.side, salvo.at) for salvo in space.salvos).items():
        markers.append(Marker("", side, on_map(at), kind="missile", count=count))
    tracks = [Track(ship.side, tuple(map(on_map, ship.track))) for ship in space.afloat() if ship.track]
    tracks += filter(None, (_planned(view, ship) for ship in space.afloat()))
    shots = (
        Shot(ship.side, on_map(ship.at), on_map(space.ships[target].at), hit)
        for ship in space.afloat()
        for target, hit in ship.fired
    )
    ship = space.piece(focus)
    zones = tuple(_reach(ship, ship.at, 0 if isinstance(ship, Group) else ship.facing)) if ship else ()
    return Scene(OpenPlane(edge, "MU", 12), tuple(markers), tuple(tracks), tuple(shots), zones)


def preview(view: View[Space], code: str, kind: str) -> Scene | None:
    """Where the ship will end up and what its arcs will cover from there, or where its salvos will go."""
    space, ship = view.sight, view.sight.ships[code]
    if kind not in view.system.chart.previewed or view.is_spent(code, kind):
        return None
    if isinstance(ship, Group):
        zones = list(_reach(ship, _flown(view, ship), 0))
    elif kind == Plot.kind:
        flight = _flight(view, ship)
        zones = list(_reach(ship, flight.end, flight.facing))
    else:
        order = view.order(code, kind)
        placed = salvos.declare(space, ship, stored(order.text, Salvos()))[0] if order and ship.kind == "human" else []
        spots = dict.fromkeys(at for _, at in placed)
        zones = [_zone(ship, at, 0, 360, salvos.lock_reach(space), "salvo") for at in spots]
    return replace(scene(view, None), shots=(), zones=tuple(replace(z, framed=True) for z in zones)) if zones else None


def _marker(ship: Unit) -> Marker:
    if isinstance(ship, Group):
        way = bearing(*ship.track[-2:]) if ship.track else None
        health = ship.fighters / FULL_GROUP
        return Marker(ship.code, ship.side, on_map(ship.at), way, health, kind="craft", count=ship.fighters)
    drift = on_map(ship.coasted()) if ship.velocity and not ship.fate else None
    health = ship.hull / ship.design.hull
    return Marker(ship.code, ship.side, on_map(ship.at), heading(ship.facing), health, bool(ship.fate), drift=drift)


def _flight(view: View[Space], ship: Vessel) -> Flight:
    written = view.sight.plots.get(ship.code)
    return helm.fly(view.sight, ship, stored(written, HOLD) if written else intended(view, ship).move)


def _flown(view: View[Space], group: Group) -> Point:
    order = view.order(group.code, Mission.kind)
    mission = fighters.read_mission(order.text if order else group.mission)
    return fighters.destination(view.sight, group, fighters.in_force(view.sight, group, mission))


def _planned(view: View[Space], ship: Unit) -> Track | None:
    kind = Mission.kind if isinstance(ship, Group) else Plot.kind
    if not (ship.code in view.sight.plots or (view.order(ship.code, kind) and not view.is_spent(ship.code, kind))):
        return None
    if isinstance(ship, Group):
        return Track(ship.side, (on_map(ship.at), on_map(_flown(view, ship))), planned=True)
    flight = _flight(view, ship)
    return Track(ship.side, tuple(map(on_map, flight.track)), planned=True, heading=heading(flight.facing))


def _reach(ship: Unit, at: Point, facing: int) -> Iterator[Zone]:
    """How far the ship can fire in each arc."""
    if isinstance(ship, Group):
        yield _zone(ship, at, 0, 360, fighters.STRIKE_REACH, "")
        return
    if isinstance(ship, Savasku):
        yield _zone(ship, at, 0, 360, min(24, reach(ship)), f"beams {min(24, reach(ship))}")
    for number, arc in enumerate(ARCS):
        if isinstance(ship, Human):
            guns = (ship.design.fittings[each] for each in ready_guns(ship) if arc != AFT)
            far, label = max((reach_of(gun) for gun in guns if arc in gun.arcs), default=0), arc
        else:
            far = TORPEDO_REACH if arc == FORE and ship.controls >= 3 else 0
            label = "cutter"
        if far:
            yield _zone(ship, at, heading(facing + 2 * number + 1), 60, far, f"{label} {far}")


def _zone(ship: Unit, at: Point, start: float, sweep: float, far: float, label: str) -> Zone:
    return Zone(ship.side, tuple(map(on_map, sector(at, start, sweep, far))), label)
