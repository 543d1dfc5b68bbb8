"""Where codes and zone names go, so that none covers another or a ship."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

from bot.render.pictures.lettering import CAPITAL, fitting_size, measure
from bot.render.pictures.plane import Box, bearing, between, edges, encloses, step
from bot.render.pictures.sprites import NOSE_TIP
from bot.render.pictures.tokens import Token
from bot.render.pictures.view import FEW, View
from rules.battle.scene import Point, Scene, Zone

TAG_SIZE, MINOR_SIZE = 38, 30  # Font sizes.
WHOLE_CODE_SIZE = 30  # If whole codes on the markers would be smaller, they lose the side's letter.
PADDING, STEM = 7, 9
ARROW_ROOM = 30
LONGEST_NAME = 28


@dataclass(frozen=True)
class Label:
    """Text on a marker, or on a plate of its own. A plate may point at its `owner`, or along `arrow`."""

    text: str
    size: int
    box: Box
    side: str
    plated: bool = True
    faint: bool = False
    owner: Token | None = None
    arrow: float | None = None

    @property
    def text_centre(self) -> Point:
        x, y = self.box.centre
        return (x, y) if self.arrow is None else (x - ARROW_ROOM / 2, y)


def place_labels(tokens: Sequence[Token], scene: Scene, view: View) -> list[Label]:
    """Ships get tags beside them if there is room for all, and otherwise all carry their own codes."""
    whole = [token for token in tokens if view.frame.holds(token.box)]
    ships = [token for token in whole if not token.marker.wreck]
    room = _Room(tokens, scene, view)
    labels = [tag for ship in ships if (tag := room.tag(ship))] if len(ships) <= FEW else []
    if len(labels) < len(ships):
        room, labels = _Room(tokens, scene, view), _on_markers(ships)
    labels += [name for zone in scene.zones if zone.label and zone.outline and (name := room.name(zone))]
    if len(whole) <= FEW:
        labels += [tag for token in whole if token.marker.wreck and (tag := room.tag(token))]
    return labels


def _on_markers(ships: Sequence[Token]) -> list[Label]:
    def size(text: str, ship: Token) -> int:
        return fitting_size(text, 1.72 * ship.radius, 1.62 * ship.radius)

    largest = max(ships, key=lambda ship: ship.radius)
    whole = all(size(ship.marker.code, largest) >= WHOLE_CODE_SIZE for ship in ships)
    labels = []
    for ship in ships:
        code, side = ship.marker.code, ship.marker.side
        text = code if whole else code.removeprefix(side) or code
        points = size(text, ship)
        box = Box.around(ship.at, measure(text, points), points * CAPITAL)
        labels.append(Label(text, points, box, side, plated=False, owner=ship))
    return labels


class _Room:
    """The free space in a picture, handed out to one plate at a time."""

    def __init__(self, tokens: Sequence[Token], scene: Scene, view: View) -> None:
        self._tokens, self._scene, self._view = tokens, scene, view
        self._frame = view.frame.grown(-4)
        self._taken = [token.box for token in tokens]
        for token in tokens:
            if token.heading is not None:
                nose = step(token.at, token.heading, (NOSE_TIP - 0.5) * token.radius)
                self._taken.append(Box.around(nose, token.radius, token.radius))

    def tag(self, token: Token) -> Label | None:
        marker = token.marker
        size = MINOR_SIZE if marker.wreck else TAG_SIZE
        box = self._claim(self._beside(token, *_plate(marker.code, size)))
        return Label(marker.code, size, box, marker.side, faint=marker.wreck, owner=token) if box else None

    def name(self, zone: Zone) -> Label | None:
        """A zone's name: on its outline if that shows, or else at the picture's edge, with an arrow."""
        text = zone.label if len(zone.label) <= LONGEST_NAME else zone.label[: LONGEST_NAME - 1] + "…"
        outline = [self._view.pixel(point) for point in zone.outline]
        seen = [part for edge in edges(outline) if (part := self._frame.clip(*edge))]
        middle, target = self._frame.centre, Box.holding(outline).centre
        away = not seen and not encloses(outline, middle)
        width, height = _plate(text, MINOR_SIZE)
        width += ARROW_ROOM * away
        centres = Box.around(middle, self._frame.width - width - 2, self._frame.height - height - 2)
        if seen:
            spots = sorted((between(*part, t) for part in seen for t in (0.5, 0.1, 0.9)), key=lambda p: p[1])
        elif away and (ray := centres.clip(middle, target)):
            spots = [ray[1]]
        else:
            spots = [(middle[0], centres.top)]
        rim = [between(*edge, k / 16) for edge in edges(centres.corners) for k in range(16)]
        spots += sorted(rim, key=partial(math.dist, spots[0]))
        box = self._claim(Box.around(centres.nearest(spot), width, height) for spot in spots)
        if box is None:
            return None
        return Label(text, MINOR_SIZE, box, zone.side, arrow=bearing(box.centre, target) if away else None)

    def _beside(self, token: Token, width: float, height: float) -> list[Box]:
        """Places round a token, those that hide least first."""
        x, y = token.at
        reach = Box.around(token.at, width, height).grown(token.radius + STEM)
        slant = reach.grown(-0.25 * token.radius)
        centres = [(reach.left, y), (reach.right, y), (x, reach.top), (x, reach.bottom), *slant.corners]
        boxes = [Box.around(centre, width, height) for centre in centres]

        around = Box.around(token.at, 2 * width, 2 * height).grown(token.radius + 2 * STEM)
        lines = [(part, weight) for line, weight in self._lines if (part := around.clip(*line))]

        def cost(box: Box) -> float:
            near = box.grown(STEM)
            hidden = sum(weight for line, weight in lines if near.clip(*line))
            ahead = math.cos(math.radians(bearing(token.at, box.centre) - (token.heading or 0)))
            # A tag that is nearer to another ship could be taken for that ship's.
            rivals = sum(box.distance(other.at) - other.radius < STEM / 3 for other in self._tokens)
            return hidden + 3 * rivals + ahead

        return sorted(boxes, key=cost)

    @cached_property
    def _lines(self) -> list[tuple[tuple[Point, Point], int]]:
        """What a tag would rather not cover, and how much that matters."""
        lines = {(shot.source, shot.target): 4 for shot in self._scene.shots}
        for track in self._scene.tracks:
            lines |= dict.fromkeys(pairwise(track.points), 4 if track.planned else 1)
        return [((self._view.pixel(a), self._view.pixel(b)), weight) for (a, b), weight in lines.items()]

    def _claim(self, boxes: Iterable[Box]) -> Box | None:
        for box in boxes:
            if self._frame.holds(box) and not any(map(box.overlaps, self._taken)):
                self._taken.append(box.grown(1))
                return box
        return None


def _plate(text: str, size: int) -> tuple[float, float]:
    return round(measure(text, size)) + 2 * PADDING, round(size * CAPITAL) + 2 * PADDING
