"""A change to a battle that waits for its players' consent."""

from typing import Annotated, Literal

from pydantic import Field

from rules.battle.record import Ruling, Withdrew
from rules.frozen import Frozen


class NewDeadline(Frozen):
    kind: Literal["deadline"] = "deadline"
    by: str
    length: int | None


class Pause(Frozen):
    kind: Literal["pause"] = "pause"
    by: str
    is_ruling: bool = False


class Resume(Frozen):
    kind: Literal["resume"] = "resume"
    by: str


class WarCorrection(Frozen):
    """Of a treasury if it has `points`, of a position if it has `to`, and otherwise of a world's holder."""

    kind: Literal["correction"] = "correction"
    by: str
    reason: str
    faction: str | None
    points: float | None = None
    world: int | None = None
    to: int | None = None


class TakeBack(Frozen):
    """Of the result of one of a war's battles, by its number in the campaign."""

    kind: Literal["take back"] = "take back"
    by: str
    battle: str


Request = Annotated[Ruling | Withdrew | NewDeadline | Pause | Resume, Field(discriminator="kind")]
WarRequest = Annotated[Request | WarCorrection | TakeBack, Field(discriminator="kind")]


class Proposal(Frozen):
    number: int
    wait: int
    request: WarRequest
    needed: tuple[tuple[str, ...], ...]
    """One player from each of these groups has yet to agree."""
    asker: str = ""
    """An id, since the request's `by` is only a name, which two people can share."""
    message: int | None = None
    """The post that has its buttons, once that is sent."""
    text: str = ""
    """What that post says."""
