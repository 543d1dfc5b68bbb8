"""The small signs on a war's map. Each faction has a shape, so that none depends on colour."""

from functools import lru_cache

from PIL import Image

from bot.render.pictures import sprites
from bot.render.pictures.canvas import Canvas
from bot.render.pictures.lettering import measure, write
from bot.render.pictures.plane import Box, placed, step
from bot.render.pictures.silhouettes import silhouette
from bot.render.pictures.style import FIRE, GREY, NIGHT, SIDE_COLOURS, SPARK, WHITE, mix
from bot.render.pictures.war.theatre import Force
from rules.battle.scene import Point

_ARM = 0.54
_SHAPES: dict[str | None, list[Point]] = {
    "A": [step((0, 0), angle, 1) for angle in range(0, 360, 10)],
    "B": Box.around((0, 0), 1.72, 1.72).corners,
    "C": [step((0, 0), angle, 1.2) for angle in range(0, 360, 90)],
    "D": [
        corner
        for turn in range(0, 360, 90)
        for corner in placed([(_ARM, _ARM), (1.06, _ARM), (1.06, -_ARM)], (0, 0), 1, turn)
    ],
    None: [step((0, 0), angle, 0.92) for angle in range(0, 360, 60)],
}
_CROWN = [(-1, 0.6), (-1.15, -0.55), (-0.5, 0), (0, -0.8), (0.5, 0), (1.15, -0.55), (1, 0.6)]
_COUNT_SIZE, _CHIP_HEIGHT = 28, 34


@lru_cache(maxsize=128)
def emblem(side: str | None, radius: int, text: str = "") -> Image.Image:
    """A holder's shape, with a figure on it. What nobody holds is a hollow hexagon."""
    half = round(1.2 * radius) + 5
    canvas, centre = Canvas(2 * half, 2 * half, zoom=3), (half, half)
    outline = placed(_SHAPES[side], centre, radius)
    canvas.outline(outline, NIGHT, 7)
    canvas.polygon(outline, SIDE_COLOURS[side] if side else NIGHT)
    canvas.outline(outline, mix(SIDE_COLOURS[side], WHITE, 0.5) if side else GREY, 2)
    sprite = canvas.finish()
    write(sprite, text, round(1.4 * radius), centre, NIGHT if side else WHITE)
    return sprite


@lru_cache(maxsize=4)
def crown(radius: int) -> Image.Image:
    canvas, centre = Canvas(3 * radius, 3 * radius), (1.5 * radius, 1.5 * radius)
    canvas.outline(placed(_CROWN, centre, radius), NIGHT, 5)
    canvas.polygon(placed(_CROWN, centre, radius), mix(SPARK, WHITE, 0.5))
    return canvas.finish()


@lru_cache(maxsize=4)
def blockade(radius: int) -> Image.Image:
    """A ring of mines."""
    half = radius + 8
    canvas = Canvas(2 * half, 2 * half, zoom=3)
    count = max(8, radius // 3)
    for number in range(count):
        at = step((half, half), 360 * number / count, radius)
        for share, ink in (1, NIGHT), (0.8, FIRE), (0.35, WHITE):
            canvas.dot(at, share * (3 + radius / 9), ink)
    return canvas.finish()


def ship(side: str, size: int, at_sea: bool, radius: int) -> Image.Image:
    return sprites.hull(silhouette("steamship" if at_sea else "warship", size), side, radius, 0)


@lru_cache(maxsize=256)
def chip(force: Force, at_sea: bool) -> Image.Image:
    """Whose ships they are, the largest of them, and how many."""
    count, middle = str(force.ships), _CHIP_HEIGHT / 2
    width = 64 + round(measure(count, _COUNT_SIZE)) + 7
    canvas, box = Canvas(width, _CHIP_HEIGHT, zoom=3), Box(0, 0, width, _CHIP_HEIGHT)
    canvas.plate(box, 9, SIDE_COLOURS[force.side])
    canvas.plate(box.grown(-2), 7, NIGHT)
    canvas.polygon(placed(_SHAPES[force.side], (16, middle), 9), SIDE_COLOURS[force.side])
    sprite = canvas.finish()
    hull = ship(force.side, force.heaviest, at_sea, 16)
    sprite.alpha_composite(hull.crop((0, 2, hull.width, hull.height - 2)), (26, 0))
    write(sprite, count, _COUNT_SIZE, ((64 + width - 7) / 2, middle), WHITE)
    return sprite


def draw_arrow(canvas: Canvas, side: str, start: Point, tip: Point, heading: float, width: float) -> None:
    neck = step(tip, heading, -2.6 * width)
    shaft = [(start, 0.5), (neck, 0.5), (neck, 1.6)]
    left = [step(point, heading + 90, share * width) for point, share in shaft]
    right = [step(point, heading - 90, share * width) for point, share in reversed(shaft)]
    canvas.outline([*left, tip, *right], NIGHT, 5)
    canvas.polygon([*left, tip, *right], mix(SIDE_COLOURS[side], WHITE, 0.55))


@lru_cache(maxsize=4)
def arrow(side: str) -> Image.Image:
    """For the key."""
    canvas = Canvas(38, 30)
    draw_arrow(canvas, side, (3, 15), (35, 15), 0, 7)
    return canvas.finish()


@lru_cache(maxsize=256)
def name_plate(name: str, size: int) -> Image.Image:
    width = round(measure(name, size)) + 10
    canvas = Canvas(width, size, zoom=2)
    canvas.plate(Box(0, 0, width, size), 7, NIGHT)
    sprite = canvas.finish()
    write(sprite, name, size, (width / 2, size / 2 - 1), WHITE)
    return sprite
