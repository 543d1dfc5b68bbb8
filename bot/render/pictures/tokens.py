"""Markers as they sit on the picture."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from PIL import Image

from bot.render.pictures import sprites
from bot.render.pictures.canvas import stamp
from bot.render.pictures.plane import Box, step
from bot.render.pictures.view import FEW, View
from rules.battle.scene import Marker, Point

RADIUS = 0.385  # In map units: neighbours leave room for a nose between them.
CLEAR_RADIUS = 24  # In pixels: ships that are far apart grow to this, however small the map.


@dataclass(frozen=True)
class Token:
    marker: Marker
    at: Point
    radius: int

    @property
    def box(self) -> Box:
        return Box.around(self.at, 2 * self.radius, 2 * self.radius)

    @property
    def heading(self) -> int | None:
        """Whole degrees, or None if the token points nowhere."""
        return None if self.marker.wreck or self.marker.heading is None else round(self.marker.heading)


def token_radius(markers: Sequence[Marker], view: View) -> float:
    radius = RADIUS * view.scale
    spots = {marker.at for marker in markers}
    if len(spots) > FEW:
        return radius
    gap = min((math.dist(a, b) for a, b in combinations(spots, 2)), default=math.inf)
    return max(radius, min(CLEAR_RADIUS, radius * gap))


def place_tokens(markers: Sequence[Marker], view: View, radius: float) -> list[Token]:
    """A token for each marker in view, live ships first."""
    stacks: dict[Point, list[Marker]] = defaultdict(list)
    for marker in markers:
        x, y = view.pixel(marker.at)
        stacks[round(x), round(y)].append(marker)
    tokens = [token for at, stack in stacks.items() for token in _spread(stack, at, radius)]
    return sorted((token for token in tokens if view.frame.overlaps(token.box)), key=lambda t: t.marker.wreck)


def draw_tokens(picture: Image.Image, tokens: Sequence[Token], lettered: set[Token]) -> None:
    """Those in `lettered` are left blank, to be written on."""
    for token in reversed(tokens):
        marker = token.marker
        if marker.wreck:
            stamp(picture, sprites.wreck(marker.side, token.radius), token.at)
            continue
        # Rounding down makes the first damage show.
        health = max(0, int(marker.health * sprites.HEALTH_STEPS))
        stamp(picture, sprites.body(marker.side, token.radius, health), token.at)
        if token.heading is not None and token not in lettered:
            stamp(picture, sprites.hull(token.radius, token.heading), token.at)
    # Noses go last: one that is half hidden seems to point the wrong way.
    for token in tokens:
        if token.heading is not None:
            stamp(picture, sprites.nose(token.radius, token.heading), token.at)


def _spread(stack: list[Marker], at: Point, radius: float) -> Iterator[Token]:
    """A lone ship keeps the middle of its spot, with any wrecks astern. Other stacks form a ring."""
    first, *rest = sorted(stack, key=lambda marker: marker.wreck)
    if not rest or (not first.wreck and rest[0].wreck):
        yield Token(first, at, _whole(radius))
        for k, wreck in enumerate(rest):
            angle = (first.heading or 0) + 150 + 360 * k / max(6, len(rest))
            yield Token(wreck, step(at, angle, 1.55 * radius), _whole(radius / 2))
    else:
        size = radius * min(0.7, 0.77 * math.sin(math.pi / len(stack)))
        for k, marker in enumerate(stack):
            yield Token(marker, step(at, 90 + 360 * k / len(stack), 0.9 * radius), _whole(size))


def _whole(radius: float) -> int:
    return max(3, round(radius))
