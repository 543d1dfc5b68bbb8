"""Which part of the map a picture shows, and how large."""

import math
from dataclasses import dataclass

from bot.render.pictures import hexes
from bot.render.pictures.plane import Box
from rules.battle.scene import HexField, Marker, Point, Scene

WIDTH = 960
# Discord shrinks anything taller than a square to fit its height, which wastes a phone's width.
MIN_HEIGHT, MAX_HEIGHT = 576, 960
FEW = 16  # Up to this many ships, there is room to spare for margins and tags.
HANDFUL = 4  # Up to this many, tags keep them readable at any scale.
MIN_SPAN = 10  # In map units, as is the next.
FOCUS_REACH = 4, 3
ROOMY_SCALE = 44  # Pixels to a map unit at which a rank of ships still has room for its tags.


@dataclass(frozen=True)
class View:
    centre: Point
    scale: int  # Pixels to a map unit.
    height: int

    @property
    def frame(self) -> Box:
        return Box(0, 0, WIDTH, self.height)

    def pixel(self, point: Point) -> Point:
        x, y = point[0] - self.centre[0], point[1] - self.centre[1]
        return WIDTH / 2 + x * self.scale, self.height / 2 + y * self.scale


def choose_view(scene: Scene, focus: Marker | None) -> View:
    assert isinstance(scene.ground, HexField)
    ships = [focus.at] if focus else [marker.at for marker in scene.markers if not marker.wreck]
    points = _surroundings(scene, focus) if focus else ships + _action(scene)
    points = points or [marker.at for marker in scene.markers] or hexes.border(scene.ground)
    margin = 2 if len(ships) <= FEW else 0.9
    # A ship near the edge must see it, unless that would make the whole picture too small to read.
    with_edge = _fit(points + hexes.nearby_exits(scene.ground, ships), margin)
    return with_edge if len(ships) <= HANDFUL or with_edge.scale >= ROOMY_SCALE else _fit(points, margin)


def _action(scene: Scene) -> list[Point]:
    moves = [point for track in scene.tracks for point in track.points]
    return moves + [point for shot in scene.shots for point in (shot.source, shot.target)]


def _surroundings(scene: Scene, focus: Marker) -> list[Point]:
    (x, y), (across, down) = focus.at, FOCUS_REACH
    points = [(x - across, y - down), (x + across, y + down)]
    for track in scene.tracks:
        own_end = track.points[:1] if track.planned else track.points[-1:]
        if track.side == focus.side and any(math.dist(end, focus.at) < 0.01 for end in own_end):
            points += track.points
    return points


def _fit(points: list[Point], margin: float) -> View:
    box = Box.holding(points).grown(margin)
    # Whole pixels let the ground repeat exactly, and even ones make cached sprites twice as likely to fit.
    scale = max(1, int(min(WIDTH / max(box.width, MIN_SPAN), MAX_HEIGHT / box.height)))
    if scale > ROOMY_SCALE:
        scale -= scale % 2
    return View(box.centre, scale, min(MAX_HEIGHT, max(MIN_HEIGHT, math.ceil(box.height * scale))))
