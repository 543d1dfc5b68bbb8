"""The map as neutral data. A system says how its pieces look, in its own coordinates, and this lays them out."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from rules.battle.board import Fate, Phase
from rules.battle.parts import Plotted
from rules.battle.scene import Band, Feature, Hull, Looks, Marker, Outline, Patch, Plan, Room, Scene
from rules.battle.view import View
from rules.geometry import hexes
from rules.geometry.hexes import Hex
from rules.geometry.plane import Point, on_map, sector
from rules.tabletop.formations import areas
from rules.tabletop.mission_chart import marked_ships, mission_features
from rules.tabletop.orders import NEAREST, Fire, Keep
from rules.tabletop.pieces import B, Piece, S, Tabletop
from rules.tabletop.places import on

OWN_ZONE = "your zone"
MOST_ROOMS = 6
"""How many of the nearest enemies show where they can move. Any more would hide the map."""


@dataclass(frozen=True)
class Token:
    health: float = 1.0
    heading: float | None = None
    hull: Hull = "warship"
    size: int = 2
    count: int = 1
    drift: Any = None
    """Where its present velocity would carry it next round."""
    track: Sequence[Any] = ()
    """The places of its last move."""
    fired: Sequence[tuple[str, bool]] = ()
    """Whom it has fired at since, and whether it hit."""


class Chart(ABC, Generic[B, S]):
    wrecks_fire = False
    """Whether a ship that is out still shows its last shots, because the system clears them each round."""

    @abstractmethod
    def token(self, sight: B, ship: S, /) -> Token: ...

    def looks(self, sight: B, code: str, /) -> Looks:
        token = self.token(sight, sight.ships[code])
        return token.hull, token.size, token.count

    def bands(self, view: View[B], ship: S, heading: float, enemy: S | None, /) -> Iterable[Band]:
        """What the ship can fire on, once it is where its orders take it. `enemy` is its target, or the nearest."""
        return ()

    def room(self, view: View[B], ship: S, /) -> Outline:
        """Everywhere that the ship's next move can end, so far as the reader can tell."""
        return ()

    def features(self, view: View[B], focus: S | None, /) -> Iterable[Feature]:
        return ()

    def ordnance(self, sight: B, /) -> Iterable[Marker]:
        """What is on the map, but takes no orders."""
        return ()

    def is_shown(self, ship: S, /) -> bool:
        return ship.fate is not Fate.WITHDRAWN

    def has_moved(self, view: View[B], ship: S, /) -> bool:
        return view.is_spent(ship.code, Phase.MOVE)

    def is_plotted(self, view: View[B], ship: S, /) -> bool:
        """Whether the reader knows of a move order for the ship."""
        return bool(view.order(ship.code, Phase.MOVE))

    def scene(self, view: View[B], focus: str | None, /) -> Scene:
        """With a `focus`, it holds that ship's plan."""
        sight = view.sight
        shown = {code: ship for code, ship in sight.ships.items() if self.is_shown(ship)}
        subject = shown.get(focus or "")
        courses = {
            code: view.system.forecast.course(view, code)
            for code, ship in shown.items()
            if self._will_move(view, ship) and (code == focus or self.is_plotted(view, ship))
        }
        markers = [self._marker(view, ship, courses.get(code)) for code, ship in shown.items()]
        if marked := marked_ships(view):
            markers = [replace(marker, is_objective=marker.code in marked) for marker in markers]
        plan = self._plan(view, subject, courses.get(subject.code)) if subject else None
        if plan:
            markers = [replace(marker, track=(), hit=()) for marker in markers]
        features = (*self.features(view, subject), *_zones(view), *mission_features(view))
        return Scene(sight.ground.picture, (*markers, *self.ordnance(sight)), features, plan, tuple(_patches(sight)))

    def _marker(self, view: View[B], ship: S, course: Plotted | None) -> Marker:
        sight, ground, token = view.sight, view.sight.ground, self.token(view.sight, ship)
        # Once some ships have moved on, last round's lines of fire would join the wrong places.
        is_stale = (view.phase is Phase.MOVE and view.acted) or (ship.fate and not self.wrecks_fire)
        hit = (code for code, hits in token.fired if hits and not is_stale and self.is_shown(sight.ships[code]))
        return Marker(
            code=ship.code,
            side=ship.side,
            at=ground.on_picture(ship.at),
            heading=token.heading,
            health=token.health,
            wreck=bool(ship.fate),
            hull=token.hull,
            size=token.size,
            count=token.count,
            place=ground.label(ship.at),
            drift=ground.on_picture(token.drift) if token.drift and not ship.fate else None,
            track=tuple(map(ground.on_picture, token.track)) if len(token.track) > 1 and not ship.fate else (),
            hit=tuple(dict.fromkeys(hit)),
            course=tuple(map(ground.on_picture, course.track)) if course else (),
            final_heading=course.heading if course else None,
        )

    def _will_move(self, view: View[B], ship: S) -> bool:
        """Whether it is one whose orders the reader knows, with its move still to make."""
        return view.viewer in (ship.side, "gm") and not (ship.fate or view.result or self.has_moved(view, ship))

    def _plan(self, view: View[B], ship: S, course: Plotted | None) -> Plan:
        if ship.fate:
            return Plan(ship.code)
        enemies = [enemy for _, enemy in view.sight.ranges(ship) if self.is_shown(enemy)]
        named = (enemies[0].code if each == NEAREST and enemies else each for each in _targets(view, ship.code))
        targets = [view.sight.ships[code] for code in dict.fromkeys(named) if view.sight.is_afloat(code)]
        targets = [each for each in targets if each.side != ship.side and self.is_shown(each)]

        there, heading = ship, self.token(view.sight, ship).heading
        if course:
            there, heading = ship.but(at=course.track[-1]), heading if course.heading is None else course.heading

        # In the fire phase nobody moves before the shots.
        is_moving = view.phase is Phase.MOVE and not view.result
        watched = {enemy.code: enemy for enemy in (*targets, *enemies[:MOST_ROOMS])}
        movers = (each for each in watched.values() if is_moving and not self.has_moved(view, each))
        return Plan(
            code=ship.code,
            bands=tuple(self.bands(view, there, heading or 0, next(iter(watched.values()), None))),
            room=self.room(view, ship) if course else (),
            enemy_rooms=tuple(Room(each.code, outline) for each in movers if (outline := self.room(view, each))),
            targets=tuple(each.code for each in targets),
            nearest=enemies[0].code if enemies else None,
        )


