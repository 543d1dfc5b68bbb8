"""A ship's grid of boxes as a PNG."""

import math
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_uppercase

from PIL import Image

from bot.render.pictures.canvas import Canvas, encode, stamp
from bot.render.pictures.lettering import fitting_size, measure, write
from bot.render.pictures.plane import Box
from bot.render.pictures.style import BLUE, GREEN, GREY, NIGHT, ORANGE, PINK, WHITE, YELLOW, mix
from rules.battle.sheet import Cell, Diagram

KIND_COLOURS = (BLUE, ORANGE, GREEN, (196, 203, 216), YELLOW, PINK, (160, 148, 255), (198, 166, 120))
CROSS = (255, 84, 96)

WIDTH, MARGIN = 800, 24
SMALLEST_CELL, LARGEST_CELL, GRID_HEIGHT = 16, 96, 700
TEXT_SIZE, LINE_HEIGHT, SWATCH = 32, 56, 48
WIDEST_ROW_LABEL, LABEL_GAP = 200, 12


def draw_diagram(diagram: Diagram) -> bytes:
    """Draw the grid above its legend. Safe in any thread."""
    gutter = min(WIDEST_ROW_LABEL, max((measure(text, TEXT_SIZE) for text in diagram.row_labels), default=0))
    columns, rows = max([1, *map(len, diagram.rows)]), len(diagram.rows)
    spare = 2 * MARGIN + gutter + LABEL_GAP
    size = max(SMALLEST_CELL, int(min(LARGEST_CELL, (WIDTH - spare) / columns, GRID_HEIGHT / max(1, rows))))
    width = max(WIDTH, math.ceil(spare + columns * size))
    left, bottom = round((width + gutter - columns * size) / 2), MARGIN + rows * size
    legend_top = bottom + (LINE_HEIGHT if diagram.column_labels else MARGIN // 2)
    height = legend_top + LINE_HEIGHT * math.ceil(len(diagram.legend) / 2) + MARGIN
    picture = Image.new("RGB", (width, height), NIGHT)

    letters = kind_letters(diagram.legend)
    for down, row in enumerate(diagram.rows):
        for across, cell in enumerate(row):
            centre = left + (across + 0.5) * size, MARGIN + (down + 0.5) * size
            stamp(picture, _box(cell, letters[cell.kind], size), centre)
    for down, text in enumerate(diagram.row_labels):
        points = fitting_size(text, WIDEST_ROW_LABEL, min(TEXT_SIZE, size))
        x = left - LABEL_GAP - measure(text, points) / 2
        write(picture, text, points, (x, MARGIN + (down + 0.5) * size), GREY)
    for across, text in enumerate(diagram.column_labels):
        points = fitting_size(text, 0.9 * size, TEXT_SIZE)
        write(picture, text, points, (left + (across + 0.5) * size, bottom + 22), GREY)
    _draw_legend(picture, diagram.legend, letters, legend_top)
    return encode(picture)


def kind_letters(legend: Sequence[str]) -> list[str]:
    """A different letter for each kind: an initial if one is free, or else another from its name."""
    letters: list[str] = []
    for name in map(str.upper, legend):
        choices = [*(word[0] for word in name.split()), *name, *ascii_uppercase]
        letters.append(next(choice for choice in choices if choice.isalpha() and choice not in letters))
    return letters


def _draw_legend(picture: Image.Image, legend: Sequence[str], letters: Sequence[str], top: int) -> None:
    column = (picture.width - 4 * MARGIN) / 2
    for kind, name in enumerate(legend):
        line, place = divmod(kind, 2)
        x, y = 2.5 * MARGIN + place * column, top + (line + 0.5) * LINE_HEIGHT
        stamp(picture, _box(Cell("", kind), letters[kind], SWATCH), (x + SWATCH / 2, y))
        points = fitting_size(name, column - SWATCH - 2 * LABEL_GAP, TEXT_SIZE)
        write(picture, name, points, (x + SWATCH + LABEL_GAP + measure(name, points) / 2, y), WHITE)


@lru_cache(maxsize=256)
def _box(cell: Cell, letter: str, size: int) -> Image.Image:
    """A cell shows its kind's letter: in the middle, or in the corner if it has other text."""
    colour = KIND_COLOURS[cell.kind % len(KIND_COLOURS)]
    face, ink = Box(0, 0, size, size).grown(-size / 28), colour if cell.lost else NIGHT
    canvas = Canvas(size, size, zoom=3)
    canvas.plate(face, size / 8, mix(colour, NIGHT, 0.6) if cell.lost else colour)
    if cell.lost:
        canvas.plate(face.grown(-2), size / 8 - 2, NIGHT)
        corners = face.grown(-size / 9).corners
        for diagonal in corners[::2], corners[1::2]:
            canvas.line(diagonal, CROSS, size / 10)
    box = canvas.finish()
    text, (x, y) = cell.text or letter, face.centre
    if cell.lost:
        # The cross has the middle, so the writing moves into the gaps between its arms.
        write(box, letter, round(0.3 * size), (x, 0.2 * size), ink)
        if text != letter:
            write(box, text, fitting_size(text, 0.36 * size, 0.3 * size), (x, 0.8 * size), ink)
    elif text == letter:
        write(box, text, round(0.56 * size), (x, y), ink)
    else:
        write(box, letter, round(0.3 * size), (0.22 * size, 0.22 * size), ink)
        write(box, text, fitting_size(text, 0.82 * size, 0.52 * size), (x, 0.6 * size), ink)
    return box
