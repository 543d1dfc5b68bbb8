"""A ship's grid of boxes as a PNG."""

import math
from collections.abc import Sequence
from dataclasses import replace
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
LARGEST_CELL, GRID_HEIGHT = 96, 700
SMALLEST_CELLS = 30, 44, 44, 54, 58  # By the length of the longest text: the least that a phone can show.
ROW_GAP = 14
TEXT_SIZE, LINE_HEIGHT, SWATCH = 32, 56, 48
WIDEST_ROW_LABEL, LABEL_GAP = 200, 12


def draw_diagram(diagram: Diagram) -> bytes:
    """Draw the grid above its legend. Safe in any thread."""
    gutter = min(WIDEST_ROW_LABEL, max((measure(text, TEXT_SIZE) for text in diagram.row_labels), default=0))
    spare = 2 * MARGIN + gutter + LABEL_GAP
    texts = [*diagram.column_labels, *(cell.text for row in diagram.rows for cell in row)]
    smallest = SMALLEST_CELLS[min(max(map(len, texts), default=0), len(SMALLEST_CELLS) - 1)]
    longest = max([1, *map(len, diagram.rows)])
    columns = math.ceil(longest / math.ceil(longest / ((WIDTH - spare) // smallest)))
    blocks = _wrap(diagram, longest, columns)
    lines = max(1, sum(len(block.rows) for block in blocks))
    size = max(smallest, int(min(LARGEST_CELL, (WIDTH - spare) / columns, GRID_HEIGHT / lines)))
    gap = LINE_HEIGHT if diagram.column_labels else ROW_GAP
    left, legend_top = round((WIDTH + gutter - columns * size) / 2), MARGIN + lines * size + gap * len(blocks)
    height = legend_top + LINE_HEIGHT * math.ceil(len(diagram.legend) / 2) + MARGIN
    picture = Image.new("RGB", (WIDTH, height), NIGHT)

    letters, top = kind_letters(diagram.legend), MARGIN
    for block in blocks:
        _draw_block(picture, block, letters, (left, top), size)
        top += len(block.rows) * size + gap
    _draw_legend(picture, diagram.legend, letters, legend_top)
    return encode(picture)


def _wrap(diagram: Diagram, longest: int, columns: int) -> list[Diagram]:
    """Blocks no wider than `columns`. Labelled columns must stay aligned, so they wrap as a whole."""
    if diagram.column_labels or longest <= columns:
        return [
            replace(
                diagram,
                rows=tuple(row[start : start + columns] for row in diagram.rows),
                column_labels=diagram.column_labels[start : start + columns],
            )
            for start in range(0, longest, columns)
        ]
    return [
        replace(
            diagram,
            rows=tuple(row[start : start + columns] for start in range(0, len(row) or 1, columns)),
            row_labels=diagram.row_labels[k : k + 1],
        )
        for k, row in enumerate(diagram.rows)
    ]


def _draw_block(
    picture: Image.Image, block: Diagram, letters: Sequence[str], corner: tuple[int, int], size: int
) -> None:
    left, top = corner
    for down, row in enumerate(block.rows):
        for across, cell in enumerate(row):
            centre = left + (across + 0.5) * size, top + (down + 0.5) * size
            stamp(picture, _box(cell, letters[cell.kind], size), centre)
    for down, text in enumerate(block.row_labels):
        points = fitting_size(text, WIDEST_ROW_LABEL, min(TEXT_SIZE, size))
        x = left - LABEL_GAP - measure(text, points) / 2
        write(picture, text, points, (x, top + (down + 0.5) * size), GREY)
    for across, text in enumerate(block.column_labels):
        points = fitting_size(text, 0.9 * size, TEXT_SIZE)
        write(picture, text, points, (left + (across + 0.5) * size, top + len(block.rows) * size + 22), GREY)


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
    face, ink = Box(0, 0, size, size).grown(-size / 28), colour if cell.lost or cell.spent else NIGHT
    canvas = Canvas(size, size, zoom=3)
    canvas.plate(face, size / 8, mix(colour, NIGHT, 0.6) if cell.lost else colour)
    if cell.lost:
        canvas.plate(face.grown(-2), size / 8 - 2, NIGHT)
        corners = face.grown(-size / 9).corners
        for diagonal in corners[::2], corners[1::2]:
            canvas.line(diagonal, CROSS, size / 10)
    elif cell.spent:
        canvas.plate(face.grown(-size / 16), size / 12, NIGHT)
    text, (x, y) = cell.text or letter, face.centre
    wordy = cell.lost and len(text) > 2
    if wordy:
        # Too long for a gap in the cross, so it goes across the middle.
        canvas.plate(Box.around((x, y), face.width - 4, 0.38 * size), 0, NIGHT)
    box = canvas.finish()
    if cell.lost:
        # The cross has the middle, so the writing moves into the gaps between its arms.
        write(box, letter, round(0.3 * size), (x, 0.2 * size), ink)
        if wordy:
            write(box, text, fitting_size(text, 0.84 * size, 0.46 * size), (x, y), ink)
        elif text != letter:
            write(box, text, fitting_size(text, 0.36 * size, 0.3 * size), (x, 0.8 * size), ink)
    elif text == letter:
        write(box, text, round(max(0.56 * size, 23)), (x, y), ink)
    else:
        write(box, letter, round(0.3 * size), (0.22 * size, 0.22 * size), ink)
        write(box, text, fitting_size(text, 0.82 * size, 0.52 * size), (x, 0.6 * size), ink)
    return box
