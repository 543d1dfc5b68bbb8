"""The sea and what is on it, as neutral data."""

from collections.abc import Iterator

from rules.battle.board import Fate
from rules.battle.scene import HexField, Marker, Scene, Shot, Track, Zone
from rules.battle.view import View
from rules.geometry.hexes import centre, outline
from rules.systems.loe.board import MAP_RADIUS, Sea, Warship
from rules.systems.loe.helm import plot
from rules.systems.loe.orders import read_move
from rules.tabletop.orders import Legs


def objective(sea: Sea) -> str:
    return "The last side with a ship on the map wins."


def scene(view: View[Sea], focus: str | None) -> Scene:
    sea = view.sight
    markers = (
        Marker(ship.code, ship.side, centre(ship.at), health=ship.mdp / ship.design.mdp, wreck=bool(ship.fate))
        for ship in sea.ships.values()
        if ship.fate is not Fate.WITHDRAWN
    )
    shots = (
        Shot(ship.side, centre(ship.at), centre(sea.ships[target].at), hit)
        for ship in sea.ships.values()
        for target, hit in ship.fired
    )
    zones = (zone for ship in sea.afloat() if ship.code == focus for zone in _ranges(ship))
    return Scene(HexField(MAP_RADIUS, sea=True), tuple(markers), tuple(_tracks(view)), tuple(shots), tuple(zones))


def _tracks(view: View[Sea]) -> Iterator[Track]:
    for ship in view.sight.afloat():
        if ship.track:
            yield Track(ship.side, tuple(map(centre, ship.track)))
        order = view.order(ship.code, Legs.kind)
        if order and not view.is_spent(ship.code, Legs.kind):
            course = plot(view.sight, ship, read_move(order.text))
            yield Track(ship.side, tuple(map(centre, course.track)), planned=True)


def _ranges(ship: Warship) -> Iterator[Zone]:
    for reach in sorted({ship.design.fits[short].range for short in ship.loaded()}):
        yield Zone(ship.side, outline(ship.at, reach), f"Range {reach}")
