"""When a player may be reminded, and whether they are here at all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.clocks.dates import read_day
from bot.clocks.tzdb import clock
from rules.battle.pacing import LONGEST_DEADLINE, read_length
from rules.frozen import Frozen
from rules.refusal import Refusal, quoted

_OFF = ("none", "off", "no", "back")
_UNIT = r"[0-9] ?([wdhm]|wks?|hrs?|mins?|(week|day|hour|minute|month|year)s?)(?![a-z])"


class Profile(Frozen):
    time_zone: str = "UTC"
    quiet: tuple[int, int] | None = None
    """From one minute of the local day until another."""
    away_until: int = 0
    reminders: bool = True

    def next_waking(self, now: int) -> int:
        """Now, or else when their quiet hours end."""
        if not self.quiet:
            return now
        local = datetime.fromtimestamp(now, clock(self.time_zone))
        (start, end), minute = self.quiet, local.hour * 60 + local.minute
        if (minute - start) % 1440 >= (end - start) % 1440:
            return now
        return int((local.replace(second=0) + timedelta(minutes=(end - minute) % 1440)).timestamp())

    @property
    def quiet_hours(self) -> str:
        return " to ".join(f"{minute // 60:02}:{minute % 60:02}" for minute in self.quiet) if self.quiet else "none"


@dataclass(frozen=True)
class Waiting:
    """A battle or a war that waits for the player. It holds only what its channel is told."""

    guild: int
    channel: int
    report: int | None
    """The post that asks for their orders, unless that is still to be sent."""
    title: str
    moment: str
    due_at: int | None
    paused: bool


@dataclass(frozen=True)
class Overview:
    profile: Profile
    now: int
    waiting: Sequence[Waiting]
    note: str = ""
    """How a new time zone was read."""

    @property
    def is_away(self) -> bool:
        return self.profile.away_until > self.now


def read_quiet_hours(typed: str) -> tuple[int, int] | None:
    if typed.strip().lower() in _OFF:
        return None
    hour = r"([01]?[0-9]|2[0-4])(?:[:.]?([0-5][0-9]))? ?(am|pm)?"
    found = re.fullmatch(rf"{hour} ?(?:-|–|to|until) ?{hour}", typed.strip().lower())
    if found and bool(found[3]) == bool(found[6]):
        start, end = _minute(*found.groups()[:3]), _minute(*found.groups()[3:])
        if start != end:
            return start, end
    raise Refusal(
        f"{quoted(typed)} is not a span of the day. Write it like 22-7, 22:30-07:00 or 10pm to 7am, or say none."
    )


def read_away(typed: str, now: int, time_zone: str) -> int:
    """A date is the day on which they are back."""
    text = typed.strip().lower()
    if text in _OFF:
        return 0
    if re.search(_UNIT, text):
        return now + (read_length(re.sub("^(in|for) ", "", text)) or 0)
    zone = clock(time_zone)
    local = datetime.fromtimestamp(now, zone).replace(tzinfo=None)
    back = read_day(typed, local.date())
    if not local < back <= local + timedelta(seconds=LONGEST_DEADLINE):
        why = "is more than a year away" if back > local else "has come already"
        raise Refusal(f"{back.day} {back:%B %Y} {why}. Give a day within the coming year, or say none if you are back.")
    return int(back.replace(tzinfo=zone).timestamp())


def _minute(hour: str, minute: str | None, half: str | None) -> int:
    hours = int(hour) % (12 if half else 24)
    if half == "pm":
        hours += 12
    return 60 * hours + int(minute or 0)
