"""Where markers sit on the picture, and how large."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from bot.render.pictures.plane import Box, step
from bot.render.pictures.spacing import Jostler, Spacer, jostle
from bot.render.pictures.sprites import BASE_CORE
from bot.render.pictures.view import FEW, View
from rules.battle.scene import Marker, Point

RADIUS = 0.385  # In hexes: neighbours leave room for a nose between them.
CLEAR_RADIUS = 24  # In pixels: ships that are far apart grow to this, however small the map.
# In pixels: the smallest on which a phone shows one digit, and two, as large as Discord's small print.
LEAST_RADIUS, TWO_DIGIT_RADIUS = 16, 20
WRECK = 0.8  # As a share of a ship's size.
SIZES = {"ship": 1, "base": 1.25, "craft": 0.72, "missile": 0.52, "drone": 0.6}
NOSE_ROOM = 0.5  # In radii. The tip of a nose may lie on a neighbour's rim.
ELBOW_ROOM = 1 + NOSE_ROOM / 2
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
    def tethered(self) -> bool:
        return math.dist(self.at, self.home) > self.radius

    @property
    def minor(self) -> bool:
        return SIZES[self.marker.kind] < 1


def token_radius(markers: Sequence[Marker], view: View) -> float:
    spots = {marker.at for marker in markers if SIZES[marker.kind] >= 1}
    radius = max(LEAST_RADIUS, RADIUS * view.scale) if view.hexed else LEAST_RADIUS
    if len(spots) > FEW:
        return max(radius, TWO_DIGIT_RADIUS)
    gap = min((math.dist(a, b) for a, b in combinations(spots, 2)), default=math.inf)
    return max(radius, min(CLEAR_RADIUS, RADIUS * view.scale * gap))


def place_tokens(markers: Sequence[Marker], view: View, radius: float, focus: Marker | None = None) -> list[Token]:
    """Tokens for the markers in view, live ships first. The focus is never hidden in a stack."""
    spots: dict[Point, list[Token]] = defaultdict(list)
    for marker in markers:
        x, y = view.pixel(marker.at)
        home = round(x), round(y)
        token = Token(marker, home, _radius_of(marker, radius), home)
        if not view.frame.distance(home):
            spots[home].append(token)
    holds = HEX_HOLDS if view.hexed else POINT_HOLDS
    tokens = [token for spot in spots.values() for token in _spread(_stack(spot, holds, focus), view)]
    # One on the rim steps inside, so that it is neither cut off nor left without its code.
    tokens = [replace(token, at=view.frame.grown(-token.radius).nearest(token.at)) for token in tokens]
    tokens.sort(key=lambda t: (t.marker.wreck, t.marker != focus, t.minor, t.at != t.home))
    live = [token for token in tokens if not token.marker.wreck]
    crowd = [Jostler(token.at, token.radius, _nose(token), token.marker == focus) for token in live]
    for k, (x, y) in enumerate(jostle(crowd, view.frame)):
        tokens[k] = replace(tokens[k], at=(round(x), round(y)))
    # Wrecks, and any ship that is still in the way of another, take the nearest gap.
    spacer = Spacer(view.frame)
    # All that fit where they belong go first, so that one token moving aside does not dislodge the rest.
    settled = [spacer.claim(token.at, token.radius) for token in tokens]
    return [
        token if fits else replace(token, at=spacer.claim_near(token.at, ELBOW_ROOM * token.radius))
        for token, fits in zip(tokens, settled, strict=True)
        # A wreck that is crowded off the rim is not worth a place among the ships.
        if fits or not token.marker.wreck or not view.frame.grown(-radius).distance(token.home)
    ]


def nudges(tokens: Sequence[Token]) -> dict[Point, Point]:
    """Where each ship that has its map point to itself is drawn."""
    ships = [token for token in tokens if token.marker.code and not token.marker.wreck]
    sharing = Counter(ship.marker.at for ship in ships)
    return {ship.marker.at: ship.at for ship in ships if sharing[ship.marker.at] == 1}


def _nose(token: Token) -> complex:
    return 0 if token.heading is None else complex(*step((0, 0), token.heading, NOSE_ROOM * token.radius))


def _radius_of(marker: Marker, radius: float) -> int:
    """Whatever has a code must be able to carry it, even if it then outgrows its hex."""
    if marker.wreck:
        return _whole(radius * min(SIZES[marker.kind], WRECK))
    least: float = TWO_DIGIT_RADIUS if len(marker.number) > 1 else LEAST_RADIUS if marker.number else 0
    least /= BASE_CORE if marker.kind == "base" else 1
    return _whole(max(radius * SIZES[marker.kind], math.ceil(least)))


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
    health = math.fsum(token.marker.health for token in group) / len(group)
    radius = first.radius
    if len(group) > 1 and not first.marker.wreck:
        radius = max(radius, TWO_DIGIT_RADIUS * len(f"×{len(group)}") // 2)
    return replace(first, marker=replace(first.marker, health=health), radius=radius, stacked=len(group))


def _spread(spot: list[Token], view: View) -> Iterator[Token]:
    """A lone ship keeps the middle of its spot, with anything lesser astern. Several form a ring."""
    ships = [token for token in spot if not token.marker.wreck and not token.minor] or spot[:1]
    if len(ships) == 1:
        yield ships[0]
    else:
        size = max(_radius_of(ship.marker, ships[0].radius * (0.6 if view.hexed else 1)) for ship in ships)
        # Wide enough for the tokens' squares to clear each other, whichever way the ring turns.
        reach = (1.05 if len(ships) in (2, 4) else 1.25) * size * (1 if view.hexed else ELBOW_ROOM)
        reach /= math.sin(math.pi / len(ships))
        for k, ship in enumerate(ships):
            radius = ship.radius if ship.stacked > 1 else size
            yield replace(ship, at=step(ship.home, 90 + 360 * (k + 0.5) / len(ships), reach), radius=radius)
    for k, token in enumerate(token for token in spot if token not in ships):
        astern = step(token.home, (ships[0].heading or 0) + 150 + 60 * k, 1.8 * ships[0].radius)
        yield replace(token, at=astern, radius=_whole(0.7 * token.radius) if token.marker.wreck else token.radius)


def _whole(radius: float) -> int:
    return max(3, round(radius))
