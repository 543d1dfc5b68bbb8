"""Tokens and the ghosts of planned moves, drawn."""

from collections.abc import Sequence

from PIL import Image

from bot.render.pictures import sprites
from bot.render.pictures.canvas import Canvas, stamp
from bot.render.pictures.plane import placed
from bot.render.pictures.style import GREY, NIGHT, SIDE_COLOURS, WHITE, mix
from bot.render.pictures.tokens import Token
from rules.battle.scene import Point

DART = [(0, 0.9), (3, 0), (0, -0.9)]


def draw_tether(canvas: Canvas, home: Point, at: Point) -> None:
    """Tie a token that had to move aside to a dot where it really is."""
    canvas.line([home, at], GREY, 2.5)
    canvas.dot(home, 5, WHITE)


def draw_darts(canvas: Canvas, tokens: Sequence[Token]) -> None:
    """A missile is too small for a nose, so it has a long point."""
    for token in tokens:
        if token.marker.kind == "missile" and token.heading is not None:
            canvas.polygon(placed(DART, token.at, token.radius, token.heading), WHITE)


def draw_ghost(canvas: Canvas, side: str, at: Point, radius: float, heading: float) -> None:
    """A hollow ship, with its nose in the side's colour so that it cannot be taken for a real one."""
    shape, colour = placed(sprites.SHAPES[side], at, radius), SIDE_COLOURS[side]
    canvas.polygon(shape, mix(colour, NIGHT, 0.8))
    canvas.outline(shape, colour, 3)
    for part in sprites.HULL, sprites.NOSE:
        canvas.polygon(placed(part, at, radius, heading), colour)


def draw_tokens(picture: Image.Image, tokens: Sequence[Token], lettered: set[Token]) -> None:
    """Those in `lettered` are left blank, to be written on."""
    for token in reversed(tokens):
        marker = token.marker
        if marker.wreck:
            stamp(picture, sprites.wreck(marker.side, token.radius), token.at)
            continue
        # Rounding down makes the first damage show.
        health = max(0, int(marker.health * sprites.HEALTH_STEPS))
        kind = "stack" if token.stacked > 1 else marker.kind
        stamp(picture, sprites.symbol(kind, marker.side, token.radius, health), token.at)
        if token.heading is not None and kind == "ship" and token not in lettered:
            stamp(picture, sprites.hull(token.radius, token.heading), token.at)
    # Noses go last: one that is half hidden seems to point the wrong way.
    for token in tokens:
        if token.heading is not None and token.marker.kind != "missile":
            stamp(picture, sprites.nose(token.radius, token.heading), token.at)
