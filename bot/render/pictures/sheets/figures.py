"""Blocks of numbers: a strip of large figures, and a table."""

from math import ceil

from PIL import Image

from bot.render.pictures.canvas import stamp
from bot.render.pictures.lettering import measure
from bot.render.pictures.sheets import icons
from bot.render.pictures.sheets.paper import CENTRE, GAP, PALE, RIGHT, SMALL, TEXT, TITLE, blank, panel, put
from bot.render.pictures.style import TILE, WHITE, YELLOW
from rules.battle.sheet import Figures, Table

_MOST_ACROSS = 6
_FIGURE, _NOTE, _ROW = 72, 22, 32


def draw_figures(block: Figures, width: int) -> Image.Image:
    lines = ceil(len(block.figures) / _MOST_ACROSS)
    across = ceil(len(block.figures) / lines)
    pitch, height = (width + GAP) // across, _FIGURE + _NOTE * any(figure.note for figure in block.figures)
    picture = blank(width, lines * (height + GAP) - GAP)
    for number, figure in enumerate(block.figures):
        left, top, room = number % across * pitch, number // across * (height + GAP), pitch - 2 * GAP
        panel(picture, (left, top, left + pitch - GAP, top + height), TILE)
        x = left + (pitch - GAP) / 2
        put(picture, figure.name, (x, top + 17), SMALL, PALE, CENTRE, room)
        put(picture, figure.value, (x, top + 48), 36, WHITE, CENTRE, room)
        put(picture, figure.note, (x, top + 78), SMALL, YELLOW, CENTRE, room)
    return picture


def draw_table(block: Table, width: int) -> Image.Image:
    columns = zip(block.columns, *(row.values for row in block.rows), strict=True)
    widths = [max(measure(text, SMALL) for text in column) + 2 * GAP for column in columns]
    ends = [width - GAP - sum(widths[number + 1 :]) for number in range(len(widths))]
    room = width - sum(widths) - 2 * GAP
    picture = blank(width, TITLE + _ROW * len(block.rows))
    put(picture, block.title, (0, 14), TEXT, WHITE, room=room)
    for name, end in zip(block.columns, ends, strict=True):
        put(picture, name, (end, 14), SMALL, PALE, RIGHT)
    for number, row in enumerate(block.rows):
        top, ink = TITLE + number * _ROW, PALE if row.lost else WHITE
        if number % 2 == 0:
            panel(picture, (0, top, width, top + _ROW), TILE)
        middle, indent = top + _ROW / 2, GAP + _ROW * row.lost
        if row.lost:
            stamp(picture, icons.cross(SMALL), (GAP + SMALL / 2, middle))
        put(picture, row.name, (indent, middle), SMALL, ink, room=room + GAP - indent)
        for value, end in zip(row.values, ends, strict=True):
            put(picture, value, (end, middle), SMALL, ink, RIGHT)
    return picture
