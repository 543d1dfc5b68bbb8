"""Where a mission plan's places fall on one battle's ground."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.battle.mission import Edge, Place, Terrain
from rules.geometry.plane import Point, ahead, on_map
from rules.tabletop.ground import EDGES, Ground, Hexes, Plane
from rules.tabletop.places import under

# A fleet forms up round its start, so the map must hold a little more than the plan.
_ELBOW_ROOM = 1.1


@dataclass(frozen=True)
class Frame:
    ground: Ground[Any]
    anchor: Point
    """On the picture."""
    span: float

    @classmethod
    def fitted(cls, ground: Ground[Any], edge: Edge | None, span: float, places: Sequence[Place]) -> "Frame":
        """With as much of the span as keeps the places on the map."""
        frame = cls(ground, _anchor(ground, edge), span)
        while frame.span > 1 and not all(map(frame._has_room_at, places)):
            frame = replace(frame, span=0.95 * frame.span)
        return frame

    def place(self, at: Place, abreast: float = 0) -> Any:
        """`abreast` moves it north by so many ships' berths."""
        berth = 1 if isinstance(self.ground, Hexes) else 3
        x, y = on_map((at[0] * self.span, at[1] * self.span + abreast * berth))
        return under(self.ground, (self.anchor[0] + x, self.anchor[1] + y))

    def radius(self, spans: float) -> int:
        """On hexes, a radius of 0 is one hex and so already reaches half a hex."""
        length = spans * self.span
        return int(length) if isinstance(self.ground, Hexes) else max(1, round(length))

    def terrain(self, planned: Terrain) -> Terrain:
        return Terrain(type=planned.type, at=self.place(planned.at), radius=self.radius(planned.radius))

    def _has_room_at(self, at: Place) -> bool:
        return self.ground.holds(self.place((at[0] * _ELBOW_ROOM, at[1] * _ELBOW_ROOM)))


def _anchor(ground: Ground[Any], edge: Edge | None) -> Point:
    at = ground.on_picture(ground.middle) if isinstance(ground, Plane) else (0.0, 0.0)
    while edge and ground.holds(under(ground, further := ahead(at, -EDGES[edge], 1))):
        at = further
    return at
