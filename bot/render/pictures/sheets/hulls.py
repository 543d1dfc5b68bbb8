"""Blocks that are drawn on a hull: decks of tiles inside one, and a figure on each side of one."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import pi, sin

from PIL import Image

from bot.render.pictures.canvas import Canvas
from bot.render.pictures.sheets.icons import Shape, curve, mirrored, oblong, scaled
from bot.render.pictures.sheets.paper import CENTRE, GAP, PALE, PLATING, SEA, SMALL, TITLE, blank, put, stack, titled
from bot.render.pictures.sheets.tiles import draw_tiles
from bot.render.pictures.style import BLUE, GREY, NIGHT, ORANGE, TILE, WHITE, Colour, mix
from rules.battle.sheet import Decks, Outline, Quarters

_WALL, _EDGE = 18, 4
_TOP, _BOTTOM = 84, 52
_NARROWEST = 0.6

# The two ends of a hull, from the decks outwards: x is a share of the half width, and y of the end's height.
_BOW = mirrored((0.1, 1), (0.2, 0.62), (0.62, 0.36), (0.9, 0.2), (1, 0), (1, -1))
_STERN = mirrored((0.84, 0.4), (1, 0), (1, -1))
_GUNWALE = mirrored((0.7, 0.14), (1, 0.3), (1, -1))
_KEEL = mirrored((0.76, 0.8), (0.92, 0.45), (1, 0), (1, -1))
_NOZZLES = [[(x - 0.1, 0.3), (x + 0.1, 0.3), (x + 0.14, 0.65), (x - 0.14, 0.65)] for x in (-0.55, 0, 0.55)]
_FLAMES = [[(x - 0.1, 0.65), (x + 0.1, 0.65), (x, 1)] for x in (-0.55, 0, 0.55)]
_RIG = [
    shape
    for x, top in ((-0.45, 0.85), (0, 1.04), (0.45, 0.92))
    for shape in (
        oblong(x - 0.006, 0, x + 0.006, top),
        [
            (x - 0.15, 0.22),
            (x + 0.17, 0.22),
            (x + 0.18, 0.4),
            (x + 0.13, top - 0.12),
            (x - 0.11, top - 0.12),
            (x - 0.1, 0.4),
        ],
    )
]
_UPPERWORKS = [
    oblong(-0.36, 0, 0.36, 0.34),
    oblong(0.12, 0, 0.3, 0.68),
    oblong(0.19, 0, 0.205, 1),
    *([(x, 0), (x + 0.12, 0), (x + 0.09, 0.8), (x - 0.03, 0.8)] for x in (-0.26, -0.06)),
    *(oblong(0.44 * way, 0, 0.6 * way, 0.3) for way in (1, -1)),
    *([(0.58 * way, 0.18), (0.58 * way, 0.26), (0.8 * way, 0.48), (0.8 * way, 0.41)] for way in (1, -1)),
]
_WAVES = [(-1.1, 2), *((x / 50, 0.62 + 0.16 * abs(sin(x * pi / 8))) for x in range(-56, 57)), (1.1, 2)]

_PLANS: dict[Outline, Shape] = {
    Outline.POINTED: mirrored((0, 1), (0.2, 0.25), (0.6, -0.75), (0.3, -0.7), (0.26, -0.9)),
    Outline.BLUNT: mirrored((0.2, 0.95), (0.42, 0.65), (0.42, -0.5), (0.55, -0.75), (0.3, -0.75), (0.26, -0.92)),
    Outline.ROUND: [(0, 0.95), *curve(0.66, 20, 150), (0.3, -0.9), (-0.3, -0.9), *curve(0.66, 210, 340)],
}
_QUARTERS = (0, -0.7), (0.64, 0), (0, 0.7), (-0.64, 0)


def draw_decks(block: Decks, width: int) -> Image.Image:
    """A ship with few tiles has a narrower hull."""
    share = min(1, max([_NARROWEST, *(len(deck.tiles) / deck.across for deck in block.decks)]))
    beam = round(width * share)
    decks = [replace(deck, across=max(1, round(deck.across * share))) for deck in block.decks]
    drawn = [draw_tiles(deck, beam - 2 * _WALL, PLATING, CENTRE) for deck in decks]
    inside = stack(drawn or [blank(beam - 2 * _WALL, TITLE, PLATING)], 2 * GAP, ground=PLATING)
    top, bottom = _ends(block.outline, beam)
    left, end = (width - beam) // 2, _TOP + inside.height
    picture = blank(width, end + _BOTTOM)
    picture.paste(top, (left, 0))
    picture.paste(GREY, (left, _TOP, left + beam, end))
    picture.paste(PLATING, (left + _EDGE, _TOP, left + beam - _EDGE, end))
    picture.paste(inside, (left + _WALL, _TOP))
    picture.paste(bottom, (left, end))
    return picture


@lru_cache(maxsize=16)
def _ends(outline: Outline, width: int) -> tuple[Image.Image, Image.Image]:
    """A starship is seen from above, and a boat from the side."""
    top, bottom = Canvas(width, _TOP, NIGHT, zoom=2), Canvas(width, _BOTTOM, NIGHT, zoom=2)

    def draw(canvas: Canvas, shapes: Iterable[Shape], colour: Colour) -> None:
        root, height = (_TOP, _EDGE - _TOP) if canvas is top else (0, _BOTTOM)
        for shape in shapes:
            points = [(width / 2 + x * (width - _EDGE) / 2, root + y * height) for x, y in shape]
            canvas.polygon(points, colour)
            if colour == PLATING:
                canvas.outline(points, GREY, _EDGE)

    if outline in (Outline.SAIL, Outline.STEAM):
        draw(top, *((_RIG, WHITE) if outline is Outline.SAIL else (_UPPERWORKS, GREY)))
        draw(top, [_GUNWALE], PLATING)
        draw(bottom, [_KEEL], PLATING)
        draw(bottom, [_WAVES], SEA)
    else:
        draw(top, [_BOW], PLATING)
        draw(bottom, _FLAMES, BLUE)
        draw(bottom, _NOZZLES, GREY)
        draw(bottom, [_STERN], PLATING)
    return top.finish(), bottom.finish()


def draw_quarters(block: Quarters, width: int) -> Image.Image:
    picture = titled(block.title, width, width)
    picture.paste(_compass(block.outline, width), (0, TITLE))
    for figure, (across, down) in zip(block.figures, _QUARTERS, strict=True):
        x, y = width / 2 * (1 + across), TITLE + width / 2 * (1 + down)
        put(picture, figure.name, (x, y - 31), SMALL, WHITE, CENTRE)
        put(picture, figure.value, (x, y), 40, ORANGE, CENTRE)
        put(picture, figure.note, (x, y + 30), SMALL, PALE, CENTRE, room=width / 3)
    return picture


@lru_cache(maxsize=8)
def _compass(outline: Outline, size: int) -> Image.Image:
    canvas = Canvas(size, size, TILE, zoom=2)
    for way in 1, -1:
        canvas.line(scaled([(-way, -1), (way, 1)], size), NIGHT, GAP)
    canvas.polygon(scaled(curve(0.33), size), NIGHT)
    plan = scaled(_PLANS.get(outline, _PLANS[Outline.BLUNT]), size, 0.3)
    canvas.polygon(plan, mix(PLATING, WHITE, 0.2))
    canvas.outline(plan, PALE, 3)
    return canvas.finish()
