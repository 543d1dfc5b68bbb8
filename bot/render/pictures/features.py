"""Planets, and what a mission marks: areas, exits and ships."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from bot.render.pictures.canvas import Canvas
from bot.render.pictures.plane import Box, bearing, step
from bot.render.pictures.style import GREY, NIGHT, SIDE_COLOURS, WHITE, Colour, mix
from rules.battle.scene import Feature, Point

# Muted, so that ships in front of it stand out.
BANDS = ((104, 82, 78), (150, 122, 100), (118, 84, 72), (168, 144, 118), (134, 96, 78))
LATITUDES = (90, 56, 40, 30, 14, 4, -10, -18, -36, -52, -90)
STORM = (112, 62, 56)
TILT = 12
CHEVRON_GAP = 44


def draw_feature(canvas: Canvas, feature: Feature, outline: Sequence[Point]) -> None:
    """With its outline in pixels."""
    colour = mix(SIDE_COLOURS.get(feature.side, GREY), WHITE, 0.4)
    if feature.look == "planet":
        box = Box.holding(outline)
        _draw_planet(canvas, box.centre, (box.width + box.height) / 4)
    elif feature.look == "exit":
        _draw_exit(canvas, outline, feature.way_out, colour)
    else:
        canvas.polygon(outline, (*colour, 44))
        # A double line, which nothing else on a map has.
        canvas.outline(outline, colour, 6)
        canvas.outline(outline, NIGHT, 2)


def draw_objective(canvas: Canvas, at: Point, radius: float) -> None:
    """A diamond round a ship."""
    corners = [step(at, angle, radius) for angle in range(0, 360, 90)]
    canvas.outline(corners, NIGHT, 5)
    canvas.outline(corners, WHITE, 2.5)


def _draw_exit(canvas: Canvas, line: Sequence[Point], way_out: float, colour: Colour) -> None:
    """A row of chevrons that point off the map."""
    along = CHEVRON_GAP / 2 if len(line) > 1 else 0
    for start, end in pairwise(line if len(line) > 1 else (*line, *line)):
        length = dist(start, end)
        while along <= length:
            middle = step(start, bearing(start, end), along)
            for back in 0, 10:
                tip = step(middle, way_out, 9 - back)
                canvas.line([step(tip, way_out + 130, 13), tip, step(tip, way_out - 130, 13)], colour, 4)
            along += CHEVRON_GAP
        along -= length


def _draw_planet(canvas: Canvas, centre: Point, radius: float) -> None:
    canvas.dot(centre, 1.07 * radius, (*BANDS[3], 50))
    for k, (north, south) in enumerate(pairwise(LATITUDES)):
        east = range(south, north + 1, 2)
        rim = [*east, *(180 - angle for angle in reversed(east))]
        canvas.polygon([step(centre, angle + TILT, radius) for angle in rim], BANDS[k % len(BANDS)])
    for along in range(-3, 4):
        spot = step(step(centre, TILT - 130, 0.58 * radius), TILT, along * radius / 40)
        canvas.dot(spot, radius * (0.085 - along**2 / 450), STORM)
    limb = [step((0, 0), angle, radius) for angle in range(-90, 91, 6)]
    night = [*limb, *((0.45 * x, y) for x, y in reversed(limb))]
    canvas.polygon([(centre[0] + x, centre[1] + y) for x, y in night], (*NIGHT, 110))
