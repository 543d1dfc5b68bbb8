"""The hex field: its grid and its edge."""

import math
from collections.abc import Iterable
from functools import lru_cache

from PIL import Image

from bot.render.pictures.canvas import Canvas
from bot.render.pictures.plane import Box, placed, step
from bot.render.pictures.style import EDGE, GRID, NIGHT, TILE, mix
from rules.battle.scene import HexField, Point

ROW = math.sqrt(3) / 2
CORNERS = [step((0, 0), 60 * k - 30, 1 / math.sqrt(3)) for k in range(6)]
NEAR_EDGE = 5  # In hexes: about one move.

SEA, SEA_GRID, CREST = (12, 58, 96), (34, 88, 128), (28, 80, 118)
WAVE = [(k / 8, 0.16 * abs(math.sin(k * math.pi / 8))) for k in range(-8, 9)]


@lru_cache(maxsize=8)
def border(field: HexField) -> tuple[Point, ...]:
    """The zigzag round the outermost hexes."""
    side = placed(CORNERS[:1], (field.radius, 0), 1)
    for k in range(field.radius):
        side += placed(CORNERS[1:3], step((field.radius, 0), 120, k), 1)
    return tuple(point for turn in range(0, 360, 60) for point in placed(side, (0, 0), 1, turn))


def nearby_exits(field: HexField, ships: Iterable[Point]) -> list[Point]:
    """For each ship within a few hexes of a side of the field, the nearest point on that side."""
    exits = []
    for x, y in ships:
        for outwards in range(30, 360, 60):
            dx, dy = step((0, 0), outwards, 1)
            gap = field.radius * ROW - (x * dx + y * dy)
            if 0 < round(gap / ROW) <= NEAR_EDGE:
                exits.append(step((x, y), outwards, gap))
    return exits


def draw_grid(canvas: Canvas, field: HexField, frame: Box, origin: Point, scale: int) -> None:
    """Cover the field, on a canvas with no zoom. Hex (0, 0) is centred on the pixel `origin`."""
    band, pitch = _band(scale, canvas.image.width, field.sea), scale * ROW
    for row in range(math.floor(-origin[1] / pitch), math.ceil((frame.bottom - origin[1]) / pitch)):
        x, y = (origin[0] + row * scale / 2) % scale - scale, origin[1] + row * pitch
        canvas.image.paste(band, (round(x), round(y)))
    if edge := _edge(field, frame, origin, scale):
        # Going round the frame and then round the field leaves a polygon with the field as its hole.
        outside = frame.grown(1).corners
        canvas.polygon([*outside, outside[0], *edge], NIGHT)


def draw_edge(canvas: Canvas, field: HexField, frame: Box, origin: Point, scale: int) -> None:
    if edge := _edge(field, frame, origin, scale):
        canvas.line(edge, EDGE, 3)


def _edge(field: HexField, frame: Box, origin: Point, scale: int) -> list[Point]:
    """A closed line in pixels, or nothing if it is out of the frame."""
    if all(_is_inside(field, ((x - origin[0]) / scale, (y - origin[1]) / scale)) for x, y in frame.corners):
        return []
    edge = placed(border(field), origin, scale)
    return [*edge, edge[0]]


def _is_inside(field: HexField, at: Point) -> bool:
    r = at[1] / ROW
    q = at[0] - r / 2
    return max(abs(q), abs(r), abs(q + r)) <= field.radius


@lru_cache(maxsize=32)
def _band(scale: int, width: int, sea: bool) -> Image.Image:
    """The grid from the middle of one row to the middle of the next.

    Only upright lines cross its top and bottom, so bands join without a seam however their places round.
    """
    tile = Canvas(scale, math.ceil(scale * ROW) + 1, SEA if sea else TILE)
    for centre in (0, 0), (scale, 0), (scale / 2, scale * ROW):
        tile.outline(placed(CORNERS, centre, scale), SEA_GRID if sea else mix(TILE, GRID, 0.6), min(1.5, scale / 22))
        for offset in ((-0.1, -0.24), (0.1, 0.18)) if sea else ():
            (middle,) = placed([offset], centre, scale)
            tile.line(placed(WAVE, middle, 0.2 * scale), CREST, min(2.5, scale / 22))
    cell = tile.finish()
    band = Image.new("RGB", (width + scale, cell.height))
    for x in range(0, band.width, scale):
        band.paste(cell, (x, 0))
    return band
