"""A campaign: its calendar, its house rules and its history."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from rules.fields import Name
from rules.frozen import Frozen

MOST_GMS = 25

Text = Annotated[str, Field(max_length=600)]
Number = Annotated[int, Field(ge=0, le=10**9)]
Time = Annotated[int, Field(ge=0, le=2**35)]
"""Unix seconds."""
MemberId = Annotated[str, Field(pattern=r"^(?:[0-9]{1,20}|guest-[0-9a-f]{12})$")]


@dataclass(frozen=True)
class Member:
    id: MemberId
    name: Annotated[str, Field(min_length=1, max_length=80)]


class HouseRules(Frozen):
    carried_damage: bool = Field(True, description="Damage and spent stores carry into the next battle")
    crews_escape: bool = Field(False, description="A destroyed ship's crew escapes, and can move to another")
    autopilot_counts: bool = Field(True, description="Battles against the autopilot earn experience")
    approval: bool = Field(False, description="New and refitted ships wait for a GM's approval")
    research: bool = Field(False, description="Designs may use only the research that a GM has granted")


class Charter(Frozen):
    """What there is one of in a campaign. A casual one has no name and no GM."""

    name: Name | None = None
    month: Number = 1
    game_masters: Annotated[tuple[MemberId, ...], Field(max_length=MOST_GMS)] = ()
    settings: HouseRules = HouseRules()
    research: Mapping[MemberId, tuple[Text, ...]] = {}


class Campaign(Charter):
    id: int


class Before(Frozen):
    """What a battle changed about a ship, so that it can be put back."""

    ship: Number
    lost: bool
    damage: Mapping[str, JsonValue] | None
    damage_after: Mapping[str, JsonValue] | None


Placing = Literal["won", "drawn", "lost"]


class Engagement(Frozen):
    """A battle in the history, whether it was fought here or elsewhere."""

    placings: tuple[tuple[Member, Placing], ...]
    changed: tuple[Before, ...] = ()
    prizes: tuple[Number, ...] = ()


class Happening(Frozen):
    """An entry of the history. A battle that is taken back keeps its entry and loses its engagement."""

    id: Number
    at: Time
    month: Number
    text: Text
    engagement: Engagement | None = None


@dataclass
class Standing:
    name: str
    won: int = 0
    drawn: int = 0
    lost: int = 0


@dataclass(frozen=True)
class Notice:
    """What a command did, in plain text. It is announced if it concerns more than the caller's own ships."""

    text: str
    announced: bool = False
    details: Sequence[tuple[str, str]] = ()
    entry: int = 0
    """Its number in the history, if it is there."""


def standings(engagements: Sequence[Engagement]) -> list[Standing]:
    table: dict[str, Standing] = {}
    for engagement in engagements:
        for member, placing in engagement.placings:
            row = table.setdefault(member.id, Standing(member.name))
            row.name = member.name
            setattr(row, placing, getattr(row, placing) + 1)
    return sorted(table.values(), key=lambda row: (-row.won, -row.drawn, row.lost))
