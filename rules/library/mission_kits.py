"""What each system adds to the stock missions, as its `missions.toml` gives it."""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic import JsonValue

from rules.battle.board import Design
from rules.frozen import Frozen
from rules.library.designs import inspect_file
from rules.library.mission_plans import Role
from rules.library.stock_designs import data_files, read_data


class WardClass(Frozen):
    """A design that serves as a freighter or a depot."""

    design: Mapping[str, Any]
    """A design file's fields, with any parts of its own."""
    suits: float
    """The size of side A's fleet that one such ship suits, as a share of the system's usual points."""
    setup: Mapping[str, JsonValue] = {}

    def read(self, system: str) -> Design:
        return inspect_file({"system": system, **self.design}).blueprints()[0].design


class MissionKit(Frozen):
    sizes: tuple[float, ...]
    """Side A's fleets that the odds are given for, smallest first, as shares of the system's usual points."""
    odds: Mapping[str, tuple[float, ...]]
    """By mission: side B's points for each of side A's, at each size. A mission that is left out is even."""
    stretch: Mapping[str, float] = {}
    """By mission: what its span is multiplied by."""
    freighters: tuple[WardClass, ...]
    depot: tuple[WardClass, ...]

    def odds_at(self, mission: str, size: float) -> float:
        """Between two sizes, in proportion. Beyond the first or the last, as for that one."""
        if mission not in self.odds:
            return 1
        for (small, low), (large, high) in pairwise(zip(self.sizes, self.odds[mission], strict=True)):
            if size <= large:
                return low + (high - low) * max(0, size - small) / (large - small)
        return self.odds[mission][-1]

    def classes(self, role: Role) -> tuple[WardClass, ...]:
        return self.freighters if role == "freighters" else self.depot


def has_missions(system: str) -> bool:
    return "missions" in data_files(system, ".")


@cache
def mission_kit(system: str) -> MissionKit:
    return MissionKit.model_validate(read_data(data_files(system, ".")["missions"]))
