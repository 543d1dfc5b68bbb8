"""The plates that codes and names are written on. Each side's has a shape of its own."""

from functools import lru_cache
from typing import Literal

from PIL import Image

from bot.render.pictures.canvas import Canvas
from bot.render.pictures.lettering import CAPITAL, measure, write
from bot.render.pictures.plane import Box
from bot.render.pictures.style import FIRE, GREY, NIGHT, SIDE_COLOURS, WHITE, Colour, mix

Look = Literal["tag", "chosen", "badge", "faint", "name"]
"""A badge has no room for its side's letter, so sides' badges also differ in being light or dark."""

BAR_STEPS = 10
_BAR_ROOM = 4
_LIGHT_BADGES = "AC"


def plate_size(text: str, size: int, look: Look, is_hurt: bool = False) -> tuple[int, int]:
    across, down = (4, 3) if look == "badge" else (6, 5)
    height = round(size * CAPITAL) + 2 * down
    return max(height, round(measure(text, size)) + 2 * across), height + _BAR_ROOM * is_hurt


@lru_cache(maxsize=1024)
def plate(text: str, size: int, side: str, look: Look, health: int = BAR_STEPS) -> Image.Image:
    """A hurt ship's has a bar along its foot."""
    is_hurt = health < BAR_STEPS
    width, height = plate_size(text, size, look, is_hurt)
    sprite, ink = _blank(width, height, side, look).copy(), _paints(side, look)[2]
    if is_hurt:
        sprite.paste(NIGHT, (3, height - 7, width - 3, height))
        sprite.paste(mix(FIRE, NIGHT, 0.3), (4, height - 6, width - 4, height - 1))
        sprite.paste(WHITE, (4, height - 6, 4 + round((width - 8) * health / BAR_STEPS), height - 1))
    write(sprite, text, size, (width / 2, (height - (_BAR_ROOM + 1) * is_hurt) / 2), ink)
    return sprite


@lru_cache(maxsize=256)
def _blank(width: int, height: int, side: str, look: Look) -> Image.Image:
    canvas, (rim, fill, _) = Canvas(width, height, zoom=3), _paints(side, look)
    for box, colour in (Box(0, 0, width, height), rim), (Box(2, 2, width - 2, height - 2), fill):
        left, top, right, bottom = box
        middle, cut = height / 2, 0.3 * box.height
        if look == "name" or side in ("A", "B"):
            canvas.plate(box, 6 if look == "name" else 0.48 * box.height if side == "A" else 0, colour)
        elif side == "C":
            half = [(left + cut, bottom), (left, middle), (left + cut, top)]
            canvas.polygon([*half, *((width - x, height - y) for x, y in half)], colour)
        else:
            canvas.polygon([(left + 4, top), (right - 4, top), (right - 4, bottom), (left + 4, bottom)], colour)
            canvas.polygon([(left, top + 5), (right, top + 5), (right, bottom - 5), (left, bottom - 5)], colour)
    return canvas.finish()


def _paints(side: str, look: Look) -> tuple[Colour, Colour, Colour]:
    """Its rim, its fill and its text."""
    colour = SIDE_COLOURS.get(side, GREY)
    if look == "chosen":
        return WHITE, WHITE, NIGHT
    if look == "badge" and side in _LIGHT_BADGES:
        return colour, mix(colour, WHITE, 0.6), NIGHT
    if look == "faint":
        return mix(colour, NIGHT, 0.7), NIGHT, GREY
    if look == "name":
        return NIGHT, NIGHT, mix(colour, WHITE, 0.5)
    return colour, NIGHT, WHITE
