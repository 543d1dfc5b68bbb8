"""A campaign's ships and crews, as they are between battles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import JsonValue

from rules.battle.system import AnySystem
from rules.campaign.ranks import Rank

MOST_SHIPS_A_PLAYER = 100


@dataclass(frozen=True)
class Member:
    id: str
    name: str


@dataclass(frozen=True)
class FleetShip:
    id: int
    name: str
    owner: str
    owner_name: str
    system: AnySystem
    design: Mapping[str, JsonValue] | None
    """None for a ship that is tracked here but only ever fights elsewhere."""
    battles: int
    kills: int
    fighting_in: int | None
    """The channel of the battle that it is in."""

    @property
    def rank(self) -> Rank:
        return self.system.ladder(None).rank(self.battles)

    @property
    def design_name(self) -> str:
        return str(self.design["name"]) if self.design else "no design"


@dataclass(frozen=True)
class Deed:
    """A line of a crew's service record. `at` is in Unix seconds."""

    at: int
    note: str
    battles: int
    kills: int


@dataclass(frozen=True)
class Campaign:
    id: int
    name: str | None
    """None for a casual campaign, which has no GM either."""
    game_masters: tuple[str, ...]


@dataclass(frozen=True)
class CampaignStatus:
    campaign: Campaign
    ships: Sequence[FleetShip]
    battles_fought: int
    open_in: Sequence[int]
    """The channels and threads with a lobby or a battle now."""
