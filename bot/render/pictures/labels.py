"""Where codes and zone names go, so that none covers another or a ship."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

from bot.render.pictures.lettering import CAPITAL, fitting_size, measure
from bot.render.pictures.plane import Box, bearing, between, edges, encloses, step
from bot.render.pictures.planets import disc
from bot.render.pictures.sprites import BASE_CORE, NOSE_TIP
from bot.render.pictures.tokens import Token
from bot.render.pictures.view import FEW, View
from rules.battle.scene import Planet, Point, Scene, Zone

TAG_SIZE, MINOR_SIZE = 38, 30  # Font sizes.
WHOLE_CODE_SIZE = 30  # If whole codes on the markers would be smaller, they lose the side's letter.
PADDING, STEM = 7, 9
ARROW_ROOM = 30
LONGEST_NAME = 28
FAR_STEM = 40  # A last resort: long pointers are hard to follow.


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


def place_labels(tokens: Sequence[Token], scene: Scene, view: View, ghosts: Sequence[Box] = ()) -> list[Label]:
    """Ships get tags beside them if they are few, and any that has no room for one carries its own code."""
    coded = [token for token in tokens if token.marker.code and not token.marker.wreck]
    ships = [token for token in coded if not token.minor]
    room, labels = _tag_ships(ships if len(ships) <= FEW else [], partial(_Room, tokens, scene, view, ghosts))
    tagged = {label.owner for label in labels}
    # Craft have a count to show if there is room, and the rest of these have more to say than fits on a marker.
    wordy = [t for t in coded if t not in tagged and ((t.minor and len(ships) <= FEW) or not _holds_number(t))]
    labels += [tag for token in wordy if (tag := room.tag(token, MINOR_SIZE, far=not _holds_number(token)))]
    tagged = {label.owner for label in labels}
    labels += _on_markers([token for token in coded if token not in tagged])
    labels += [name for zone in scene.zones if zone.label and zone.outline and (name := room.zone_name(zone))]
    labels += [name for planet in scene.planets if planet.label and (name := room.planet_name(planet))]
    extras = [t for t in tokens if not t.marker.code and t.marker.count > 1 and not t.marker.wreck]
    extras += [t for t in tokens if t.marker.code and t.marker.wreck and len(tokens) <= FEW]
    return labels + [tag for token in extras if (tag := room.tag(token, MINOR_SIZE))]


def _tag_ships(ships: Sequence[Token], new_room: Callable[[], "_Room"]) -> tuple["_Room", list[Label]]:
    """Large tags, unless small ones would reach more of the ships."""
    tries = []
    for size in TAG_SIZE, MINOR_SIZE:
        room = new_room()
        tags = [tag for ship in ships if (tag := room.tag(ship, size))]
        if len(tags) == len(ships):
            return room, tags
        tries.append((room, tags))
    room, tags = max(tries, key=lambda tried: len(tried[1]))
    tagged = {tag.owner for tag in tags}
    left_out = [ship for ship in ships if ship not in tagged and not _holds_number(ship)]
    return room, tags + [tag for ship in left_out if (tag := room.tag(ship, MINOR_SIZE, far=True))]


def _caption(token: Token) -> str:
    marker = token.marker
    if token.stacked > 1:
        return f"{marker.code} +{token.stacked - 1}"
    return f"{marker.code} ×{marker.count}".strip() if marker.count > 1 else marker.code


def _size_on(ship: Token, text: str) -> int:
    radius = ship.radius * (BASE_CORE if ship.marker.kind == "base" else 1)
    return fitting_size(text, 1.72 * radius, max(1.62 * radius, min(1.9 * radius, MINOR_SIZE)))


def _holds_code(ship: Token) -> bool:
    return _size_on(ship, ship.marker.code) >= WHOLE_CODE_SIZE


def _holds_number(ship: Token) -> bool:
    return ship.stacked == 1 and _size_on(ship, ship.marker.number) >= MINOR_SIZE


def _on_markers(ships: Sequence[Token]) -> list[Label]:
    whole = all(_holds_code(ship) for ship in ships if not ship.minor)
    labels = []
    for ship in ships:
        code, side = ship.marker.code, ship.marker.side
        text = code if whole and not ship.minor else ship.marker.number or code
        if ship.stacked > 1:
            text = f"×{ship.stacked}"
        points = _size_on(ship, text)
        box = Box.around(ship.at, measure(text, points), points * CAPITAL)
        labels.append(Label(text, points, box, side, plated=False, owner=ship))
    return labels


class _Room:
    """The free space in a picture, handed out to one plate at a time."""

    def __init__(self, tokens: Sequence[Token], scene: Scene, view: View, ghosts: Sequence[Box]) -> None:
        self._tokens, self._scene, self._view = tokens, scene, view
        self._frame = view.frame.grown(-4)
        self._taken = [*ghosts, *(token.box for token in tokens)]
        for token in tokens:
            if token.heading is not None:
                nose = step(token.at, token.heading, (NOSE_TIP - 0.5) * token.radius)
                self._taken.append(Box.around(nose, token.radius, token.radius))

    def tag(self, token: Token, size: int, far: bool = False) -> Label | None:
        marker, text = token.marker, _caption(token)
        stems = (STEM, FAR_STEM) if far else (STEM,)
        box = self._claim(box for stem in stems for box in self._beside(token, *_plate(text, size), stem))
        return Label(text, size, box, marker.side, faint=marker.wreck, owner=token) if box else None

    def zone_name(self, zone: Zone) -> Label | None:
        """Sectors share their outlines, so a name goes along its own sector or nowhere."""
        outline = [self._view.pixel(point) for point in zone.outline]
        apex = max(zone.outline, key=self._corners.__getitem__)
        rim = [self._view.pixel(point) for point in zone.outline if point != apex]
        if self._corners[apex] < 2 or not rim or self._frame.distance(self._view.pixel(apex)):
            return self._name(zone.label, zone.side, outline, [])
        middle = between(rim[len(rim) // 2], rim[(len(rim) - 1) // 2], 0.5)
        ends = middle, between(middle, rim[0], 0.5), between(middle, rim[-1], 0.5)
        rays = [ray for end in ends if (ray := self._frame.clip(self._view.pixel(apex), end))]
        inside = [between(*ray, share) for ray in rays for share in (0.72, 0.85, 0.58, 1, 0.45, 1.15, 1.3)]
        return self._name(zone.label, zone.side, outline, inside, anywhere=False)

    def planet_name(self, planet: Planet) -> Label | None:
        centre, radius = disc(planet, self._view)
        outline = [step(centre, angle, radius) for angle in range(0, 360, 30)]
        spots = [step(centre, angle, radius + 24) for angle in (270, 90)] + [centre]
        return self._name(planet.label, "", outline, [spot for spot in spots if not self._frame.distance(spot)])

    def _name(
        self, name: str, side: str, outline: list[Point], best: list[Point], anywhere: bool = True
    ) -> Label | None:
        """In one of the `best` spots or, if it may go `anywhere`, on the outline or at the picture's edge."""
        text = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
        seen = [part for edge in edges(outline) if (part := self._frame.clip(*edge))]
        middle, target = self._frame.centre, Box.holding(outline).centre
        away = not seen and not encloses(outline, middle)
        width, height = _plate(text, MINOR_SIZE)
        if away:
            width += ARROW_ROOM
        centres = Box.around(middle, self._frame.width - width - 2, self._frame.height - height - 2)
        if seen:
            spots = sorted((between(*part, t) for part in seen for t in (0.5, 0.1, 0.9)), key=lambda p: p[1])
        elif away and (ray := centres.clip(middle, target)):
            spots = [ray[1]]
        else:
            spots = [(middle[0], centres.top)]
        rim = [between(*edge, k / 16) for edge in edges(centres.corners) for k in range(16)]
        spots += sorted(rim, key=partial(math.dist, spots[0]))
        box = self._claim(
            Box.around(centres.nearest(spot), width, height) for spot in (best + spots if anywhere else best)
        )
        if box is None:
            return None
        return Label(text, MINOR_SIZE, box, side, arrow=bearing(box.centre, target) if away else None)

    def _beside(self, token: Token, width: float, height: float, stem: float) -> list[Box]:
        """Places round a token, those that hide least first."""
        x, y = token.at
        reach = Box.around(token.at, width, height).grown(token.radius + stem)
        slant = reach.grown(-0.25 * token.radius)
        centres = [(reach.left, y), (reach.right, y), (x, reach.top), (x, reach.bottom), *slant.corners]
        boxes = [box for centre in centres if self._free(box := Box.around(centre, width, height))]
        if not boxes:  # Half a step round, there may still be a gap.
            centres = [(side, y + shift * height) for side in (reach.left, reach.right) for shift in (-0.4, 0.4)]
            centres += [(x + shift * width, side) for side in (reach.top, reach.bottom) for shift in (-0.4, 0.4)]
            boxes = [box for centre in centres if self._free(box := Box.around(centre, width, height))]
        if len(boxes) < 2:
            return boxes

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
    def _corners(self) -> Counter[Point]:
        """How many named zones meet at each point."""
        return Counter(point for zone in self._scene.zones if zone.label for point in set(zone.outline))

    @cached_property
    def _lines(self) -> list[tuple[tuple[Point, Point], int]]:
        """What a tag would rather not cover, and how much that matters."""
        lines = {(shot.source, shot.target): 4 for shot in self._scene.shots}
        for track in self._scene.tracks:
            lines |= dict.fromkeys(pairwise(track.points), 4 if track.planned else 1)
        return [((self._view.pixel(a), self._view.pixel(b)), weight) for (a, b), weight in lines.items()]

    def _free(self, box: Box) -> bool:
        return self._frame.holds(box) and not any(map(box.overlaps, self._taken))

    def _claim(self, boxes: Iterable[Box]) -> Box | None:
        for box in boxes:
            if self._free(box):
                self._taken.append(box.grown(1))
                return box
        return None


def _plate(text: str, size: int) -> tuple[float, float]:
    return round(measure(text, size)) + 2 * PADDING, round(size * CAPITAL) + 2 * PADDING
