"""The parts of a ship's marker, cached. Shapes are in units of the marker's radius."""

import math
from functools import lru_cache

from PIL import Image

from bot.render.pictures.canvas import Canvas
from bot.render.pictures.plane import Box, edges, placed, step
from bot.render.pictures.style import GREY, NIGHT, SIDE_COLOURS, WHITE, mix
from rules.battle.scene import Point

HEALTH_STEPS = 8
NOSE_TIP = 1.66
BASE_CORE = 0.76  # How much of a base's radius its side's shape takes.


def _fourfold(*quarter: Point) -> list[Point]:
    return [point for turn in (0, -90, -180, -270) for point in placed(quarter, (0, 0), 1, turn)]


# Each is stroked as well as filled, which rounds its corners and adds ROUNDING all round.
ROUNDING = 0.14
SHAPES = {
    "A": [step((0, 0), angle, 0.88) for angle in range(0, 360, 12)],
    "B": _fourfold((0.78, 0.78)),
    "C": _fourfold((1.12, -0.08), (1.12, 0.08)),
    "D": _fourfold((0.94, -0.42), (0.94, 0.42), (0.42, 0.42)),
}
# A stubby arrowhead seems to point three ways, so the nose is a wide chevron and the hull is long and thin.
NOSE = [(NOSE_TIP, 0), (0.92, 0.62), (0.8, 0.54), (1.1, 0), (0.8, -0.54), (0.92, -0.62)]
HULL = [(0.84, 0), (-0.05, 0.2), (-0.42, 0.46), (-0.66, 0.46), (-0.5, 0.16), (-0.66, 0.1)]
HULL += [(x, -y) for x, y in reversed(HULL)]


@lru_cache(maxsize=256)
def body(side: str, radius: int, health: int = HEALTH_STEPS, pale: bool = False) -> Image.Image:
    """The side's shape. Its colour drains from the top as `health` falls from HEALTH_STEPS to 0."""
    canvas, centre = _blank(radius, 1.3)
    shape = placed(SHAPES[side], centre, radius)
    colour = mix(SIDE_COLOURS[side], WHITE, 0.6 if pale else 0)
    stroke = 2 * ROUNDING * radius
    canvas.outline(shape, NIGHT, stroke + _keyline(radius))
    canvas.polygon(shape, colour)
    canvas.outline(shape, colour, stroke)
    if health < HEALTH_STEPS:
        inside = Box.holding(shape)
        level = inside.bottom - inside.height * health / HEALTH_STEPS
        canvas.polygon(_cut_at(shape, level), mix(colour, NIGHT, 0.32))
    return canvas.finish()


@lru_cache(maxsize=256)
def symbol(kind: str, side: str, radius: int, health: int = HEALTH_STEPS) -> Image.Image:
    """Every kind keeps its side's shape: a craft pale, a base ringed, a drone hollow, and a stack doubled."""
    if kind not in ("base", "drone", "stack"):
        return body(side, radius, health, pale=kind == "craft")
    canvas, centre = _blank(radius, 1.7 if kind == "stack" else 1.3)
    if kind == "base":
        canvas.dot(centre, 1.12 * radius, WHITE)
        canvas.dot(centre, 0.98 * radius, NIGHT)
    elif kind == "drone":
        canvas.polygon(placed(SHAPES[side], centre, radius), NIGHT)
        canvas.outline(placed(SHAPES[side], centre, radius), SIDE_COLOURS[side], max(2, radius / 3))
        return canvas.finish()
    else:
        canvas.polygon(placed(SHAPES[side], step(centre, 45, 0.55 * radius), 1.12 * radius), WHITE)
    sprite, top = canvas.finish(), body(side, round(radius * (BASE_CORE if kind == "base" else 1)), health)
    inset = (sprite.width - top.width) // 2
    sprite.alpha_composite(top, (inset, inset))
    return sprite


@lru_cache(maxsize=32)
def wreck(side: str, radius: int) -> Image.Image:
    canvas, centre = _blank(radius, 1.3)
    shape = placed(SHAPES[side], centre, radius)
    canvas.polygon(shape, NIGHT)
    canvas.outline(shape, mix(SIDE_COLOURS[side], NIGHT, 0.5), max(1.5, radius / 7))
    for angle in 45, 135:
        canvas.line(placed([(-0.7, 0), (0.7, 0)], centre, radius, angle), GREY, max(2, radius / 5))
    return canvas.finish()


@lru_cache(maxsize=128)
def nose(radius: int, heading: int) -> Image.Image:
    canvas, centre = _blank(radius, NOSE_TIP)
    shape = placed(NOSE, centre, radius, heading)
    canvas.outline(shape, NIGHT, 0.7 * _keyline(radius))
    canvas.polygon(shape, WHITE)
    return canvas.finish()


@lru_cache(maxsize=128)
def hull(radius: int, heading: int) -> Image.Image:
    canvas, centre = _blank(radius, 1)
    canvas.polygon(placed(HULL, centre, radius, heading), NIGHT)
    return canvas.finish()


def _blank(radius: int, reach: float) -> tuple[Canvas, Point]:
    half = math.ceil(radius * reach + _keyline(radius))
    return Canvas(2 * half, 2 * half), (half, half)


def _keyline(radius: int) -> float:
    """The dark stroke that lifts a marker off the lines beneath it."""
    return 2 + radius / 10


def _cut_at(shape: list[Point], level: float) -> list[Point]:
    """The part of a shape above a level."""
    above = Box.holding(shape).grown(1)._replace(bottom=level)
    return [point for edge in edges(shape) for point in above.clip(*edge) or ()]
