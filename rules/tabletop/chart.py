"""The map as neutral data. A system says how its pieces look, in its own coordinates, and this lays them out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from rules.battle.board import Fate, Phase
from rules.battle.scene import Marker, MarkerKind, Scene, Shot, Track, Zone
from rules.battle.view import View
from rules.geometry.plane import Point, on_map, sector
from rules.tabletop.pieces import B, Piece, S


@dataclass(frozen=True)
class Token:
    health: float = 1.0
    heading: float | None = None
    kind: MarkerKind = "ship"
    count: int = 1
    drift: Any = None
    """Where its present velocity would carry it next round."""
    track: Sequence[Any] = ()
    """The places of its last move."""
    fired: Sequence[tuple[str, bool]] = ()
    """Whom it has fired at since, and whether it hit."""


class Chart(ABC, Generic[B, S]):
    previewed: tuple[str, ...] = ()
    wrecks_fire = False
    """Whether a ship that is out still shows its last shots, because the system clears them each round."""

    @abstractmethod
    def token(self, sight: B, ship: S, /) -> Token: ...

    def reach(self, ship: S, /) -> Iterable[Zone]:
        """What the ship can fire on, for the map that is about it."""
        return ()

    def is_shown(self, ship: S, /) -> bool:
        return ship.fate is not Fate.WITHDRAWN

    def is_plotted(self, view: View[B], ship: S, /) -> bool:
        """Whether the reader knows of a move that the ship has yet to make."""
        return bool(view.order(ship.code, Phase.MOVE)) and not view.is_spent(ship.code, Phase.MOVE)

    def foreseen(self, view: View[B], ship: S, kind: str, /) -> Iterable[Zone]:
        """What the ship's order of a `previewed` kind will bring within its reach."""
        return ()

    def preview(self, view: View[B], code: str, kind: str, /) -> Scene | None:
        if kind not in self.previewed or view.is_spent(code, kind):
            return None
        zones = tuple(replace(zone, framed=True) for zone in self.foreseen(view, view.sight.ships[code], kind))
        return replace(self.scene(view, None), shots=(), zones=zones) if zones else None

    def scene(self, view: View[B], focus: str | None, /) -> Scene:
        sight, ground = view.sight, view.sight.ground
        markers, shots, zones = list[Marker](), list[Shot](), list[Zone]()
        tracks, plans = list[Track](), list[Track]()
        for ship in filter(self.is_shown, sight.ships.values()):
            token, at = self.token(sight, ship), ground.on_picture(ship.at)
            drift = ground.on_picture(token.drift) if token.drift and not ship.fate else None
            looks = token.heading, token.health, bool(ship.fate), token.kind, token.count, drift
            markers.append(Marker(ship.code, ship.side, at, *looks))
            if not ship.fate or self.wrecks_fire:
                marks = ((sight.ships[code].at, hit) for code, hit in token.fired)
                shots += [Shot(ship.side, at, ground.on_picture(mark), hit) for mark, hit in marks]
            if ship.fate:
                continue
            if len(token.track) > 1:
                tracks.append(Track(ship.side, tuple(map(ground.on_picture, token.track))))
            if self.is_plotted(view, ship):
                course = view.system.forecast.course(view, ship.code)
                plans.append(Track(ship.side, tuple(map(ground.on_picture, course.track)), True, course.heading))
            if ship.code == focus:
                zones += self.reach(ship)
        return Scene(ground.picture, tuple(markers), (*tracks, *plans), tuple(shots), tuple(zones))


def arc_zone(ship: Piece[Point], reach: float, label: str = "", start: float = 0, sweep: float = 360) -> Zone:
    """Round a ship on a plane: a circle, or an arc that runs anticlockwise from the heading `start`."""
    return Zone(ship.side, tuple(map(on_map, sector(ship.at, start, sweep, reach))), label)