def _patches(sight: Tabletop[Any]) -> Iterable[Patch]:
    ground = sight.ground
    for each in sight.terrain:
        at = on(ground, each.at)
        yield Patch(ground.terrain_names[each.type], ground.on_picture(at), each.radius, ground.label(at))


def _zones(view: View[Any]) -> list[Feature]:
    """Where the reader can still place their ships."""
    if not (view.deploying and view.to_deploy):
        return []
    side = view.sight.ships[view.to_deploy[0]].side
    return [Feature(OWN_ZONE, area.outline, side) for area in areas(view.sight, view.deploying.zones, side)]


def _targets(view: View[Any], code: str) -> list[str]:
    """Whom the ship is told to fire at or, failing that, to steer by."""
    given = (view.everyday_order(code, phase) for phase in (Phase.FIRE, Phase.MOVE))
    for order in (view.read(code, each.text)[0] for each in given if each):
        if isinstance(order, Fire) and order.aims:
            return [aim.target for aim in order.aims]
        if isinstance(order, Keep):
            return [order.target]
    return []


def size_of(measure: float, destroyer: float, cruiser: float, battleship: float) -> int:
    """A token's size, given the least that each class measures."""
    return 1 + bisect_right((destroyer, cruiser, battleship), measure)


def circle(at: Point, radius: float) -> Outline:
    return tuple(map(on_map, sector(at, 0, 360, radius)))


def fan(farthest: Iterable[Point], nearest: Iterable[Point]) -> Outline:
    """What lies between a ship's longest moves and its shortest, each given from one hard turn to the other."""
    return tuple(map(on_map, (*farthest, *reversed(list(nearest)))))


def arc_band(
    ship: Piece[Point], reach: int, name: str = "", start: float = 0, sweep: float = 360, *, labelled: bool = True
) -> Band:
    """Round a ship on a plane: a circle, or an arc that runs anticlockwise from the heading `start`."""
    return Band(tuple(map(on_map, sector(ship.at, start, sweep, reach))), reach, name, labelled)


def hex_band(ship: Piece[Hex], reach: int, name: str = "") -> Band:
    return Band(hexes.outline(ship.at, reach), reach, name)
