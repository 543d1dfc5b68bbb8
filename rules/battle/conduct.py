"""How a battle is kept moving: its deadline, who has gone quiet, and what waits to be agreed.

None of this is part of play, so none of it is undone or replayed.
"""

import re
from collections.abc import Collection, Mapping
from typing import Self

from rules.battle.proposals import Proposal
from rules.frozen import Frozen
from rules.names import counted
from rules.refusal import Refusal, quoted

MINUTE, HOUR, DAY = 60, 3600, 86400
USUAL_DEADLINE = 2 * DAY
LONGEST_DEADLINE = 365 * DAY
MISSES_FOR_A_STAND_IN = 2
IDLE_DEADLINES_TO_PAUSE = 3
REMINDERS_A_PHASE = 2
UNATTENDED_WAITS = 30

_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE}
_LENGTH = r"([0-9]{1,4}(?:\.[0-9]{1,2})?) ?(weeks?|wks?|w|days?|d|hours?|hrs?|h|minutes?|mins?|m)(?![a-z]),? ?(?:and )?"


class Conduct(Frozen):
    deadline: int | None = None
    """Seconds for each wait."""
    is_usual: bool = False
    """Nobody chose the deadline, so it follows how many people play."""
    began_without_gm: bool = False
    paused: bool = False
    misses: Mapping[str, int] = {}
    idle_deadlines: int = 0
    last_acted_in: int | None = None
    """The wait in which a person last did anything."""
    moved_on_at: int = 0
    """When the battle came to its present wait, in Unix seconds."""
    on_autopilot: tuple[str, ...] = ()
    at_helm: tuple[str, ...] = ()
    """Those who have taken the helm of this battle although they are marked away."""
    reminded_in: str = ""
    reminded: tuple[str, ...] = ()
    have_seen_all: tuple[str, ...] = ()
    seeing_all: tuple[str, ...] = ()
    """Those of them who are still GMs."""
    proposals: int = 0
    proposal: Proposal | None = None
    earlier_seeds: tuple[str, ...] = ()

    def for_people(self, people: int) -> Self:
        return self.but(deadline=USUAL_DEADLINE if people > 1 else None) if self.is_usual else self

    def acted(self, player: str, wait: int) -> Self:
        misses = {who: missed for who, missed in self.misses.items() if who != player}
        return self.but(misses=misses, idle_deadlines=0, last_acted_in=wait)

    def missed(self, players: Collection[str], wait: int) -> Self:
        idle = 0 if self.last_acted_in == wait else self.idle_deadlines + 1
        misses = {**self.misses, **{player: self.misses.get(player, 0) + 1 for player in players}}
        return self.but(misses=misses, idle_deadlines=idle, paused=idle >= IDLE_DEADLINES_TO_PAUSE)

    def gone_away(self, player: str) -> Self:
        return self.but(at_helm=tuple(who for who in self.at_helm if who != player))

    def is_unattended(self, wait: int) -> bool:
        """A refereed battle has no round limit, so autopilots left to themselves would play for ever."""
        return wait - (self.last_acted_in or 0) >= UNATTENDED_WAITS

    def has_gone_quiet(self, player: str) -> bool:
        return self.misses.get(player, 0) >= MISSES_FOR_A_STAND_IN

    def stand_ins(self, people: Collection[str], away: Collection[str]) -> set[str]:
        """For whom the autopilot acts at once. If all are absent it waits, rather than finish their game."""
        asked = {player for player in people if player in self.on_autopilot}
        absent = {player for player in people if player in away or self.has_gone_quiet(player)} - asked
        return asked | absent if len(asked | absent) < len(people) or not absent else set()


def read_length(typed: str) -> int | None:
    text = " ".join(typed.lower().split())
    if text in ("none", "off", "no", "never", "0"):
        return None
    if not re.fullmatch(f"(?:{_LENGTH}){{1,4}}", text):
        raise Refusal(f"{quoted(typed)} is not a length of time. Write it like 24h, 2 days or 1d 12h, or say none.")
    units = {name[0]: seconds for name, seconds in _UNITS.items()}
    seconds = round(sum(float(number) * units[unit[0]] for number, unit in re.findall(_LENGTH, text)))
    if not MINUTE <= seconds <= LONGEST_DEADLINE:
        raise Refusal("Give a length from a minute to a year, or say none.")
    return seconds


def spell_length(seconds: int | None) -> str:
    parts, left = [], seconds or 0
    for name, length in _UNITS.items():
        whole, left = divmod(left, length)
        parts += [counted(whole, name)] * bool(whole)
    return " ".join(parts) or "none"


def reminder_times(due: int, length: int) -> tuple[int, int]:
    """Half way, and shortly before the end."""
    return due - length // 2, due - min(length // 8, 3 * HOUR)
