"""Odds as a bar chart, lettered to be read at half its size."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from PIL import Image, ImageDraw

from bot.render.pictures.canvas import encode
from bot.render.pictures.lettering import fitting_size, measure, write
from bot.render.pictures.plane import Box
from bot.render.pictures.style import BLUE, GREY, GRID, NIGHT, ORANGE, WHITE
from rules.dice.odds import Odds
from rules.dice.odds_text import estimated, middle

WIDTH, HEIGHT = 800, 460
PLOT = Box(104, 84, 770, 400)
TEXT_SIZE = 28
MOST_BARS = 60


def draw_chart(found: Odds) -> bytes:
    """Safe in any thread."""
    low, high = min(found.chances), max(found.chances)
    if high - low >= MOST_BARS // 2:
        low, high = middle(found, 0.0005)  # Long tails would squeeze all that can be seen into a few bars.
    group = _round_step((high - low + 1) / MOST_BARS)
    bars: dict[int, float] = defaultdict(float)
    for outcome, chance in found.chances.items():
        if low <= outcome <= high:
            bars[(outcome - low) // group] += chance
    slot = PLOT.width / (max(bars) + 1)

    def across(value: float) -> float:
        return PLOT.left + (value - low + 0.5) / group * slot

    picture = Image.new("RGB", (WIDTH, HEIGHT), NIGHT)
    pen = ImageDraw.Draw(picture)
    scale = _draw_grid(picture, max(bars.values()))
    half = min(0.42 * slot, 60)
    for place, chance in bars.items():
        x = PLOT.left + (place + 0.5) * slot
        pen.rectangle((x - half, PLOT.bottom - max(chance * scale, 1), x + half, PLOT.bottom), BLUE)

    widest = max(measure(f"{end:,}", TEXT_SIZE) for end in (low, high))
    step = _round_step((widest + 24) * group / slot)
    for value in range(-(-low // step) * step, high + 1, step) or [low]:
        _label(picture, f"{value:,}", across(value), PLOT.bottom + 28)

    x = min(max(across(found.mean), PLOT.left), PLOT.right)
    pen.line((x, PLOT.top - 10, x, PLOT.bottom), ORANGE, 4)
    write(picture, "mean", TEXT_SIZE, (min(x, WIDTH - 40), PLOT.top - 24), ORANGE)
    each = "each result" if group == 1 else f"each {group:,} results together"
    title = f"{'Estimated chance' if estimated(found) else 'Chance'} of {each}"
    write(picture, title, fitting_size(title, WIDTH - 40, TEXT_SIZE + 2), (WIDTH / 2, 26), WHITE)
    return encode(picture)


def _draw_grid(picture: Image.Image, tallest: float) -> float:
    """Returns the height of a chance of 1."""
    step = _round_step(round(1000 * tallest / 5, 6)) / 1000
    lines = math.ceil(round(tallest / step, 6))
    for line in range(lines + 1):
        y = PLOT.bottom - PLOT.height * line / lines
        ImageDraw.Draw(picture).line((PLOT.left, y, PLOT.right, y), GRID, 2)
        text = f"{100 * line * step:g}%"
        write(picture, text, TEXT_SIZE, (PLOT.left - 12 - measure(text, TEXT_SIZE) / 2, y), GREY)
    return PLOT.height / (lines * step)


def _label(picture: Image.Image, text: str, x: float, y: float) -> None:
    half = measure(text, TEXT_SIZE) / 2 + 4
    write(picture, text, TEXT_SIZE, (min(max(x, half), WIDTH - half), y), WHITE)


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is `least` or more."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)
