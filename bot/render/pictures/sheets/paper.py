"""The colours, text and panels that a sheet is made of. Sizes suit a picture that a phone shows at half its width."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from io import BytesIO

from PIL import Image, ImageDraw

from bot.render.pictures.lettering import can_write, measure, write
from bot.render.pictures.style import BLUE, GREEN, GREY, NIGHT, ORANGE, PINK, TILE, WHITE, YELLOW, Colour, mix
from rules.battle.scene import Point
from rules.battle.sheet import Role

ROLE_COLOURS = {
    Role.HULL: (203, 213, 230),
    Role.WEAPON: ORANGE,
    Role.DEFENCE: (168, 156, 255),
    Role.DRIVE: BLUE,
    Role.CONTROL: YELLOW,
    Role.CREW: GREEN,
    Role.STORE: PINK,
}
RED: Colour = (255, 100, 110)
PALE = mix(GREY, WHITE, 0.35)
PLATING: Colour = (36, 48, 74)
SEA: Colour = (32, 96, 168)
_SHADES = 12

TEXT, SMALL, LINE = 25, 22, 27
GAP, TITLE = 8, 36
LEFT, CENTRE, RIGHT = 0, 0.5, 1


def blank(width: int, height: int, ground: Colour = NIGHT) -> Image.Image:
    return Image.new("RGB", (width, height), ground)


def titled(title: str, width: int, height: int, ground: Colour = NIGHT, key: str = "") -> Image.Image:
    """A blank with `height` to fill under its title, which takes the first `TITLE` pixels."""
    picture = blank(width, TITLE + height, ground)
    used = put(picture, title, (0, 14), TEXT, WHITE, room=width)
    spare = width - used - 2 * GAP - (put(picture, key, (width, 14), SMALL, PALE, RIGHT) + 2 * GAP if key else 0)
    if spare > 0:
        picture.paste(mix(ground, GREY, 0.35), (used + 2 * GAP, 14, used + 2 * GAP + spare, 16))
    return picture


def panel(picture: Image.Image, box: tuple[int, int, int, int], fill: Colour, edge: Colour | None = None) -> None:
    left, top, right, bottom = box
    ImageDraw.Draw(picture).rounded_rectangle((left, top, right - 1, bottom - 1), 7, fill, edge, 2)


def put(
    picture: Image.Image, text: str, at: Point, size: int, colour: Colour, align: float = LEFT, room: float = 1000
) -> int:
    """Writes one line, smaller if it must be to fit the room. Returns its width."""
    while size > 1 and measure(text, size) > room:
        size -= 1
    width = measure(text, size)
    write(picture, text, size, (at[0] + (0.5 - align) * width, at[1]), colour)
    return round(width)


@lru_cache(maxsize=1024)
def wrap(text: str, size: int, room: float) -> tuple[str, ...]:
    """Breaks between phrases where it can, so that a figure stays with its name."""
    lines: list[str] = []
    for phrase in re.split(r"(?<=[,·]) ", legible(text)):
        for piece in [phrase] if phrase and measure(phrase, size) <= room else _words(phrase, size, room):
            if lines and measure(f"{lines[-1]} {piece}", size) <= room:
                lines[-1] += f" {piece}"
            else:
                lines.append(piece)
    return tuple(lines)


def _words(phrase: str, size: int, room: float) -> Iterator[str]:
    """A word that is a little too wide will be written smaller. One that is far too wide is broken."""
    for word in phrase.split():
        width = measure(word, size)
        length = len(word) if width <= 1.3 * room else max(1, int(len(word) * room / width))
        yield from (word[start : start + length] for start in range(0, len(word), length))


def is_legible(text: str) -> bool:
    return text.isascii() or all(can_write(char) for char in text if char.isalpha())


def legible(text: str) -> str:
    """Without the emoji that the font lacks, and without whole words in a script that it lacks."""
    if text.isascii():
        return text
    words = filter(is_legible, text.split())
    kept = (char for char in " ".join(words) if can_write(char) and unicodedata.category(char) != "Cf")
    return " ".join("".join(kept).split())


def stack(pictures: Sequence[Image.Image], gap: int, margin: int = 0, ground: Colour = NIGHT) -> Image.Image:
    height = sum(each.height + gap for each in pictures) - gap
    whole, top = blank(pictures[0].width + 2 * margin, height + 2 * margin, ground), margin
    for each in pictures:
        whole.paste(each, (margin, top))
        top += each.height + gap
    return whole


def side_by_side(left: Image.Image, right: Image.Image, width: int) -> Image.Image:
    whole = blank(width, max(left.height, right.height))
    whole.paste(left)
    whole.paste(right, (width - right.width, 0))
    return whole


def to_png(picture: Image.Image) -> bytes:
    png = BytesIO()
    picture.quantize(palette=_palette(), dither=Image.Dither.NONE).save(png, "PNG", compress_level=1)
    return png.getvalue()


@cache
def _palette() -> Image.Image:
    """Every ink in every shade. Finding a palette for each picture took longer than drawing it."""
    fades = [(NIGHT, ink) for ink in (*ROLE_COLOURS.values(), RED, WHITE, PALE, GREY, SEA)]
    fades += [(ground, ink) for ground in (TILE, PLATING) for ink in (WHITE, GREY)]
    colours = dict.fromkeys(mix(ground, ink, shade / _SHADES) for ground, ink in fades for shade in range(_SHADES + 1))
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for colour in colours for level in colour])
    return palette
