"""The map as neutral data."""

from collections.abc import Iterator
from dataclasses import replace

from rules.battle.board import Fate
from rules.battle.scene import HexField, Marker, Planet, Scene, Shot, Track
from rules.battle.view import View
from rules.geometry.hexes import centre
from rules.geometry.legs import walk
from rules.systems.slag import helm
from rules.systems.slag.board import Sight
from rules.systems.slag.design import figures
from rules.systems.slag.options import GIANT, GIANT_RADIUS, MAP_RADIUS
from rules.systems.slag.orders import MOVE
from rules.systems.slag.pieces import Contact, Starship
from rules.systems.slag.planned_ship import PlannedShip


def scene(view: View[Sight], focus: str | None) -> Scene:
    sight = view.sight
    shown = [ship for ship in sight.ships.values() if not ship.aboard and ship.fate is not Fate.WITHDRAWN]
    markers = (
        *map(_marker, shown),
        *(Marker("", salvo.side, centre(salvo.at), kind="missile", count=salvo.count) for salvo in sight.salvos),
        *(Marker("", drone.side, centre(drone.at), kind="drone") for drone in sight.drones),
    )
    tracks = (Track(ship.side, tuple(map(centre, ship.track))) for ship in sight.in_flight() if len(ship.track) > 1)
    shots = (
        Shot(ship.side, centre(ship.at), centre(sight.ships[target].at), hit)
        for ship in sight.starships()
        for target, hit in ship.shots
        if not (ship.fate or ship.aboard) and ship.at != sight.ships[target].at
    )
    planets = (Planet(centre(GIANT), GIANT_RADIUS + 0.5, "Gas giant"),) if sight.options.gas_giant else ()
    return Scene(HexField(MAP_RADIUS), markers, (*tracks, *_plans(view)), tuple(shots), planets=planets)


def _marker(ship: Starship | Contact) -> Marker:
    at = centre(ship.at)
    drift = centre((ship.at[0] + ship.drift[0], ship.at[1] + ship.drift[1])) if any(ship.drift) else None
    if isinstance(ship, Contact):
        return Marker(ship.code, ship.side, at, drift=drift)
    health = ship.figures.has["H"] / figures(ship.design).has["H"]
    marker = Marker(ship.code, ship.side, at, health=health, wreck=bool(ship.fate), drift=None if ship.fate else drift)
    return replace(marker, kind="base" if ship.design.is_base else "ship" if ship.figures.size else "craft")


def _plans(view: View[Sight]) -> Iterator[Track]:
    for ship in view.sight.in_flight():
        if view.order(ship.code, MOVE) and not view.is_spent(ship.code, MOVE):
            planned_ship = PlannedShip(view, ship.code)
            way = walk(planned_ship.ship.at, helm.plot(view.sight, planned_ship.ship, helm.course(planned_ship.orders)))
            if len(way) > 1:
                yield Track(ship.side, tuple(map(centre, way)), planned=True)
