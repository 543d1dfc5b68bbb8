"""A war as it is shown: one reader's view, who is awaited, and where and how its battles are being fought."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.battle.pacing import Pacing
from rules.campaign.fleet import FleetShip
from rules.frozen import Frozen
from rules.war.state import Clash, Letter
from rules.war.view import PublicView


class Way(StrEnum):
    """Of fighting a war's battle."""

    CHAT = "chat"
    AUTOPILOT = "autopilot"
    TABLE = "table"


class Front(Frozen):
    """What is kept of a war's battle that is no part of the rules."""

    world: int
    votes: Mapping[Letter, Way] = {}
    by_autopilot: bool = False
    """Its deadline passed before it was begun, or the autopilot has fought it."""
    message: int | None = None
    """The post that has its buttons."""


@dataclass(frozen=True)
class FrontStatus:
    id: int
    turn: int
    world: int
    channel: int | None
    """Its thread, or the war's channel if it could have none. A battle between autopilots has neither."""
    way: Way | None
    """How it is being fought, once that is settled."""
    votes: Mapping[Letter, Way]


@dataclass(frozen=True)
class WarStatus:
    id: int
    guild: int
    channel: int
    is_open: bool
    """False once the war is over, or its lobby has closed."""
    view: PublicView
    """A `FactionView`, for a player who asks."""
    awaited: Sequence[str]
    """The players who have yet to say Ready, or how to fight a battle."""
    absent: Sequence[str]
    """Those for whom the autopilot stands in."""
    due_at: int | None
    pacing: Pacing
    fronts: Sequence[FrontStatus]
    """This turn's and the last's or, once the war is over, all of them."""
    veterans: Sequence[FleetShip] = ()
    """The ships that came through, once the war is over."""

    @property
    def paused(self) -> bool:
        return self.pacing.paused

    @property
    def people(self) -> list[str]:
        return [player.id for faction in self.view.factions.values() for player in faction.players]

    def clash_of(self, front: FrontStatus) -> Clash | None:
        """None if the war was ended in the middle of its turn."""
        clashes = (*self.view.clashes, *(clash for turn in self.view.history[-2:] for clash in turn.clashes))
        return next((each for each in clashes if (each.turn, each.world) == (front.turn, front.world)), None)
