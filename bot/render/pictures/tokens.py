"""Where markers sit on the picture, and how large."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from bot.render.pictures.plane import Box, step
from bot.render.pictures.spacing import Spacer
from bot.render.pictures.view import FEW, View
from rules.battle.scene import Marker, Point

RADIUS = 0.385  # In hexes: neighbours leave room for a nose between them.
NOSELESS_RADIUS = 0.42  # In hexes: the most that keeps neighbours' squares apart.
CLEAR_RADIUS = 24  # In pixels: ships that are far apart grow to this, however small the map.
LEAST_RADIUS = 16  # In pixels: the smallest that carries a readable number.
CROWD_RADIUS = 18  # In pixels: for a crowd on a plane, where numbers go on the ships and they can move aside.
SIZES = {"ship": 1, "base": 1.25, "craft": 0.72, "missile": 0.52, "drone": 0.6}
ELBOW_ROOM = 1.3  # In radii: a token that moves aside leaves room for its nose.
HEX_HOLDS, POINT_HOLDS = 4, 8  # With more markers than this on one spot, each side's become a stack.


@dataclass(frozen=True)
class Token:
    """It belongs at `home`, but sits `at` a free place nearby. It stands for `stacked` markers."""

    marker: Marker
    at: Point
    radius: int
    home: Point
    stacked: int = 1

    @property
    def box(self) -> Box:
        return Box.around(self.at, 2 * self.radius, 2 * self.radius)

    @property
    def heading(self) -> int | None:
        """Whole degrees, or None if the token points nowhere."""
        aimless = self.marker.wreck or self.stacked > 1
        return None if aimless or self.marker.heading is None else round(self.marker.heading)

    @property
    def minor(self) -> bool:
        return SIZES[self.marker.kind] < 1


def token_radius(markers: Sequence[Marker], view: View) -> float:
    spots = {marker.at for marker in markers if SIZES[marker.kind] >= 1}
    crowd = len(spots) > FEW
    radius = RADIUS * view.scale if view.hexed else CROWD_RADIUS if crowd else LEAST_RADIUS
    if radius < LEAST_RADIUS and all(marker.heading is None for marker in markers):
        radius = max(radius, math.floor(NOSELESS_RADIUS * view.scale))
    if crowd:
        return radius
    gap = min((math.dist(a, b) for a, b in combinations(spots, 2)), default=math.inf)
    return max(radius, min(CLEAR_RADIUS, RADIUS * view.scale * gap))


def place_tokens(markers: Sequence[Marker], view: View, radius: float, focus: Marker | None = None) -> list[Token]:
    """Tokens for the markers in view, live ships first. The focus is never hidden in a stack."""
    spots: dict[Point, list[Token]] = defaultdict(list)
    for marker in markers:
        x, y = view.pixel(marker.at)
        home = round(x), round(y)
        token = Token(marker, home, _whole(radius * SIZES[marker.kind]), home)
        if not view.frame.distance(home):
            spots[home].append(token)
    holds = HEX_HOLDS if view.hexed else POINT_HOLDS
    tokens = [token for spot in spots.values() for token in _spread(_stack(spot, holds, focus), view)]
    # One on the rim steps inside, so that it is neither cut off nor left without its code.
    tokens = [replace(token, at=view.frame.grown(-token.radius).nearest(token.at)) for token in tokens]
    tokens.sort(key=lambda t: (t.marker.wreck, t.marker != focus, t.minor, t.at != t.home))
    spacer = Spacer(view.frame)
    # All that fit where they belong go first, so that one token moving aside does not dislodge the rest.
    settled = [spacer.claim(token.at, token.radius) for token in tokens]
    return [
        token if fits else replace(token, at=spacer.claim_near(token.at, ELBOW_ROOM * token.radius))
        for token, fits in zip(tokens, settled, strict=True)
        # A wreck that is crowded off the rim is not worth a place among the ships.
        if fits or not token.marker.wreck or not view.frame.grown(-radius).distance(token.home)
    ]


def _stack(spot: list[Token], holds: int, focus: Marker | None) -> list[Token]:
    """Merge like with like, if the spot is crowded."""
    crowded = sum(not token.marker.wreck for token in spot) > holds
    groups: dict[object, list[Token]] = defaultdict(list)
    for k, token in enumerate(spot):
        marker = token.marker
        merges = marker != focus and (len(spot) > holds if marker.wreck else crowded)
        groups[(marker.side, marker.kind, marker.wreck, bool(marker.code)) if merges else k].append(token)
    return [_merge(group) for group in groups.values()]


def _merge(group: list[Token]) -> Token:
    first = group[0]
    if not first.marker.code:
        return replace(first, marker=replace(first.marker, count=sum(token.marker.count for token in group)))
    health = sum(token.marker.health for token in group) / len(group)
    return replace(first, marker=replace(first.marker, health=health), stacked=len(group))


def _spread(spot: list[Token], view: View) -> Iterator[Token]:
    """A lone ship keeps the middle of its spot, with anything lesser astern. Several form a ring."""
    ships = [token for token in spot if not token.marker.wreck and not token.minor] or spot[:1]
    if len(ships) == 1:
        yield ships[0]
    else:
        size = _whole(max(LEAST_RADIUS, ships[0].radius * (0.6 if view.hexed else 1)))
        # Wide enough for the tokens' squares to clear each other, whichever way the ring turns.
        reach = (1.05 if len(ships) in (2, 4) else 1.25) * size * (1 if view.hexed else ELBOW_ROOM)
        reach /= math.sin(math.pi / len(ships))
        for k, ship in enumerate(ships):
            yield replace(ship, at=step(ship.home, 90 + 360 * (k + 0.5) / len(ships), reach), radius=size)
    for k, token in enumerate(token for token in spot if token not in ships):
        astern = step(token.home, (ships[0].heading or 0) + 150 + 60 * k, 1.8 * ships[0].radius)
        yield replace(token, at=astern, radius=_whole(token.radius / 2) if token.marker.wreck else token.radius)


def _whole(radius: float) -> int:
    return max(3, round(radius))
