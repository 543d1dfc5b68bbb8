"""Which part of the map a picture shows, and how large."""

import math
from dataclasses import dataclass

from bot.render.pictures import hexes, table
from bot.render.pictures.plane import Box
from rules.battle.scene import HexField, Marker, OpenPlane, Point, Scene

WIDTH = 960
# Discord shrinks anything taller than a square to fit its height, which wastes a phone's width.
MIN_HEIGHT, MAX_HEIGHT = 576, 960
FEW = 16  # Up to this many ships, there is room to spare for margins and tags.
HANDFUL = 4  # Up to this many, tags keep them readable at any scale.
MIN_SPAN = 10  # In paces, as is the next. A pace is a hex, or half a grid square.
FOCUS_REACH = 4, 3
ROOMY_SCALE = 44  # Pixels to a pace at which a rank of ships still has room for its tags.


@dataclass(frozen=True)
class View:
    centre: Point
    scale: float  # Pixels to a map unit.
    height: int
    hexed: bool

    @property
    def frame(self) -> Box:
        return Box(0, 0, WIDTH, self.height)

    def pixel(self, point: Point) -> Point:
        x, y = point[0] - self.centre[0], point[1] - self.centre[1]
        return WIDTH / 2 + x * self.scale, self.height / 2 + y * self.scale


def choose_view(scene: Scene, focus: Marker | None) -> View:
    ground = scene.ground
    ships = [focus.at] if focus else [marker.at for marker in scene.markers if not marker.wreck]
    points = _surroundings(scene, focus) if focus else ships + _action(scene)
    points += [point for zone in scene.zones if zone.framed for point in zone.outline]
    points = points or [marker.at for marker in scene.markers]
    if isinstance(ground, HexField):
        points, exits = points or hexes.border(ground), hexes.nearby_exits(ground, ships)
    else:
        points, exits = points or list(ground.edge), table.nearby_exits(ground, ships)
    margin = 2 if len(ships) <= FEW else 0.9
    # A ship near the edge must see it, unless that would make the whole picture too small to read.
    with_edge = _fit(points + exits, margin, ground)
    roomy = len(ships) <= HANDFUL or with_edge.scale * _pace(ground) >= ROOMY_SCALE
    return with_edge if roomy else _fit(points, margin, ground)


def _pace(ground: HexField | OpenPlane) -> float:
    return 1 if isinstance(ground, HexField) else ground.grid / 2


def _action(scene: Scene) -> list[Point]:
    moves = [point for track in scene.tracks for point in track.points]
    return moves + [point for shot in scene.shots for point in (shot.source, shot.target)]


def _surroundings(scene: Scene, focus: Marker) -> list[Point]:
    (x, y), (across, down) = focus.at, (reach * _pace(scene.ground) for reach in FOCUS_REACH)
    points = [(x - across, y - down), (x + across, y + down)]
    for track in scene.tracks:
        own_end = track.points[:1] if track.planned else track.points[-1:]
        if track.side == focus.side and any(math.dist(end, focus.at) < 0.01 for end in own_end):
            points += track.points
    return points


def _fit(points: list[Point], margin: float, ground: HexField | OpenPlane) -> View:
    pace, hexed = _pace(ground), isinstance(ground, HexField)
    box = Box.holding(points)
    if not hexed:
        # Symbols keep their size on a plane, so a wide view needs a wider margin to hold them.
        margin = max(margin, max(box.width, box.height) / pace / 16)
    box = box.grown(margin * pace)
    scale = min(WIDTH / max(box.width, MIN_SPAN * pace), MAX_HEIGHT / box.height)
    if hexed:
        # Whole pixels let the ground repeat exactly, and even ones make cached sprites twice as likely to fit.
        scale = max(1, int(scale))
        if scale > ROOMY_SCALE:
            scale -= scale % 2
    return View(box.centre, scale, min(MAX_HEIGHT, max(MIN_HEIGHT, math.ceil(box.height * scale))), hexed)
