"""The strip under a map: its scale bar, and a key to whatever is not plain."""

from collections.abc import Sequence
from math import fsum

from PIL import Image

from bot.render.pictures import sprites
from bot.render.pictures.canvas import Canvas, stamp
from bot.render.pictures.labels import MINOR_SIZE, Label
from bot.render.pictures.lettering import measure, write
from bot.render.pictures.pieces import draw_tether
from bot.render.pictures.style import NIGHT, WHITE
from bot.render.pictures.tokens import SIZES, Token
from bot.render.pictures.view import WIDTH, View
from rules.battle.scene import HexField, OpenPlane

LINE, GAP, ICON = 56, 24, 18
SHORTEST_BAR = 90

Entry = tuple[Image.Image, str]


def footer(ground: HexField | OpenPlane, view: View, tokens: Sequence[Token], labels: Sequence[Label]) -> Image.Image:
    """It has no height if there is nothing to explain."""
    entries = [_scale_bar(ground, view)] if isinstance(ground, OpenPlane) else []
    shortened = {label.side for label in labels if label.owner and not label.text.startswith((label.side, "×"))}
    entries += [(sprites.body(side, 15), f"Side {side}") for side in sorted(shortened)]
    live = [token for token in tokens if not token.marker.wreck]
    for kind, side in sorted({t.marker.kind: t.marker.side for t in live if t.marker.kind != "ship"}.items()):
        entries.append((sprites.symbol(kind, side, round(ICON * SIZES[kind])), kind.capitalize()))
    entries += [(sprites.symbol("stack", t.marker.side, ICON), "Stack") for t in live if t.stacked > 1][:1]
    entries += [(_tether(), "True place") for token in live if token.tethered][:1]

    lines: list[list[Entry]] = []
    for entry in entries:
        if not lines or fsum(map(_width, [*lines[-1], entry])) > WIDTH:
            lines.append([])
        lines[-1].append(entry)
    strip = Image.new("RGB", (WIDTH, LINE * len(lines)), NIGHT)
    for down, line in enumerate(lines):
        x, y = (WIDTH + GAP - sum(map(_width, line))) / 2, (down + 0.5) * LINE
        for icon, text in line:
            stamp(strip, icon, (x + icon.width / 2, y))
            write(strip, text, MINOR_SIZE, (x + icon.width + 8 + measure(text, MINOR_SIZE) / 2, y), WHITE)
            x += _width((icon, text))
    return strip


def _width(entry: Entry) -> float:
    return entry[0].width + 8 + measure(entry[1], MINOR_SIZE) + GAP


def _tether() -> Image.Image:
    canvas = Canvas(2 * ICON, ICON)
    draw_tether(canvas, (2 * ICON - 6, ICON / 2), (0, ICON / 2))
    return canvas.finish()


def _scale_bar(plane: OpenPlane, view: View) -> Entry:
    length = plane.grid
    while length * view.scale < SHORTEST_BAR:
        length *= 2
    bar = Image.new("RGBA", (round(length * view.scale), 20))
    for part in (0, 8, bar.width, 12), (0, 0, 4, 20), (bar.width - 4, 0, bar.width, 20):
        bar.paste(WHITE, part)
    return bar, f"{length:g} {plane.unit}"
