"""The map. Every faction has the same sector, turned round the middle, so that no home is better than another."""

import math
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from random import Random
from typing import Annotated

from pydantic import Field

from rules.fields import Name
from rules.frozen import Frozen
from rules.library.stock_designs import read_data

WorldId = Annotated[int, Field(ge=0, le=16)]
"""Its place in the map's list."""

_MIDDLE_VALUE = 3
_HOME_VALUE = 2
# Of the gate and the two worlds on the rim, in any order.
_SECTOR_VALUES = ((1, 1, 2), (1, 2, 2), (1, 1, 3))
_SECTOR = 4


class World(Frozen):
    id: WorldId
    name: Name
    value: Annotated[int, Field(ge=1, le=3)]
    at: tuple[float, float]
    """Across and down a square, each from 0 to 1. A picture adds its own margin."""


class WarMap(Frozen):
    worlds: tuple[World, ...]
    lanes: tuple[tuple[WorldId, WorldId], ...]
    homes: tuple[WorldId, ...]
    at_sea: bool = False

    @property
    def noun(self) -> str:
        return "port" if self.at_sea else "world"

    def name(self, world: int) -> str:
        return self.worlds[world].name

    def neighbours(self, world: int) -> list[int]:
        return sorted(one + other - world for one, other in self.lanes if world in (one, other))

    def distances(self, start: int) -> dict[int, int]:
        """In lanes, to every world."""
        found, queue = {start: 0}, [start]
        for world in queue:
            for neighbour in self.neighbours(world):
                if neighbour not in found:
                    found[neighbour] = found[world] + 1
                    queue.append(neighbour)
        return found


@cache
def war_names(kind: str) -> tuple[str, ...]:
    return tuple(read_data(files("data") / "war.toml")[kind])


def generate_map(factions: int, seed: str, at_sea: bool = False) -> WarMap:
    """World 0 is the middle. Each sector has a home, a gate to the middle, and two worlds along the rim."""
    random = Random(f"{seed}/map")
    values = (_HOME_VALUE, *random.sample(random.choice(_SECTOR_VALUES), _SECTOR - 1))
    places = [(_MIDDLE_VALUE, (0.5, 0.5))]
    for sector in range(factions):
        for value, (along, radius) in zip(values, ((0, 1), (0, 0.5), (1 / 3, 1), (2 / 3, 1)), strict=True):
            angle = math.tau * (sector + along) / factions
            across, down = (1 + radius * math.sin(angle)) / 2, (1 - radius * math.cos(angle)) / 2
            places.append((value, (round(across, 3), round(down, 3))))
    names = random.sample(war_names("ports" if at_sea else "worlds"), len(places))
    return WarMap(
        worlds=tuple(World(id=id, name=names[id], value=value, at=at) for id, (value, at) in enumerate(places)),
        lanes=tuple(sorted(_lanes(factions, random))),
        homes=tuple(range(1, len(places), _SECTOR)),
        at_sea=at_sea,
    )


def _lanes(factions: int, random: Random) -> Iterator[tuple[int, int]]:
    # Counted from a sector's home: 1 is its gate, 2 and 3 its rim, and 4 and 5 the next sector's home and gate.
    lanes = [(0, 1), (0, 2), (2, 3), (3, 4), *random.choice(([(1, 2), (3, 5)], [(1, 2), (1, 3)], [(2, 5), (3, 5)]))]
    for first in range(0, _SECTOR * factions, _SECTOR):
        yield 0, first + 2
        for lane in lanes:
            low, high = sorted(1 + (first + end) % (_SECTOR * factions) for end in lane)
            yield low, high
