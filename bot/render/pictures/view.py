"""Which part of the map a picture shows, and how large."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.render.pictures import hexes, table
from bot.render.pictures.plane import Box
from rules.battle.scene import HexField, OpenPlane, Plan, Point, Scene

# Twice what Discord shows. Anything taller would be shrunk to fit, and would push a report off a phone's screen.
WIDTH, HEIGHT = 800, 600
RULER_WIDTH, RULER_HEIGHT = 46, 24
FEW = 16  # Up to this many ships, there is room to spare for margins and tags.
HANDFUL = 4  # Up to this many, tags keep them readable at any scale.
MIN_HEXES, MIN_SQUARES = 8, 2  # The narrowest views.
MIN_PILED_HEXES = 4  # Ships that share a hex need it larger.
ROOMY_SCALE = 36  # Pixels to a hex at which a rank of ships still has room for its tags.
ROOMY_SQUARES = 6  # Likewise, how many of a plane's grid squares may show from top to bottom.
# In pixels, across and down: symbols keep their size, whatever the scale.
TAG_MARGINS, CROWD_MARGINS = (84, 56), (44, 32)
EDGE_WORTH = 0.85  # The share of its scale that a plane must keep when it widens to show its edge.
REACH_WORTH = 0.8  # And that a plan must keep when it widens to show how far its ship can fire.


@dataclass(frozen=True)
class View:
    centre: Point
    scale: float  # Pixels to a map unit.
    height: int  # What the key leaves.
    hexed: bool

    @cached_property
    def frame(self) -> Box:
        """Inside the rulers."""
        return _frame(self.height, self.hexed)

    @cached_property
    def origin(self) -> Point:
        x, y = self.frame.centre
        return x - self.centre[0] * self.scale, y - self.centre[1] * self.scale

    def pixel(self, point: Point) -> Point:
        x, y = self.origin
        return x + point[0] * self.scale, y + point[1] * self.scale


def choose_view(scene: Scene, height: int, also: Sequence[Point] = ()) -> View:
    """The action or the plan, and whatever points must `also` show."""
    ground = scene.ground
    afloat = [marker.at for marker in scene.markers if not marker.wreck]
    ships = [scene.marker(scene.plan.code).at] if scene.plan else afloat
    few = len(ships) <= FEW
    points = [*also, *(_planned(scene, scene.plan) if scene.plan else ships + _action(scene, few))]
    points = points or [marker.at for marker in scene.markers]
    points = points or list(_edge(ground))

    narrowest = MIN_PILED_HEXES if len(set(ships)) < len(ships) - 1 else MIN_HEXES

    def fitting(more: list[Point]) -> View:
        margins = TAG_MARGINS if few else CROWD_MARGINS
        if isinstance(ground, HexField):
            return _fit_hexes(points + more, margins, height, narrowest)
        return _fit_plane(points + more, margins, height, ground)

    def widest(wishes: Iterable[list[Point]], least: float) -> View | None:
        return next((view for view in map(fitting, filter(None, wishes)) if view.scale >= least), None)

    close = fitting([])
    least = _least_scale(close, ground)
    if scene.plan:
        *reaches, all_rooms, enemy_rooms = _wishes(scene, scene.plan)
        with_rooms = widest([all_rooms, enemy_rooms], least) or close
        return widest(reaches, max(least, REACH_WORTH * with_rooms.scale)) or with_rooms
    if with_terrain := widest(_terrain(scene), least):
        return with_terrain
    if isinstance(ground, HexField):
        exits, least = hexes.nearby_exits(ground, ships), ROOMY_SCALE
    else:
        exits, least = table.nearby_exits(ground, ships), EDGE_WORTH * close.scale
    # A ship near the edge must see it, unless that would make the whole picture too small to read.
    with_edge = fitting(exits)
    return with_edge if with_edge.scale >= least or len(afloat) <= HANDFUL else close


def _least_scale(close: View, ground: HexField | OpenPlane) -> float:
    """How far a view may draw back to show terrain, or how far ships can move and fire."""
    if isinstance(ground, OpenPlane):
        return min(close.scale / 2, close.frame.height / (ROOMY_SQUARES * ground.grid))
    # Ships that are too large for their hexes are pushed out of place.
    return max(close.scale / 2, min(ROOMY_SCALE, 0.75 * close.scale))


def _edge(ground: HexField | OpenPlane) -> Sequence[Point]:
    return hexes.border(ground) if isinstance(ground, HexField) else ground.edge


def _frame(height: int, hexed: bool) -> Box:
    return Box(RULER_WIDTH, RULER_HEIGHT if hexed else 0, WIDTH, height - RULER_HEIGHT)


def _action(scene: Scene, few: bool) -> list[Point]:
    """A crowd needs the room more than it needs to show where each ship came from."""
    struck = {code for marker in scene.markers for code in marker.hit}
    points = [marker.at for marker in scene.markers if marker.hit or marker.code in struck]
    return points + [point for marker in scene.markers for point in (*marker.course, *(marker.track if few else ()))]


def _terrain(scene: Scene) -> Iterator[list[Point]]:
    """Every feature whole or, failing that, its middle."""
    yield [point for feature in scene.features for point in feature.outline]
    yield [Box.holding(feature.outline).centre for feature in scene.features]


def _planned(scene: Scene, plan: Plan) -> list[Point]:
    """The ship and its course, its target and the nearest enemy."""
    ship = scene.marker(plan.code)
    return [ship.at, *ship.course, *(scene.marker(code).at for code in plan.foes)]


def _wishes(scene: Scene, plan: Plan) -> Iterator[list[Point]]:
    """What else a plan would like to show, the most first: each range, then its own room, then only its foes'."""
    own, bounds = Box.holding([scene.marker(plan.code).at, *plan.room]), Box.holding(_edge(scene.ground))
    theirs = [point for room in plan.enemy_rooms if room.code in plan.foes for point in room.outline]
    for reach in *sorted({band.range for band in plan.bands}, reverse=True), 0:
        yield list(map(bounds.nearest, [*own.grown(0.8 * reach).corners, *theirs]))
    yield list(map(bounds.nearest, theirs))


