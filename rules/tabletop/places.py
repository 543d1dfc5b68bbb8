"""A mission's places on a battle's ground."""

from collections.abc import Collection, Iterator, Sequence
from math import dist
from typing import Any

from rules.battle.battle_setup import BattleSetup, placing
from rules.battle.mission import Place, Terrain
from rules.geometry import hexes, plane
from rules.refusal import Refusal
from rules.tabletop.ground import Ground, Hexes


def on(ground: Ground[Any], place: Place) -> Any:
    """The place as the ground keeps it, or a refusal that gives the map's size."""
    at = (int(place[0]), int(place[1])) if isinstance(ground, Hexes) else place
    if at != place:
        raise Refusal(f"{_written(place)} is not a hex. Give whole numbers. The map {ground.extent}.")
    if not ground.holds(at):
        raise Refusal(f"{_written(place)} is off the map, which {ground.extent}. Move it on.")
    return at


def under(ground: Ground[Any], point: plane.Point) -> Any:
    """The place, on the map or off it, that `on_picture` puts nearest to a point."""
    if not isinstance(ground, Hexes):
        return round(point[0]), round(-point[1])
    r = point[1] / hexes.centre((0, 1))[1]
    near = hexes.within((round(point[0] - r / 2), round(r)), 1)
    return min(near, key=lambda at: round(dist(hexes.centre(at), point), 6))


def rock_at(ground: Ground[Any], terrain: Sequence[Terrain], at: Any) -> Terrain | None:
    return next((each for each in terrain if each.type == "rock" and ground.meets(each, at, at)), None)


def clear_place(ground: Ground[Any], terrain: Sequence[Terrain], wanted: Any, taken: Collection[Any] = ()) -> Any:
    """The nearest place to the one wanted that is on the map, in no rock and, where that matters, not taken."""
    for at in _outwards(ground, wanted):
        if ground.holds(at) and not rock_at(ground, terrain, at) and (ground.crowds or at not in taken):
            return at
    raise Refusal("terrain: the rocks leave no room for the ships. Take some out, or make them smaller.")


def check_places(ground: Ground[Any], battle_setup: BattleSetup) -> None:
    """Refuses a place that is off the map or in a rock, naming it as a scenario file does."""
    mission = battle_setup.mission
    for number, each in enumerate(mission.terrain, 1):
        _check(ground, (), f"terrain {number}", each.at, each.radius)
    for side, starts in mission.starts.items():
        for number, start in enumerate(starts, 1):
            _check(ground, mission.terrain, f"Side {side}, starts {number}", start.at)
    for side in battle_setup.sides:
        for number, goal in enumerate((each for each in mission.objectives if each.side == side), 1):
            if goal.at:
                _check(ground, mission.terrain, f"Side {side}, objectives {number}", goal.at, goal.radius)
    for entry in battle_setup.entries:
        if at := placing(entry).at:
            _check(ground, mission.terrain, f"{entry.name}, setup", at)


def _check(
    ground: Ground[Any], terrain: Sequence[Terrain], field: str, place: Place, radius: float | None = None
) -> None:
    try:
        at = on(ground, place)
    except Refusal as refusal:
        raise Refusal(f"{field} at: {refusal}") from None
    if rock := rock_at(ground, terrain, at):
        inside = f"is inside the rock at {_written(rock.at)}, whose radius is {rock.radius:g}"
        raise Refusal(f"{field} at: {_written(place)} {inside}. Move one of them. The map {ground.extent}.")
    if radius is None:
        return
    if not (radius or isinstance(ground, Hexes)):
        raise Refusal(f"{field} radius: it has none, so no ship could be in it. Give one, as in radius = 5.")
    if radius > (most := ground.span // 2):
        raise Refusal(f"{field} radius: {radius:g} is too large, since the map {ground.extent}. Give {most} or less.")
    if isinstance(ground, Hexes) and radius % 1:
        raise Refusal(f"{field} radius: {radius:g} will not do. Give a whole number of hexes.")


def _outwards(ground: Ground[Any], at: Any) -> Iterator[Any]:
    yield at
    if isinstance(ground, Hexes):
        yield from hexes.within(at, ground.span)
        return
    for gap in range(1, ground.span, 2):
        yield from (plane.rounded(plane.ahead(at, heading, gap)) for heading in range(0, 360, 30))


def _written(place: Place) -> str:
    return f"[{place[0]:g}, {place[1]:g}]"
