"""What the tz database says of a zone."""

from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.clocks.cities import place_key


@cache
def clock(zone: str) -> tzinfo:
    """`zone` is a name in the database, or a fixed offset such as UTC+05:30."""
    if zone.startswith(("UTC+", "UTC-")):
        return timezone(datetime.strptime(zone, "UTC%z").utcoffset() or timedelta())
    return ZoneInfo(zone)


def local_time(zone: str, now: int) -> str:
    return f"{datetime.fromtimestamp(now, clock(zone)):%H:%M on %A}"


@cache
def full_names() -> dict[str, str]:
    # The signs of Etc/GMT+1 and its kind are the reverse of what people expect.
    return {place_key(zone): zone for zone in sorted(available_timezones()) if "/" in zone and zone[:4] != "Etc/"}


@cache
def short_names() -> dict[str, str]:
    return {place_key(zone.rpartition("/")[2]): zone for zone in full_names().values()}


@cache
def seasons(zone: str) -> tuple[timedelta | None, ...]:
    """Zones that agree in January and July keep the same clock, as near as a reminder needs."""
    return tuple(moment.utcoffset() for moment in _midwinter_and_midsummer(zone))


@cache
def letters(zone: str) -> set[str]:
    """A zone's abbreviations. The tz database gives a number where there is no common one."""
    names = (moment.tzname() or "" for moment in _midwinter_and_midsummer(zone))
    return {name.lower() for name in names if name.isalpha()}


def _midwinter_and_midsummer(zone: str) -> list[datetime]:
    return [datetime(date.today().year, month, 15, tzinfo=ZoneInfo(zone)) for month in (1, 7)]
