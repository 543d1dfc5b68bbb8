"""A map in 256 colours, which makes a file that is small and quick to write."""

from collections.abc import Sequence
from io import BytesIO
from itertools import chain

from PIL import Image

from bot.render.pictures.style import EDGE, FIRE, GRID, NIGHT, SIDE_COLOURS, SPARK, TILE, WHITE, mix

_FADES = [(TILE, GRID), (WHITE, NIGHT), (EDGE, NIGHT), (FIRE, NIGHT), (FIRE, SPARK), (SPARK, WHITE)]
_FADES += [(colour, end) for colour in SIDE_COLOURS.values() for end in (NIGHT, WHITE)]
_INKS = list(dict.fromkeys(mix(start, end, shade / 10) for start, end in _FADES for shade in range(11)))
_SAMPLE = 160, 120


def indexed(pictures: Sequence[Image.Image]) -> list[Image.Image]:
    """With one palette. Searching every pixel for it is slow: a sample finds the tints, and the inks are known."""
    width, height = _SAMPLE
    sample = Image.new("RGB", (width, height * len(pictures)))
    for number, picture in enumerate(pictures):
        sample.paste(picture.resize(_SAMPLE, Image.Resampling.NEAREST), (0, height * number))
    palette = sample.quantize(256 - len(_INKS), Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    palette.putpalette([*chain.from_iterable(_INKS), *(palette.getpalette() or ())])
    return [picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures]


def to_png(picture: Image.Image) -> bytes:
    png = BytesIO()
    indexed([picture])[0].save(png, "PNG", compress_level=1)
    return png.getvalue()
