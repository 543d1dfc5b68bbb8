"""What crews are honoured for. A feat is a line of the ledger; a milestone follows from a total, as rank does."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import fsum

from rules.names import clean_name, key

MILESTONES = {"First kill": 1, "Ace": 5, "Scourge": 20}
"""The kills that each takes."""

_GIANT, _LONG_ODDS, _THREAD = 2, 1.5, 0.1
_HAT_TRICK, _FLEET = 3, 3


class Feat(StrEnum):
    GIANT_KILLER = "Giant killer"
    AGAINST_THE_ODDS = "Against the odds"
    HAT_TRICK = "Hat trick"
    PRIZE_TAKER = "Prize taker"
    SOLE_SURVIVOR = "Sole survivor"
    BY_A_THREAD = "By a thread"


HONOURS: tuple[str, ...] = (*(feat.value for feat in Feat), *reversed(MILESTONES))
"""All that can be earned, in the order in which they are told."""

CITATIONS: dict[str, str] = {
    Feat.GIANT_KILLER: "Beat a ship of twice the price",
    Feat.AGAINST_THE_ODDS: "Won at odds of 3 to 2 or worse",
    Feat.HAT_TRICK: "Three kills in one battle",
    Feat.PRIZE_TAKER: "Captured a ship",
    Feat.SOLE_SURVIVOR: "The only one of a fleet to return",
    Feat.BY_A_THREAD: "Came home on a tenth of the hull",
    **{
        title: f"{kills} kills" if kills > 1 else "Put an enemy out of the fight" for title, kills in MILESTONES.items()
    },
}


@dataclass(frozen=True)
class Honour:
    title: str
    times: int = 1

    def __str__(self) -> str:
        return self.title if self.times == 1 else f"{self.title} ×{self.times}"


@dataclass(frozen=True)
class Showing:
    """What is known of one ship's battle. A record from elsewhere leaves some of it out."""

    side: str
    points: float | None
    won: bool
    came_home: bool
    kills: int
    dearest_kill: float = 0
    """The price of the dearest ship that it is known to have beaten."""
    took_prize: bool = False
    health: float = 1


def feats(everyone: Sequence[Showing]) -> list[tuple[str, ...]]:
    """Each ship's, in the same order."""
    is_priced = all(each.points for each in everyone)
    sides = {side: [each for each in everyone if each.side == side] for side in {each.side for each in everyone}}
    alone, outmatched = set(), set()
    for side, ours in sides.items():
        if len(ours) >= _FLEET and sum(each.came_home for each in ours) == 1:
            alone.add(side)
        if is_priced and _worth(each for each in everyone if each.side != side) >= _LONG_ODDS * _worth(ours):
            outmatched.add(side)
    return [_feats_of(each, each.side in alone, each.side in outmatched) for each in everyone]


def _feats_of(ship: Showing, is_alone: bool, was_outmatched: bool) -> tuple[str, ...]:
    done = {
        Feat.GIANT_KILLER: ship.points and ship.dearest_kill >= _GIANT * ship.points,
        Feat.AGAINST_THE_ODDS: ship.won and ship.came_home and was_outmatched,
        Feat.HAT_TRICK: ship.kills >= _HAT_TRICK,
        Feat.PRIZE_TAKER: ship.took_prize,
        Feat.SOLE_SURVIVOR: ship.came_home and is_alone,
        Feat.BY_A_THREAD: ship.came_home and 0 < ship.health <= _THREAD,
    }
    return tuple(feat.value for feat, so in done.items() if so)


def milestones(before: int, after: int) -> Iterator[str]:
    """Those passed between two totals of kills, the highest first."""
    return (title for title, kills in reversed(MILESTONES.items()) if before < kills <= after)


def held(kills: int, awarded: Iterable[str]) -> list[Honour]:
    """A crew's honours, from its kills and the titles in its ledger. A GM's own come first, and milestones last."""
    times = Counter(awarded) | Counter(milestones(0, kills))
    titles = sorted(times, key=lambda title: HONOURS.index(title) if title in HONOURS else -1)
    return [Honour(title, times[title]) for title in titles]


def title_for(typed: str, awarded: Iterable[str]) -> str:
    """As it is spelled already, if it is a usual honour or one of these."""
    title = clean_name(typed)
    return next((each for each in (*HONOURS, *awarded) if key(each) == key(title)), title)


def _worth(ships: Iterable[Showing]) -> float:
    return fsum(each.points or 0 for each in ships)
