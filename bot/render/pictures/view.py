"""Which part of the map a picture shows, and how large."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.render.pictures import hexes, table
from bot.render.pictures.plane import Box
from rules.battle.scene import HexField, Marker, OpenPlane, Point, Scene

WIDTH = 960
# Discord shrinks anything taller than a square to fit its height, which wastes a phone's width.
MIN_HEIGHT, MAX_HEIGHT = 576, 960
FEW = 16  # Up to this many ships, there is room to spare for margins and tags.
HANDFUL = 4  # Up to this many, tags keep them readable at any scale.
MIN_HEXES, MIN_SQUARES = 10, 3  # The narrowest views.
FOCUS_REACH = 4, 3  # In paces. A pace is a hex, or half a grid square.
ROOMY_SCALE = 44  # Pixels to a hex at which a rank of ships still has room for its tags.
# In pixels, across and down: symbols keep their size on a plane, whatever its scale.
TAG_MARGINS, CROWD_MARGINS = (94, 76), (44, 44)
EDGE_WORTH = 0.85  # The share of its scale that a plane must keep when it widens to show its edge.


@dataclass(frozen=True)
class View:
    centre: Point
    scale: float  # Pixels to a map unit.
    height: int
    hexed: bool
    nudged: Mapping[Point, Point] = field(default_factory=dict, compare=False)
    """The pixels of map points whose ships had to move aside."""

    @property
    def frame(self) -> Box:
        return Box(0, 0, WIDTH, self.height)

    def pixel(self, point: Point) -> Point:
        if point in self.nudged:
            return self.nudged[point]
        x, y = point[0] - self.centre[0], point[1] - self.centre[1]
        return WIDTH / 2 + x * self.scale, self.height / 2 + y * self.scale


def choose_view(scene: Scene, focus: Marker | None, also: Sequence[Point] = ()) -> View:
    """The action or the focus's surroundings, and whatever points must `also` show."""
    ground = scene.ground
    ships = [focus.at] if focus else [marker.at for marker in scene.markers if not marker.wreck]
    few = len(ships) <= FEW
    points = [*also, *(_surroundings(scene, focus) if focus else ships + _action(scene, few))]
    outlines = [point for zone in scene.zones if zone.framed for point in zone.outline]
    wrecks = [marker.at for marker in scene.markers]
    if isinstance(ground, HexField):
        points = points + outlines or wrecks or hexes.border(ground)
        close, with_edge = (_fit_hexes(points + more, few) for more in ([], hexes.nearby_exits(ground, ships)))
        roomy = with_edge.scale >= ROOMY_SCALE
    else:
        # A weapon's reach may run off the table, where there is nothing to see.
        points = points + list(map(Box.holding(ground.edge).nearest, outlines)) or wrecks or list(ground.edge)
        close, with_edge = (_fit_plane(points + more, few, ground) for more in ([], table.nearby_exits(ground, ships)))
        roomy = with_edge.scale >= EDGE_WORTH * close.scale
    # A ship near the edge must see it, unless that would make the whole picture too small to read.
    return with_edge if roomy or len(ships) <= HANDFUL else close


def _pace(ground: HexField | OpenPlane) -> float:
    return 1 if isinstance(ground, HexField) else ground.grid / 2


def _action(scene: Scene, few: bool) -> list[Point]:
    """A crowd needs the room more than it needs to show where each ship came from."""
    moves = [point for track in scene.tracks if few or track.planned for point in track.points]
    return moves + [point for shot in scene.shots for point in (shot.source, shot.target)]


def _surroundings(scene: Scene, focus: Marker) -> list[Point]:
    (x, y), (across, down) = focus.at, (reach * _pace(scene.ground) for reach in FOCUS_REACH)
    points = [(x - across, y - down), (x + across, y + down)]
    if isinstance(scene.ground, OpenPlane):
        points = [focus.at, *map(Box.holding(scene.ground.edge).nearest, points)]
    for track in scene.tracks:
        own_end = track.points[:1] if track.planned else track.points[-1:]
        if track.side == focus.side and any(math.dist(end, focus.at) < 0.01 for end in own_end):
            points += track.points
    return points


def _fit_hexes(points: list[Point], few: bool) -> View:
    box = Box.holding(points).grown(2 if few else 0.9)
    # Whole pixels let the ground repeat exactly, and even ones make cached sprites twice as likely to fit.
    scale = max(1, int(min(WIDTH / max(box.width, MIN_HEXES), MAX_HEIGHT / box.height)))
    if scale > ROOMY_SCALE:
        scale -= scale % 2
    return View(box.centre, scale, _height(box.height * scale), hexed=True)


def _fit_plane(points: list[Point], few: bool, plane: OpenPlane) -> View:
    box, bounds, least = Box.holding(points), Box.holding(plane.edge), MIN_SQUARES * plane.grid
    across, down = TAG_MARGINS if few else CROWD_MARGINS
    scale = min((WIDTH - 2 * across) / max(box.width, least), (MAX_HEIGHT - 2 * down) / max(box.height, least))
    height = _height(box.height * scale + 2 * down)

    def middle(axis: int, size: float, margin: float) -> float:
        """Room to spare goes to the table, not to the void beyond it."""
        centre, inner = box.centre[axis], (size / 2 - margin) / scale
        slack, play = inner - (centre - box[axis]), max(0, bounds.centre[axis] - bounds[axis] - inner)
        wanted = min(max(centre, bounds.centre[axis] - play), bounds.centre[axis] + play)
        return min(max(wanted, centre - slack), centre + slack)

    return View((middle(0, WIDTH, across), middle(1, height, down)), scale, height, hexed=False)


def _height(wanted: float) -> int:
    return min(MAX_HEIGHT, max(MIN_HEIGHT, math.ceil(wanted)))
