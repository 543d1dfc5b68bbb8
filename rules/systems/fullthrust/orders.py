"""The orders other than written moves, each with its standard spelling."""

from dataclasses import dataclass
from typing import ClassVar

from rules.geometry.plane import Point
from rules.systems.fullthrust.arcs import figure
from rules.systems.fullthrust.plots import HOLD, Written
from rules.tabletop.goals import Go, Leave, Seek
from rules.tabletop.orders import BEST, Dash, Fire, Keep, spelled
from rules.tabletop.stations import Follow

FIRST = "first"
"""A flag on a fire order, which moves the ship up its side's queue."""


def _spot(where: str | Point) -> str:
    return where if isinstance(where, str) else f"{figure(where[0])} {figure(where[1])}"


@dataclass(frozen=True)
class Share:
    """`amount` is in the pool's own unit, or in energy if `raw`. None is the rest."""

    pool: str
    amount: int | None
    raw: bool = False

    def __str__(self) -> str:
        text = f"{self.pool} {'rest' if self.amount is None else self.amount}"
        return f"{text}e" if self.raw else text


@dataclass(frozen=True)
class Power:
    """With no shares, the ship splits its energy as it thinks best."""

    kind: ClassVar[str] = "power"
    shares: tuple[Share, ...] = ()

    def __str__(self) -> str:
        return f"power {spelled(*self.shares) or 'auto'}"

    def share(self, pool: str) -> Share | None:
        return next((share for share in self.shares if share.pool == pool), None)


@dataclass(frozen=True)
class Mission:
    """A group's order: attack, escort, keep, to, return, hold, evade or flee."""

    kind: ClassVar[str] = "fly"
    verb: str
    target: str | Point = ""
    range: int = 0
    only: bool = False
    sprint: bool = True

    def __str__(self) -> str:
        only = "only" if self.only else ""
        no_sprint = "" if self.sprint else "no sprint"
        return spelled(self.verb, self.range, _spot(self.target), only, no_sprint)


@dataclass(frozen=True)
class Launch:
    """With no count, as many groups as the ship can launch."""

    kind: ClassVar[str] = "launch"
    count: int | None = None
    mission: Mission = Mission("attack", BEST)

    def __str__(self) -> str:
        if self.count == 0:
            return "launch none"
        return spelled("launch", self.count, self.mission if self.mission != Launch.mission else "")


NO_LAUNCH = Launch(0)


@dataclass(frozen=True)
class Recover:
    """Calls a ship's groups home, and holds its course for them."""

    kind: ClassVar[str] = "launch"

    def __str__(self) -> str:
        return "recover"


@dataclass(frozen=True)
class Allotment:
    """Something named in a list, and how many salvos, dice or parties it gets."""

    what: str | Point
    count: int | None = None

    def __str__(self) -> str:
        at = "" if isinstance(self.what, str) else "at"
        # “beam 3” would read back as a class 3 beam.
        count = f"x{self.count}" if self.count and self.what == "beam" else self.count
        return spelled(at, _spot(self.what), count)


@dataclass(frozen=True)
class Salvos:
    kind: ClassVar[str] = "salvo"
    allotments: tuple[Allotment, ...] = ()

    def __str__(self) -> str:
        return f"salvo {', '.join(map(str, self.allotments))}" if self.allotments else "hold salvos"

    def added_to(self, earlier: "Salvos") -> "Salvos":
        """A number of salvos at one ship leaves those counted out to others."""
        if not (self.allotments and all(each.count for each in self.allotments)):
            return self
        named = {each.what for each in self.allotments}
        kept = (each for each in earlier.allotments if each.count and each.what not in named)
        return Salvos((*kept, *self.allotments))


@dataclass(frozen=True)
class Defend:
    """Allotments are served first: a group, `fighters`, `salvos`, or a ship to cover. `none` holds fire."""

    kind: ClassVar[str] = "defend"
    allotments: tuple[Allotment, ...] = ()
    beams: bool | None = None
    """Whether class 1 beams join in. None leaves it to the ship."""

    def __str__(self) -> str:
        beams = {True: "with beams", False: "no beams", None: ""}[self.beams]
        return spelled("defend", ", ".join(map(str, self.allotments)) or "auto", beams)


@dataclass(frozen=True)
class Repair:
    kind: ClassVar[str] = "repair"
    allotments: tuple[Allotment, ...] = ()

    def __str__(self) -> str:
        return f"repair {', '.join(map(str, self.allotments)) or 'auto'}"


Move = Written | Keep | Dash | Seek
AnyOrder = Move | Fire | Power | Mission | Launch | Recover | Salvos | Defend | Repair


def as_mission(order: Move | Mission) -> Mission | None:
    """What a move means to a fighter group, if anything."""
    match order:
        case Mission():
            return order
        case Keep(range=0):
            return Mission("attack", order.target)
        case Keep():
            return Mission("keep", order.target, order.range)
        case Go():
            return Mission("to", (round(order.to[0], 1), round(order.to[1], 1)))
        case Follow():
            return Mission("escort", order.leader)
        case Leave():
            return Mission("flee")
        case Dash():
            return Mission(order.way)
    return Mission("hold") if order == HOLD else None
