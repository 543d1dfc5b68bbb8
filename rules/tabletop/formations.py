"""The shapes that ships form up in, and the room that a zone has for them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, islice, product
from math import cos, dist, radians, sin, sqrt
from typing import Any

from rules.battle.board import Side
from rules.battle.mission import Terrain
from rules.battle.scene import Outline
from rules.battle.zones import Zone
from rules.geometry import hexes, plane
from rules.geometry.plane import Point
from rules.tabletop.ground import Ground, Hexes
from rules.tabletop.places import clear_place, on, rock_at

ABREAST, RANKS = 9, 4
"""How many ships a zone is wide and deep."""
_MARGIN = 0.35

Slot = tuple[float, float]
"""Ships' widths to the left of a formation's middle, and back from its front."""


def _outwards(most: int) -> list[int]:
    return [(number + 1) // 2 * (1 if number % 2 else -1) for number in range(most)]


def line(ships: int, abreast: int = ABREAST) -> list[Slot]:
    return list(islice(((file, rank) for rank in count() for file in _outwards(abreast)), ships))


def _column(ships: int) -> list[Slot]:
    deep = min(ships, RANKS)
    ranks = sorted(range(deep), key=lambda rank: abs(rank - (deep - 1) / 2))
    return list(islice(product(_outwards(ships), ranks), ships))


def _wedge(ships: int) -> list[Slot]:
    arms: list[Slot] = [(file, abs(file)) for file in _outwards(2 * RANKS - 1)]
    within = sorted(product(_outwards(ABREAST), range(RANKS)), key=lambda slot: abs(slot[0]) - slot[1])
    return [*arms, *(slot for slot in within if slot not in arms)][:ships]


def _screen(ships: int) -> list[Slot]:
    heavy = -(-ships // 3)
    return [*((file, rank + 2) for file, rank in line(heavy)), *line(ships - heavy)]


FORMATIONS: Mapping[str, Callable[[int], list[Slot]]] = {
    "line": line,
    "column": _column,
    "wedge": _wedge,
    "screen": _screen,
}
"""Each gives its slots with the heaviest ship's first."""


