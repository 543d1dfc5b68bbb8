"""Blocks that count what is left: tracks of boxes, bars, and a grid of cells."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from PIL import Image

from bot.render.pictures.canvas import Canvas
from bot.render.pictures.lettering import measure
from bot.render.pictures.plane import Box
from bot.render.pictures.sheets import icons
from bot.render.pictures.sheets.paper import (
    CENTRE,
    GAP,
    PALE,
    PLATING,
    RED,
    RIGHT,
    ROLE_COLOURS,
    SMALL,
    TEXT,
    TITLE,
    blank,
    put,
    side_by_side,
    titled,
)
from bot.render.pictures.sheets.tiles import tile_rows
from bot.render.pictures.style import GREEN, NIGHT, WHITE, YELLOW, mix
from rules.battle.sheet import Bars, Grid, Role, Tracks

LARGEST_BOX, SMALLEST_BOX, CELL = 42, 24, 40
_BAR, _AXIS = 48, 30
_STAR = "*"


def draw_tracks(block: Tracks, width: int) -> Image.Image:
    tracks = [track for track in block.tracks if track.full]
    left = _widest(track.name for track in tracks)
    room = width - left - _widest(track.note for track in tracks)
    longest, most = max(track.full for track in tracks), room // SMALLEST_BOX
    # Boxes that wrap are counted in fives.
    across = longest if longest <= most else most - most % 5
    size = min(LARGEST_BOX, room // across)
    gap = 2 if longest <= across else GAP
    heights = [ceil(track.full / across) * size + gap for track in tracks]
    picture, top = titled(block.title, width, sum(heights), key=block.key), TITLE
    for track, height in zip(tracks, heights, strict=True):
        put(picture, track.name, (0, top + size / 2), SMALL, PALE)
        for number in range(track.full):
            line, place = divmod(number, across)
            mark, lost = _STAR if number + 1 in track.stars else "", number < track.full - track.left
            picture.paste(_box(mark, track.role, lost, size), (left + place * size, top + line * size))
        end = left + min(across, track.full) * size + GAP, top + height - gap - size / 2
        put(picture, track.note, end, SMALL, PALE if track.left else RED)
        top += height
    return picture


def _widest(texts: Iterable[str]) -> int:
    return max((round(measure(text, SMALL)) + GAP for text in texts if text), default=0)


def draw_bars(block: Bars, width: int) -> Image.Image:
    picture = titled(block.title, width, _BAR * len(block.gauges))
    for number, gauge in enumerate(block.gauges):
        top, share = TITLE + number * _BAR, min(gauge.left / (gauge.full or 1), 1)
        colour = GREEN if share > 2 / 3 else YELLOW if share > 1 / 3 else RED
        used = put(picture, f"{gauge.left:,} of {gauge.full:,}", (width, top + 12), SMALL, WHITE, RIGHT)
        put(picture, gauge.name, (0, top + 12), SMALL, PALE if gauge.left else RED, room=width - used - GAP)
        picture.paste(PLATING, (0, top + 28, width, top + 40))
        picture.paste(colour, (0, top + 28, ceil(width * share), top + 40))
    return picture


def draw_grid(block: Grid, width: int) -> Image.Image:
    down, across = len(block.rows), len(block.rows[0])
    picture = blank(_AXIS + across * CELL, down * CELL + _AXIS)
    for line, row in enumerate(block.rows):
        put(picture, str(down - line), (_AXIS - 6, (line + 0.5) * CELL), SMALL, PALE, RIGHT)
        for place, cell in enumerate(row):
            picture.paste(_box(cell.letter, cell.role, cell.lost, CELL), (_AXIS + place * CELL, line * CELL))
    for place in range(across):
        put(picture, str(place + 1), (_AXIS + (place + 0.5) * CELL, down * CELL + 16), SMALL, PALE, CENTRE)
    return side_by_side(picture, tile_rows(block.key, 1, width - picture.width - 2 * GAP, NIGHT), width)


@lru_cache(maxsize=256)
def _box(mark: str, role: Role, lost: bool, size: int) -> Image.Image:
    """Armour is round. A lost box is dark and crossed, with its mark still on top."""
    colour, face = ROLE_COLOURS[role], Box(0, 0, size, size).grown(-1.5)
    corner = size / 2 - 2 if role is Role.DEFENCE else size / 8
    canvas = Canvas(size, size, NIGHT, zoom=3)
    canvas.plate(face, corner, mix(colour, NIGHT, 0.65) if lost else colour)
    if lost:
        canvas.plate(face.grown(-1.5), corner - 1.5, NIGHT)
        for way in 1, -1:
            canvas.line(icons.scaled([(-way, -1), (way, 1)], size, 0.7), RED, size / 13)
        if mark:
            canvas.dot(face.centre, size / 4, NIGHT)
    ink = WHITE if lost else NIGHT
    if mark == _STAR:
        canvas.polygon(icons.scaled(icons.star(5, 0.42), size, 0.5 if lost else 0.72), ink)
    box = canvas.finish()
    if mark != _STAR:
        put(box, mark, (size / 2, size / 2), SMALL if lost else TEXT, ink, CENTRE)
    return box
