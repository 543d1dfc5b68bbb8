"""The open plane: its grid and its edge."""

import math
from collections.abc import Iterable

from bot.render.pictures.canvas import Canvas
from bot.render.pictures.plane import Box, closest, edges
from bot.render.pictures.style import EDGE, GRID, TILE, mix
from rules.battle.scene import OpenPlane, Point

NEAR_EDGE = 1  # In grid squares.
FINEST_GRID = 56  # In pixels: any closer, and there would be no room to number the lines.


def nearby_exits(plane: OpenPlane, ships: Iterable[Point]) -> list[Point]:
    """For each ship that is near the edge, the nearest point on it."""
    sides, exits = edges(plane.edge), []
    middle = Box.holding(plane.edge).centre
    # Most ships are well inside, and need not be measured against every side of a round table.
    safe = min(math.dist(middle, closest(*side, middle)) for side in sides) - NEAR_EDGE * plane.grid
    for ship in (ship for ship in ships if math.dist(ship, middle) >= safe):
        gap, point = min((math.dist(ship, point), point) for point in (closest(*side, ship) for side in sides))
        if gap <= NEAR_EDGE * plane.grid:
            exits.append(point)
    return exits


def grid_step(plane: OpenPlane, scale: float) -> float:
    """The plane's own grid, halved when seen from close and widened when seen from afar."""
    squares = FINEST_GRID / scale / plane.grid
    return plane.grid * next((step for step in (0.5, 1, 2) if step >= squares), 5 * math.ceil(squares / 5))


def draw_plane(canvas: Canvas, edge: list[Point], frame: Box, origin: Point, pitch: float) -> None:
    """All in pixels. Grid lines are `pitch` apart, and two of them cross at `origin`."""
    canvas.polygon(edge, TILE)
    for axis in 0, 1:
        for k in range(math.ceil(frame[axis + 2] / pitch)):
            level = origin[axis] % pitch + k * pitch
            # The edge is convex, so a line is inside it between its first and last crossings.
            if crossings := _crossings(edge, axis, level):
                ends = [min(max(end, 0), frame[3 - axis]) for end in (min(crossings), max(crossings))]
                canvas.line([(end, level) if axis else (level, end) for end in ends], mix(TILE, GRID, 0.42), 2)


def draw_edge(canvas: Canvas, edge: list[Point], frame: Box) -> None:
    for side in edges(edge):
        if part := frame.grown(4).clip(*side):
            canvas.line(part, EDGE, 3)


def _crossings(edge: list[Point], axis: int, level: float) -> list[float]:
    return [
        a[1 - axis] + (b[1 - axis] - a[1 - axis]) * (level - a[axis]) / (b[axis] - a[axis])
        for a, b in edges(edge)
        if (a[axis] > level) != (b[axis] > level)
    ]