def _side_by_side(sizes: Sequence[int]) -> list[Slot]:
    """A block for each of several squadrons, the first in the middle."""
    width = max(ABREAST // len(sizes), 1)
    middles = [width * file for file in _outwards(len(sizes))]
    shift = round((max(middles) + min(middles)) / 2)
    return [
        (middle - shift + file, rank)
        for middle, size in zip(middles, sizes, strict=True)
        for file, rank in line(size, width)
    ]


@dataclass(frozen=True)
class Area:
    """A zone on its ground. It leaves out rocks, and whatever is in an enemy's zone too."""

    ground: Ground[Any]
    zone: Zone
    terrain: Sequence[Terrain] = ()
    rivals: Sequence["Area"] = ()

    @cached_property
    def front(self) -> Any:
        return on(self.ground, self.zone.front)

    def holds(self, at: Any) -> bool:
        is_open = self.ground.holds(at) and not rock_at(self.ground, self.terrain, at)
        return self._spans(at) and is_open and not any(rival._spans(at) for rival in self.rivals)

    def slot_of(self, at: Any) -> Slot:
        (x, y), (front_x, front_y) = self.ground.on_picture(at), self.ground.on_picture(self.front)
        along, across = self._axes
        x, y = x - front_x, y - front_y
        return (x * across[0] + y * across[1]) / self._step, -(x * along[0] + y * along[1]) / self.ground.spacing

    def place_of(self, slot: Slot) -> Any:
        """The place at a slot, in the zone or not."""
        x, y = self._on_picture(slot)
        if not isinstance(self.ground, Hexes):
            return plane.rounded(plane.on_map((x, y)))
        r = round(y / (sqrt(3) / 2))
        near = hexes.within((round(x - r / 2), r), 1)
        # Of two hexes as near, the one further back is in the zone.
        return min(near, key=lambda at: (round(dist(hexes.centre(at), (x, y)), 6), -self.slot_of(at)[1]))

    def free_place(self, wanted: Any, taken: Collection[Any]) -> Any:
        """The nearest to the one wanted that has room. It is outside the zone only if the zone is full."""

        def is_free(at: Any, gap: float = self.ground.spacing / 2) -> bool:
            return all(self.ground.distance(at, other) > gap for other in taken)

        if self.holds(wanted) and is_free(wanted):
            return wanted
        there = self.ground.on_picture(wanted)
        near = sorted(self._places, key=lambda at: round(dist(self.ground.on_picture(at), there), 6))
        squeezed = (at for at in near if is_free(at, 0))
        found = next(chain(filter(is_free, near), squeezed), None)
        return found or clear_place(self.ground, self.terrain, wanted, taken)

    @property
    def outline(self) -> Outline:
        side, front, back = ABREAST // 2 + _MARGIN, -_MARGIN, RANKS - 1 + _MARGIN
        corners = [(side, front), (side, back), (-side, back), (-side, front)]
        return plane.clipped([*map(self._on_picture, corners)], self.ground.picture.edge)

    def _spans(self, at: Any) -> bool:
        file, rank = self.slot_of(at)
        return abs(file) <= ABREAST // 2 + _MARGIN and -_MARGIN <= rank <= RANKS - 1 + _MARGIN

    def _on_picture(self, slot: Slot) -> Point:
        (x, y), (along, across) = self.ground.on_picture(self.front), self._axes
        left, back = slot[0] * self._step, slot[1] * self.ground.spacing
        return x + left * across[0] - back * along[0], y + left * across[1] - back * along[1]

    @cached_property
    def _axes(self) -> tuple[Point, Point]:
        """Ahead and to the left, on the picture, where y runs downwards."""
        angle = radians(self.zone.heading)
        return (cos(angle), -sin(angle)), (-sin(angle), -cos(angle))

    @property
    def _step(self) -> float:
        """Rows of hexes are closer together than the hexes of a row."""
        return sqrt(3) / 2 if isinstance(self.ground, Hexes) else self.ground.spacing

    @cached_property
    def _places(self) -> list[Any]:
        if isinstance(self.ground, Hexes):
            return list(filter(self.holds, hexes.within(self.front, ABREAST)))
        thirds = product(range(-3 * (ABREAST // 2), 3 * (ABREAST // 2) + 1), range(3 * (RANKS - 1) + 1))
        return list(filter(self.holds, (self.place_of((file / 3, rank / 3)) for file, rank in thirds)))


def areas(board: Any, zones: Mapping[Side, Sequence[Zone]], side: Side) -> list[Area]:
    rivals = [Area(board.ground, zone) for other, theirs in zones.items() if other != side for zone in theirs]
    return [Area(board.ground, zone, board.terrain, rivals) for zone in zones.get(side, ())]


def filled(area: Area, wanted: Sequence[Any], taken: Collection[Any]) -> Iterator[Any]:
    """A free place for each that is wanted."""
    taken = list(taken)
    for at in wanted:
        taken.append(area.free_place(at, taken))
        yield taken[-1]


def default_formation(
    own: Sequence[Area], squadrons: Mapping[str, str], taken: Collection[Any]
) -> list[tuple[str, Any, Zone]]:
    """Each ship's place and zone, given the squadron of each, heaviest first. Zones share them about evenly."""
    groups: dict[tuple[str, int], list[str]] = {}
    for number, (code, name) in enumerate(squadrons.items()):
        groups.setdefault((name, 0 if name else number % len(own)), []).append(code)
    shares: list[list[list[str]]] = [[] for _ in own]
    for group in groups.values():
        min(shares, key=lambda share: sum(map(len, share))).append(group)
    found: list[tuple[str, Any, Zone]] = []
    for area, share in zip(own, shares, strict=True):
        wanted = list(map(area.place_of, _side_by_side(list(map(len, share))))) if share else []
        places = filled(area, wanted, [*taken, *(at for _, at, _ in found)])
        found += [(code, at, area.zone) for code, at in zip(chain(*share), places, strict=True)]
    return found
