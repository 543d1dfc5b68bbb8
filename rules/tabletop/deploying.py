"""What `deploy` comes to: `deploy wedge`, `deploy -8, 2`, `deploy line at 6, 20 speed 8` or `deploy reset`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from typing import Any, cast

from rules.battle.view import AnyView
from rules.battle.zones import Position
from rules.geometry import hexes, plane
from rules.names import key, listed
from rules.refusal import Refusal, quoted
from rules.tabletop.deployment import Deployment
from rules.tabletop.formations import FORMATIONS, Area, areas, filled
from rules.tabletop.ground import Hexes

RESET = "reset"
_WORDS = re.compile(
    rf"(?:(?:in |as )?(?:an? )?(?P<formation>{'|'.join(FORMATIONS)})(?: abreast)?,? ?)?"
    r"(?:(?:at |to )?(?P<at>\(?[-+−0-9][-+−0-9., ]*?\)?),? ?)?(?:(?:at )?(?:speed|velocity) (?P<speed>[0-9]{1,4}))?"
)
_HEX_ARROWS = {"← W": 3, "↖ NW": 2, "↗ NE": 1, "→ E": 0, "↙ SW": 4, "↘ SE": 5}
_ARROWS = {"← W": 180, "↑ N": 90, "↓ S": 270, "→ E": 0}
_FURTHEST_HOP = 4
_SPEED_STEP = 2


@dataclass(frozen=True)
class Placement:
    """Some of a player's ships, as they are to be placed."""

    view: AnyView
    codes: Sequence[str]

    @classmethod
    def of(cls, view: AnyView, codes: Sequence[str]) -> "Placement":
        """Any that the player may not place are left out, unless that is all of them."""
        if not view.deploying:
            raise Refusal("Only ships that you brought yourself deploy, and only before the first move of round 1.")
        if not (movable := [code for code in codes if code in view.to_deploy]):
            raise Refusal(f"{codes[0]} is not yours to place. You can deploy {listed(view.to_deploy)}.")
        return cls(view, movable)

    def positions(self, typed: str) -> Mapping[str, Position | None]:
        """None puts a ship back in the default formation."""
        words = key(typed).rstrip(".")
        if words in (RESET, "default"):
            return dict.fromkeys(self.codes)
        if not (words and (found := _WORDS.fullmatch(words))):
            speed = ", “deploy speed 4”" if self._rules.speeds else ""
            raise Refusal(
                f"{quoted(f'deploy {typed}'.strip())} is not a way to deploy. Give a formation "
                f"({listed(FORMATIONS, 'or')}) or a place: “deploy wedge”, “{self._to(self._anchor)}”{speed}."
            )
        at = self._ground.read(found["at"]) if found["at"] else None
        places = self._formed(found["formation"], at) if found["formation"] else self._moved(at or self._anchor)
        return {
            code: Position(
                at=place,
                heading=self._area_of(place).zone.heading,
                speed=int(found["speed"]) if found["speed"] else self._rules.speed_of(self._ship(code)),
            )
            for code, place in places.items()
        }

    def shifts(self) -> dict[str, str]:
        """Each way on the compass, with the order that moves them there in the same shape, if there is room."""
        ways = _HEX_ARROWS if isinstance(self._ground, Hexes) else _ARROWS
        return {label: next(self._hops(way), "") for label, way in ways.items()}

    def speed_changes(self) -> dict[str, str]:
        speed, speeds = self._rules.speed_of(self._ship(self.codes[0])), self._rules.speeds
        if speed is None:
            return {}
        changes = {"Slower": max(speed - _SPEED_STEP, speeds[0]), "Faster": min(speed + _SPEED_STEP, speeds[-1])}
        return {label: "" if to == speed else f"deploy speed {to}" for label, to in changes.items()}

    def to_next_zone(self) -> str:
        if len(self._areas) < 2:
            return ""
        following = self._areas[(self._areas.index(self._area_of(self._anchor)) + 1) % len(self._areas)]
        return f"deploy line {_written(following.front)}"

    def _formed(self, formation: str, at: Any) -> dict[str, Any]:
        """Unless they are sent somewhere, ships form up where they are, in each zone that has any."""
        places: dict[str, Any] = {}
        for area in [self._require_area(at)] if at else self._areas:
            here = [code for code in self.codes if at or self._area_of(self._ship(code).at) is area]
            if not here:
                continue
            files = [area.slot_of(self._ship(code).at)[0] for code in here]
            middle, front = area.slot_of(at) if at else (round(fsum(files) / len(files)), 0)
            wanted = [area.place_of((middle + file, front + rank)) for file, rank in FORMATIONS[formation](len(here))]
            ships = self._rules.heaviest_first(self.view.sight, here)
            places |= zip(ships, filled(area, wanted, [*self._others, *places.values()]), strict=True)
        return places

    def _moved(self, at: Any) -> dict[str, Any]:
        """The first goes to that place, and the rest keep their shape as nearly as there is room to."""
        if at == self._anchor:
            return {code: self._ship(code).at for code in self.codes}
        area = self._require_area(at)
        if len(self.codes) == 1:
            return {self.codes[0]: at}
        return dict(zip(self.codes, filled(area, self._shape_at(at), self._others), strict=True))

    def _hops(self, way: int) -> Iterator[str]:
        """They pass over ships and rocks that are in the way."""
        ground = self._ground
        for steps in range(1, _FURTHEST_HOP + 1):
            if isinstance(ground, Hexes):
                at: Any = hexes.ahead(self._anchor, way, steps)
            else:
                at = plane.rounded(plane.ahead(self._anchor, way, steps * ground.spacing))
            shape, area = self._shape_at(at), self._area_of(at)
            if all(map(area.holds, shape)) and list(filled(area, shape, self._others)) == shape:
                yield self._to(at)

    def _shape_at(self, at: Any) -> list[Any]:
        x, y = at[0] - self._anchor[0], at[1] - self._anchor[1]
        places = (self._ship(code).at for code in self.codes)
        return [(round(place[0] + x, 2), round(place[1] + y, 2)) for place in places]

    def _require_area(self, at: Any) -> Area:
        area = self._area_of(at)
        if not area.holds(at):
            why = "in a rock" if self.view.sight.terrain_at(at) == "rock" else "outside your zone"
            nearest = self._to(area.free_place(at, self._others))
            raise Refusal(f"({_written(at)}) is {why}. The nearest legal order is “{nearest}”.")
        return area

    def _area_of(self, at: Any) -> Area:
        return min(self._areas, key=lambda area: (not area.holds(at), self._ground.distance(at, area.front)))

    def _ship(self, code: str) -> Any:
        return self.view.sight.ships[code]

    @staticmethod
    def _to(at: Any) -> str:
        return f"deploy {_written(at)}"

    @property
    def _anchor(self) -> Any:
        return self._ship(self.codes[0]).at

    @cached_property
    def _others(self) -> list[Any]:
        ships = (ship for ship in self.view.sight.afloat() if ship.vitals.is_ship and ship.entry is not None)
        return [ship.at for ship in ships if ship.code not in self.codes]

    @cached_property
    def _areas(self) -> list[Area]:
        assert self.view.deploying
        return areas(self.view.sight, self.view.deploying.zones, self._ship(self.codes[0]).side)

    @property
    def _ground(self) -> Any:
        return self.view.sight.ground

    @property
    def _rules(self) -> Deployment[Any, Any]:
        return cast(Deployment[Any, Any], self.view.system.deployment)


def _written(at: Any) -> str:
    return f"{at[0] + 0:g}, {at[1] + 0:g}"
