"""Coordinates along a map's edges, with the lines that lead to them.

A hex's first number is the same all down a slant, and its second all along a row. So rows are numbered on the left,
and a line runs down each numbered slant, from its number at the top to its number at the bottom.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from bot.render.pictures import table
from bot.render.pictures.canvas import Canvas
from bot.render.pictures.hexes import ROW
from bot.render.pictures.lettering import write
from bot.render.pictures.plane import Box
from bot.render.pictures.style import GREY, NIGHT, WHITE, mix
from bot.render.pictures.view import RULER_HEIGHT, RULER_WIDTH, WIDTH, View
from rules.battle.scene import HexField, OpenPlane, Point

SIZE = 22  # A font size.
SLANTS_APART, ROWS_APART = 100, 34  # At least, in pixels.
INK = mix(GREY, WHITE, 0.3)


class Number(NamedTuple):
    value: float
    at: Point

    @property
    def text(self) -> str:
        return f"{self.value + 0:g}"


def numbers(ground: HexField | OpenPlane, view: View) -> tuple[list[Number], list[Number]]:
    """Places' first numbers, and their second."""
    frame, (x, y), scale = view.frame, view.origin, view.scale
    foot, side = frame.bottom + RULER_HEIGHT / 2, RULER_WIDTH / 2
    left, right, top, bottom = frame.left + 16, frame.right - 20, frame.top + 10, frame.bottom - 10
    if isinstance(ground, OpenPlane):
        step, edge = table.grid_step(ground, scale), Box.holding(ground.edge)
        across = _steps(max((left - x) / scale, edge.left), min((right - x) / scale, edge.right), step)
        down = _steps(max((top - y) / scale, edge.top), min((bottom - y) / scale, edge.bottom), step)
        return [Number(k, (x + k * scale, foot)) for k in across], [Number(-k, (side, y + k * scale)) for k in down]
    firsts = []
    for level in RULER_HEIGHT / 2, foot:
        start = _slant(view, 0, level)[0]
        slants = _steps((left - start) / scale, (right - start) / scale, _every(SLANTS_APART / scale))
        firsts += [Number(q, _slant(view, q, level)) for q in slants if abs(q) <= ground.radius]
    rows = _steps((top - y) / scale / ROW, (bottom - y) / scale / ROW, _every(ROWS_APART / scale / ROW))
    return firsts, [Number(r, (side, y + r * scale * ROW)) for r in rows if abs(r) <= ground.radius]


def draw_slants(canvas: Canvas, field: HexField, view: View) -> None:
    for q in {number.value for number in numbers(field, view)[0]}:
        rows = -field.radius - min(q, 0) - 0.5, field.radius - max(q, 0) + 0.5
        levels = (min(max(view.pixel((0, row * ROW))[1], 0), view.height) for row in rows)
        canvas.line([_slant(view, q, level) for level in levels], (*INK, 96), 1.5)


def draw_rulers(picture: Image.Image, ground: HexField | OpenPlane, view: View) -> None:
    """They cover whatever runs out of the frame."""
    left, top, _, bottom = map(round, view.frame)
    for margin in (0, 0, left, view.height), (0, 0, WIDTH, top), (0, bottom, WIDTH, view.height):
        picture.paste(NIGHT, margin)
    firsts, seconds = numbers(ground, view)
    for number in firsts + seconds:
        write(picture, number.text, SIZE, number.at, INK)


def _slant(view: View, q: float, level: float) -> Point:
    """Where the line through the hexes whose first number is `q` crosses a level of the picture."""
    x, y = view.origin
    return x + q * view.scale + (level - y) / ROW / 2, level


def _every(least: float) -> int:
    return next((step for step in (1, 2, 5, 10) if step >= least), 10 * math.ceil(least / 10))


def _steps(low: float, high: float, step: float) -> Iterator[float]:
    return (k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1))
