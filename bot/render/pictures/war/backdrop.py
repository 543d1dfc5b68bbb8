"""What lies under a war's signs: the sky or the sea, each faction's territory, and the worlds themselves."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random

from PIL import Image, ImageDraw, ImageFilter

from bot.render.pictures import hexes, terrain
from bot.render.pictures.canvas import Canvas
from bot.render.pictures.plane import between, edges, placed, step
from bot.render.pictures.style import NIGHT, SIDE_COLOURS, WHITE, Colour, mix
from rules.battle.scene import Point

_REACH = 540
"""How far a lone world's territory would go, in pixels. It is less on a fuller map."""
_COARSE = 4  # Territory is blurred at a quarter of the size, which is quick and rounds its corners.
_FILL = [0] * 165 + [230] * 22 + [round(88 - 0.8 * level) for level in range(69)]
"""From the blur to the tint: nothing outside, a bright border, and a glow that fades inwards."""
_STARLIGHT: list[Colour] = [(255, 214, 150), (170, 200, 255), (255, 170, 150), (235, 240, 255)]


@lru_cache(maxsize=4)
def ground(size: tuple[int, int], at_sea: bool) -> Image.Image:
    """Shared, so copy it."""
    (width, height), random = size, Random(0)
    canvas = Canvas(width, height, mix(hexes.SEA, NIGHT, 0.25) if at_sea else NIGHT, zoom=2)
    for _ in range(70 if at_sea else 260):
        at, brightness = (random.uniform(0, width), random.uniform(0, height)), random.random() ** 3
        if at_sea:
            canvas.line(placed(hexes.WAVE, at, 13), hexes.CREST, 2)
        else:
            canvas.dot(at, 0.6 + 0.9 * brightness, (*WHITE, round(70 + 150 * brightness)))
    return canvas.finish()


def tint_territory(picture: Image.Image, holders: Mapping[Point, str | None]) -> None:
    """Each world has the ground that is nearer to it than to any other."""
    reach = _REACH / math.sqrt(len(holders))
    for side in sorted(set(filter(None, holders.values()))):
        mask = Image.new("L", (picture.width // _COARSE, picture.height // _COARSE))
        for at in (at for at, holder in holders.items() if holder == side):
            cell = _cell(at, reach, [other for other, holder in holders.items() if holder != side])
            ImageDraw.Draw(mask).polygon([(x / _COARSE, y / _COARSE) for x, y in cell], 255)
        soft = mask.filter(ImageFilter.GaussianBlur(3)).resize(picture.size, Image.Resampling.BILINEAR)
        picture.paste(SIDE_COLOURS[side], mask=soft.point(_FILL))


def draw_world(canvas: Canvas, name: str, at: Point, value: int, at_sea: bool) -> None:
    """An island, or a star with a planet for each point of value. The same name always has the same face."""
    random = Random(name)
    if at_sea:
        shore = [step(at, angle, 36 + 4 * value) for angle in range(0, 360, 15)]
        canvas.dot(at, 43 + 4 * value, (*terrain.SHALLOWS, 60))
        terrain.draw_patch(canvas, "island", shore, random)
        return
    light = random.choice(_STARLIGHT)
    for radius in 44, 38, 33, 29:
        canvas.dot(at, radius, (*light, 26))
    canvas.line([step(at, angle, 40) for angle in range(0, 361, 10)], (*light, 130), 1.5)
    first = random.uniform(0, 60)
    for planet in range(value):
        canvas.dot(step(at, first + 65 * planet, 40), 4.5, light)


def _cell(at: Point, reach: float, rivals: Sequence[Point]) -> list[Point]:
    cell = [step(at, angle, reach) for angle in range(0, 360, 15)]
    for rival in rivals:
        if 0 < math.dist(at, rival) < 2 * reach:
            cell = _nearer(cell, at, rival)
    return cell


def _nearer(outline: Sequence[Point], at: Point, rival: Point) -> list[Point]:
    """The part of an outline that is nearer to one point than to the other."""
    kept = []
    for start, end in edges(outline):
        before, after = (math.dist(each, rival) ** 2 - math.dist(each, at) ** 2 for each in (start, end))
        if before >= 0:
            kept.append(start)
        if before * after < 0:
            kept.append(between(start, end, before / (before - after)))
    return kept
