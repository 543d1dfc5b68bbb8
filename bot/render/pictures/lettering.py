"""Text as cached stencils, centred on the capitals so that it sits level in a box."""

from functools import lru_cache

import font_source_sans_pro
from PIL import Image, ImageDraw, ImageFont

from bot.render.pictures.canvas import stamp
from bot.render.pictures.style import Colour
from rules.battle.scene import Point

CAPITAL = 0.66  # The height of a capital, as a share of the font's size.


def write(picture: Image.Image, text: str, size: int, centre: Point, colour: Colour) -> None:
    stamp(picture, _stencil(text, size), centre, colour)


@lru_cache(maxsize=2048)
def measure(text: str, size: int) -> float:
    return _font(size).getlength(text)


def fitting_size(text: str, width: float, largest: float) -> int:
    """The largest font size, up to `largest`, at which the text is no wider than `width`."""
    return max(1, int(min(largest, 100 * width / max(measure(text, 100), 1))))


@lru_cache(maxsize=2048)
def can_write(char: str) -> bool:
    """For a character that the font lacks, it draws the same box as for one that does not exist."""
    return bytes(_font(20).getmask(char)) != bytes(_font(20).getmask("\uffff"))


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every machine, whether or not it has libraqm.
    path = font_source_sans_pro.font_files_ttf["SourceSansProBold"]
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _stencil(text: str, size: int) -> Image.Image:
    stencil = Image.new("L", (round(measure(text, size)) + 4, 2 * round(size * 0.7)))
    baseline = round((stencil.height + size * CAPITAL) / 2)
    ImageDraw.Draw(stencil).text((2, baseline), text, 255, _font(size), anchor="ls")
    return stencil
