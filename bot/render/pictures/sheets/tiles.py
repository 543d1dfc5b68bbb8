"""Named parts, each on a tile. A wide tile has its symbol on the left, and a narrow one has it on top."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.pictures.canvas import stamp
from bot.render.pictures.plane import Box
from bot.render.pictures.sheets import icons
from bot.render.pictures.sheets.paper import (
    CENTRE,
    GAP,
    LEFT,
    PALE,
    RED,
    ROLE_COLOURS,
    SMALL,
    TITLE,
    blank,
    panel,
    put,
    titled,
    wrap,
)
from bot.render.pictures.style import GREY, NIGHT, WHITE, YELLOW, Colour, mix
from rules.battle.scene import Point
from rules.battle.sheet import Icon, State, Tile, Tiles
from rules.tabletop.event_text import capital

_WIDE = 180
_SYMBOL, _RING = 38, 76
_PAD, _LINE, _SLOT = 8, 24, 22


class _Layout(NamedTuple):
    """In pixels from a tile's top left corner."""

    symbol: Point
    text: Point
    align: float
    room: int
    lines: list[tuple[str, Colour]]
    height: int


def draw_tiles(block: Tiles, width: int, ground: Colour = NIGHT, align: float = LEFT) -> Image.Image:
    rows = tile_rows(block.tiles, block.across, width, ground, align)
    picture = titled(block.title, width, rows.height, ground)
    picture.paste(rows, (0, TITLE))
    return picture


def tile_rows(tiles: Sequence[Tile], across: int, width: int, ground: Colour, align: float = LEFT) -> Image.Image:
    pitch = (width + GAP) // across
    laid = [(tile, _lay_out(tile, pitch - GAP)) for tile in tiles]
    rows = [laid[start : start + across] for start in range(0, len(laid), across)]
    heights = [max(layout.height for _, layout in row) for row in rows]
    picture, top = blank(width, max(0, sum(heights) + GAP * (len(rows) - 1)), ground), 0
    for row, height in zip(rows, heights, strict=True):
        for place, (tile, layout) in enumerate(row):
            left = round((place + align * (across - len(row))) * pitch)
            _draw_tile(picture, tile, layout, (left, top, left + pitch - GAP, top + height))
        top += height + GAP
    return picture


def _lay_out(tile: Tile, width: int) -> _Layout:
    symbol = _RING if tile.arcs else _SYMBOL if tile.symbol else 0
    wide = width >= _WIDE
    indent = _PAD + (symbol and symbol + _PAD) + 2
    room = width - indent - _PAD if wide else width - _PAD
    warning = RED if tile.state is State.LOST else YELLOW
    texts = (capital(tile.name), WHITE), (tile.detail, PALE), (tile.state, warning)
    lines = [(line, colour) for text, colour in texts for line in wrap(text, SMALL, room)]
    written = _LINE * len(lines) + _SLOT * len({line for line, _, _ in _slots(tile, room)})
    if wide:
        height = max(symbol, written) + 2 * _PAD
        return _Layout((_PAD + symbol / 2, height / 2), (indent, (height - written) / 2), LEFT, room, lines, height)
    top = symbol + (_PAD + 2 if tile.arcs else 2)
    return _Layout((width / 2, top - symbol / 2), (width / 2, top), CENTRE, room, lines, top + written + _PAD)


def _draw_tile(picture: Image.Image, tile: Tile, layout: _Layout, box: tuple[int, int, int, int]) -> None:
    colour, (left, top, _, bottom) = ROLE_COLOURS[tile.role], box
    if tile.state in (State.LOST, State.SPENT):
        colour = RED if tile.state is State.LOST else GREY
        panel(picture, box, NIGHT, colour)
        if tile.state is State.LOST:
            _cross_out(picture, box)
    else:
        panel(picture, box, mix(NIGHT, colour, 0.17), mix(NIGHT, colour, 0.45))
    if layout.align == LEFT and tile.symbol:
        top += (bottom - top - layout.height) // 2
    _draw_symbol(picture, tile, (left + layout.symbol[0], top + layout.symbol[1]), colour, layout)
    x, y = round(left + layout.text[0]), round(top + layout.text[1])
    for text, ink in layout.lines:
        put(picture, text, (x, y + _LINE / 2), SMALL, ink, layout.align, layout.room)
        y += _LINE
    for line, start, (state, joined) in _slots(tile, layout.room):
        slot = x + start, y + line * _SLOT + 5, x + start + _SLOT - (1 if joined else 6), y + (line + 1) * _SLOT - 1
        picture.paste(colour, slot)
        if state:
            picture.paste(NIGHT, (slot[0] + 2, slot[1] + 2, slot[2] - 2, slot[3] - 2))


def _cross_out(picture: Image.Image, box: tuple[int, int, int, int]) -> None:
    """Dimly and from corner to corner, so that what is written over it can still be read."""
    corners = Box(*box).grown(-6).corners
    for diagonal in corners[::2], corners[1::2]:
        ImageDraw.Draw(picture).line(diagonal, mix(NIGHT, RED, 0.38), 5)


def _draw_symbol(picture: Image.Image, tile: Tile, centre: Point, colour: Colour, layout: _Layout) -> None:
    if tile.arcs:
        stamp(picture, icons.ring(tuple(covers for _, covers in tile.arcs), _RING, colour), centre)
    if isinstance(tile.symbol, Icon):
        stamp(picture, icons.icon(tile.symbol, _SYMBOL, colour), centre)
    else:
        put(picture, tile.symbol, centre, 32, colour, CENTRE, _SYMBOL if layout.align == LEFT else layout.room)


def _slots(tile: Tile, room: int) -> list[tuple[int, int, tuple[State, bool]]]:
    """Each slot's line and left edge, its state, and whether the same fit goes on into the next."""
    slots = [(state, more > 0) for size, state in tile.slots for more in reversed(range(size))]
    across = room // _SLOT
    return [(number // across, number % across * _SLOT, slot) for number, slot in enumerate(slots)]
