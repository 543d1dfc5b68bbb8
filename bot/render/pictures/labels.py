"""Where codes and names go, so that none covers another or a ship."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image

from bot.render.pictures.plane import Box, bearing, between, edges, step
from bot.render.pictures.plates import BAR_STEPS, Look, plate, plate_size
from bot.render.pictures.tokens import BADGE_SIZE, Token, count_of
from bot.render.pictures.trails import hits
from bot.render.pictures.view import View
from rules.battle.scene import Band, Feature, Marker, Point, Scene

TAG_SIZES, NAME_SIZE = (31, 31, 28, 25), 25  # Font sizes, in the order in which they are tried.
STEMS = 2, 16, 36, 56  # The longer are a last resort: long pointers are hard to follow.
ARROW_ROOM = 22
LONGEST_NAME = 24


@dataclass(frozen=True)
class Label:
    """A plate, which may belong to a token or have an `arrow` to something that is out of the picture."""

    text: str
    size: int
    box: Box
    side: str
    look: Look
    owner: Token | None = None
    arrow: float | None = None
    health: int = BAR_STEPS

    @property
    def sprite(self) -> Image.Image:
        return plate(self.text, self.size, self.side, self.look, self.health)


def place_labels(tokens: Sequence[Token], scene: Scene, view: View, ghosts: Sequence[Box] = ()) -> list[Label] | None:
    """None if some ship has neither a badge nor room for a tag."""
    ships = [token for token in tokens if token.marker.code and not token.marker.wreck and not token.badge]
    for tries, size in enumerate(TAG_SIZES):
        space = _Space(tokens, scene, view, ghosts)
        tags = [space.tag(ship, size, STEMS if tries else STEMS[:2]) for ship in ships]
        if all(tags):
            break
        # Those that were left with no room choose first next time.
        ships = [ship for ship, _ in sorted(zip(ships, tags, strict=True), key=lambda pair: bool(pair[1]))]
    else:
        return None
    badged = [token for token in tokens if token.badge]
    tags += [Label(t.badge, BADGE_SIZE, t.badge_box, t.marker.side, space.look(t, "badge"), t) for t in badged]
    tags += [space.feature_name(feature) for feature in {each.name: each for each in scene.features}.values()]
    if scene.plan:
        ship = scene.marker(scene.plan.code)
        tags += [space.pointer_to(marker) for marker in scene.markers if marker.code in scene.plan.mentioned]
        tags += [space.band_name(band, ship.end, ship.side) for band in scene.plan.bands if band.labelled]
    if not badged:
        tags += [space.tag(token, NAME_SIZE, STEMS[:1]) for token in tokens if token not in ships and _caption(token)]
    return [tag for tag in tags if tag]


def _caption(token: Token) -> str:
    code = token.marker.code
    if code and len(token.markers) > 1:
        return f"{code} +{len(token.markers) - 1} more"
    return f"{code} {count_of(token.markers)}".strip()


class _Space:
    """The free space in a picture, handed out to one plate at a time."""

    def __init__(self, tokens: Sequence[Token], scene: Scene, view: View, ghosts: Sequence[Box]) -> None:
        self._view, self._focus = view, scene.plan.code if scene.plan else None
        self._boxes = {token: token.box for token in tokens}
        self._taken = [*ghosts, *self._boxes.values()]
        # What a tag would rather not cover.
        self._lines = [(start, end) for _, start, end in hits(tokens)]
        self._lines += [line for marker in scene.markers for line in pairwise(map(view.pixel, marker.course))]

    def look(self, token: Token, usual: Look) -> Look:
        return "faint" if token.marker.wreck else "chosen" if token.marker.code == self._focus else usual

    def tag(self, token: Token, size: int, stems: Sequence[int]) -> Label | None:
        text, look = _caption(token), self.look(token, "tag" if token.marker.code else "name")
        # Rounding down makes the first damage show.
        health = BAR_STEPS if token.marker.wreck else max(0, int(token.marker.health * BAR_STEPS))
        width, height = plate_size(text, size, look, health < BAR_STEPS)
        box = self._claim(box for stem in stems for box in self._beside(token, width, height, stem))
        return Label(text, size, box, token.marker.side, look, token, health=health) if box else None

    def band_name(self, band: Band, origin: Point, side: str) -> Label | None:
        """Its range goes on its rim. An arc whose rim is out of the picture is named where it leaves."""
        outline, frame = [self._view.pixel(point) for point in band.outline], self._view.frame
        is_arc = math.dist(band.outline[0], origin) < 1e-6
        if is_arc:
            rim = [outline[1 + round(share * (len(outline) - 2))] for share in (0.5, 0.3, 0.7, 0.15, 0.85)]
        else:
            rim = sorted(_along(outline), key=lambda point: (round(point[1]), abs(point[0] - frame.centre[0])))
        whole = f"{band.name}, range {band.range}" if band.name else f"range {band.range}"
        if label := self._name(whole, side, (point for point in rim if not frame.distance(point))):
            return label
        rays = [ray for end in rim if is_arc and band.name and (ray := frame.clip(outline[0], end))]
        return self._name(band.name, side, (between(*ray, share) for share in (1, 0.8, 0.6) for ray in rays))

    def feature_name(self, feature: Feature) -> Label | None:
        """On its outline or, if it is out of the picture, at the edge with an arrow."""
        name = feature.name if len(feature.name) <= LONGEST_NAME else feature.name[: LONGEST_NAME - 1] + "…"
        outline, frame = [self._view.pixel(point) for point in feature.outline], self._view.frame
        bounds = Box.holding(outline)
        if frame.overlaps(bounds):
            spots = sorted((point for point in _along(outline) if not frame.distance(point)), key=lambda p: p[1])
            return self._name(name, feature.side, spots)
        return self._at_edge(name, feature.side, bounds.centre)

    def pointer_to(self, ship: Marker) -> Label | None:
        """Unless it is in the picture."""
        at = self._view.pixel(ship.at)
        return self._at_edge(ship.code, ship.side, at) if self._view.frame.distance(at) else None

    def _at_edge(self, text: str, side: str, towards: Point) -> Label | None:
        inner = self._view.frame.grown(-ARROW_ROOM)
        _, exit = inner.clip(inner.centre, towards) or (None, inner.centre)
        spots = sorted(_along(inner.corners, 16), key=lambda point: math.dist(point, exit))
        return self._name(text, side, [exit, *spots], towards)

    def _name(self, text: str, side: str, spots: Iterable[Point], towards: Point | None = None) -> Label | None:
        width, height = plate_size(text, NAME_SIZE, "name")
        frame = self._view.frame.grown(-ARROW_ROOM if towards else -1)
        centres = Box.around(frame.centre, frame.width - width, frame.height - height)
        box = self._claim(Box.around(centres.nearest(spot), width, height) for spot in spots)
        if box is None:
            return None
        return Label(text, NAME_SIZE, box, side, "name", arrow=bearing(box.centre, towards) if towards else None)

    def _beside(self, token: Token, width: float, height: float, stem: float) -> list[Box]:
        """Places round a token, those that hide least first."""
        (x, y), hull = token.at, self._boxes[token]
        reach = Box.around(token.at, hull.width + width, hull.height + height).grown(stem)
        centres = [(x, reach.bottom), (x, reach.top), (reach.left, y), (reach.right, y)]
        centres += [(side, y + shift * height) for side in (reach.left, reach.right) for shift in (-0.6, 0.6)]
        centres += [(x + shift * width, side) for side in (reach.top, reach.bottom) for shift in (-0.6, 0.6)]
        if stem in STEMS[2:]:  # Any gap will do.
            centres += _along(reach.corners, 8)
        around = Box.around(token.at, reach.width + width, reach.height + height).grown(STEMS[0])
        taken = [box for box in self._taken if box.overlaps(around)]
        boxes = [box for centre in centres if not (box := Box.around(centre, width, height)).overlaps_any(taken)]
        lines = [part for line in self._lines if (part := around.clip(*line))]
        rivals = [box for other, box in self._boxes.items() if other is not token and box.overlaps(around)]
        bow = step(token.at, token.heading, token.radius)

        def cost(box: Box) -> float:
            near = box.grown(STEMS[0])
            # A tag that touches another ship could be taken for that ship's.
            doubt = 40 * sum(map(near.overlaps, rivals)) + 25 * sum(bool(box.clip(*line)) for line in lines)
            return doubt + math.dist(box.centre, token.at) - 0.6 * math.dist(box.centre, bow)

        return sorted(boxes, key=cost)

    def _claim(self, boxes: Iterable[Box]) -> Box | None:
        for box in boxes:
            if self._view.frame.holds(box) and not box.overlaps_any(self._taken):
                self._taken.append(box.grown(1))
                return box
        return None


def _along(outline: Sequence[Point], parts: int = 4) -> Iterator[Point]:
    """Points round an outline, each side's middle first."""
    shares = sorted((k / parts for k in range(parts)), key=lambda share: abs(share - 0.5))
    return (between(*edge, share) for edge in edges(outline) for share in (shares if len(outline) < 12 else [0]))
