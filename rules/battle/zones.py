"""Secret deployment: where a side may place its ships before the first move, and where it has chosen to."""

from collections.abc import Mapping

from rules.battle.board import Side
from rules.battle.mission import Place
from rules.frozen import Frozen


class Zone(Frozen):
    """A strip of the map, which lies behind the middle of its front line. Ships in it face `heading`, in degrees."""

    front: Place
    heading: float


class Deploying(Frozen):
    """The zones are public. It lasts until the battle's first step."""

    zones: Mapping[Side, tuple[Zone, ...]]
    ships: tuple[str, ...]
    """Those that their players may place."""


class Position(Frozen):
    at: Place
    heading: float
    speed: int | None = None
    """None leaves it as it is."""


Positions = Mapping[str, Position]
