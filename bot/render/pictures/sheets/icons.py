"""Icons, arc rings and crosses, cached. Shapes are in units of the radius, with y upwards."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import cos, radians, sin

from PIL import Image

from bot.render.pictures.canvas import Canvas
from bot.render.pictures.sheets.paper import RED
from bot.render.pictures.style import GREY, NIGHT, Colour, mix
from rules.battle.scene import Point
from rules.battle.sheet import Icon

Shape = Sequence[Point]


def curve(radius: float, start: int = 0, end: int = 360, centre: Point = (0, 0)) -> list[Point]:
    """Angles are clockwise from the top."""
    angles = (radians(start + (end - start) * part / 24) for part in range(25))
    return [(centre[0] + radius * sin(angle), centre[1] + radius * cos(angle)) for angle in angles]


def band(inner: float, outer: float, start: int = 0, end: int = 360, centre: Point = (0, 0)) -> list[Point]:
    return curve(outer, start, end, centre) + curve(inner, end, start, centre)


def mirrored(*half: Point) -> list[Point]:
    return [*half, *((-x, y) for x, y in reversed(half))]


def star(points: int, inner: float) -> list[Point]:
    corners = ((inner if corner % 2 else 1, radians(180 * corner / points)) for corner in range(2 * points))
    return [(radius * sin(angle), radius * cos(angle)) for radius, angle in corners]


def oblong(left: float, bottom: float, right: float, top: float) -> Shape:
    return (left, bottom), (right, bottom), (right, top), (left, top)


_SHAPES: dict[Icon, Sequence[Shape]] = {
    Icon.DRIVE: (mirrored((0.3, 0.95), (0.4, 0.5), (0.75, 0.05)), mirrored((0.45, -0.12), (0.36, -0.5), (0, -1))),
    Icon.JUMP: [mirrored((0, y), (0.8, y - 0.65), (0.8, y - 1.05), (0, y - 0.4)) for y in (0.95, 0.15)],
    Icon.SIGHT: (
        band(0.55, 0.73),
        curve(0.2),
        *(oblong(-0.08, 0.4 * way, 0.08, way) for way in (1, -1)),
        *(oblong(0.4 * way, -0.08, way, 0.08) for way in (1, -1)),
    ),
    Icon.SHIELD: (mirrored((0, 0.95), (0.78, 0.68), (0.74, -0.1), (0.48, -0.6), (0, -0.98)),),
    Icon.UMBRELLA: (
        *(band(radius, radius + 0.22, -48, 48, (0, -0.6)) for radius in (0.6, 1.1)),
        curve(0.28, centre=(0, -0.6)),
    ),
    Icon.BURST: (star(8, 0.42),),
    Icon.TORPEDO: (curve(0.52, centre=(0, 0.42)), mirrored((0.42, -0.1), (0.3, -0.75), (0.14, -0.4), (0, -1))),
    Icon.NEEDLE: (mirrored((0, 1), (0.26, -0.55), (0, -1)),),
    Icon.CLUSTER: [curve(0.36, centre=at) for at in ((0, 0.5), (-0.48, -0.34), (0.48, -0.34))],
    Icon.MISSILE: (mirrored((0, 1), (0.26, 0.5), (0.26, -0.3), (0.6, -0.85), (0.15, -0.7)),),
    Icon.CRATE: (oblong(-0.4, 0.06, 0.4, 0.8), oblong(-0.88, -0.8, -0.07, -0.08), oblong(0.07, -0.8, 0.88, -0.08)),
    Icon.CRAFT: (mirrored((0, 0.95), (0.85, -0.8), (0, -0.35)),),
}


def scaled(shape: Shape, size: int, share: float = 1) -> list[Point]:
    """In the pixels of a square of that size."""
    return [(size / 2 * (1 + share * x), size / 2 * (1 - share * y)) for x, y in shape]


def _filled(shapes: Iterable[tuple[Shape, Colour]], size: int) -> Image.Image:
    canvas = Canvas(size, size, zoom=3)
    for shape, colour in shapes:
        canvas.polygon(scaled(shape, size), colour)
    return canvas.finish()


@lru_cache(maxsize=128)
def icon(which: Icon, size: int, colour: Colour) -> Image.Image:
    return _filled(((shape, colour) for shape in _SHAPES[which]), size)


@lru_cache(maxsize=128)
def ring(covered: tuple[bool, ...], size: int, colour: Colour) -> Image.Image:
    """An arc that it fires into is thick, and any other is a hairline."""
    half, shapes = 180 // len(covered), []
    for number, covers in enumerate(covered):
        start, end = (2 * number - 1) * half + 3, (2 * number + 1) * half - 3
        shapes.append(
            (band(0.66, 1, start, end), colour) if covers else (band(0.66, 0.72, start, end), mix(GREY, NIGHT, 0.4))
        )
    return _filled(shapes, size)


@lru_cache(maxsize=32)
def cross(size: int) -> Image.Image:
    canvas = Canvas(size, size, zoom=3)
    for way in 1, -1:
        canvas.line(scaled([(-way, -1), (way, 1)], size, 0.85), RED, max(2.5, size / 14))
    return canvas.finish()