def _fitting_scale(box: Box, margins: Point, frame: Box, least: float) -> float:
    across, down = frame.width - 2 * margins[0], frame.height - 2 * margins[1]
    return min(across / max(box.width, 1e-9), down / max(box.height, 1e-9), frame.width / least)


def _fit_hexes(points: list[Point], margins: Point, height: int, narrowest: int) -> View:
    box = Box.holding(points)
    # Whole pixels let the ground repeat exactly, and even ones make cached sprites twice as likely to fit.
    scale = max(1, int(_fitting_scale(box, margins, _frame(height, True), narrowest)))
    return View(box.centre, scale - scale % 2 if scale > ROOMY_SCALE else scale, height, hexed=True)


def _fit_plane(points: list[Point], margins: Point, height: int, plane: OpenPlane) -> View:
    box, bounds, frame = Box.holding(points), Box.holding(plane.edge), _frame(height, False)
    scale = _fitting_scale(box, margins, frame, MIN_SQUARES * plane.grid * frame.width / frame.height)

    def middle(axis: int, size: float) -> float:
        """Room to spare goes to the table, not to the void beyond it."""
        centre, inner = box.centre[axis], (size / 2 - margins[axis]) / scale
        slack, play = inner - (centre - box[axis]), max(0, bounds.centre[axis] - bounds[axis] - inner)
        wanted = min(max(centre, bounds.centre[axis] - play), bounds.centre[axis] + play)
        return min(max(wanted, centre - slack), centre + slack)

    return View((middle(0, frame.width), middle(1, frame.height)), scale, height, hexed=False)
