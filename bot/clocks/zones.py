"""Finds a time zone from a city, a country, an abbreviation or an offset.

The first call reads the table of cities and every zone's rules, so call these away from the event loop.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import timedelta, timezone
from functools import cache
from itertools import islice
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bot.clocks.cities import City, by_name, by_other_name, by_region, cities, is_in, namesakes, place_key
from bot.clocks.tzdb import full_names, letters, seasons, short_names
from rules.names import listed
from rules.refusal import Refusal, quoted

_LONGEST = 100
_FAR_LARGER = 5  # A place with this many times its namesake's people is the one that is meant.
_OFFSET = r"(?:utc|gmt)? ?([-+]) ?([0-9]{1,2})(?:[:.]?(00|30|45)|\.(5|75))?"
_MINUTES = {"5": 30, "75": 45}

# The zones that their abbreviations usually mean, with any names that the tz database does not give them.
_USUAL = {
    "America/New_York": ["ET", "Eastern"],
    "America/Chicago": ["CT", "Central"],
    "America/Denver": ["MT", "Mountain"],
    "America/Los_Angeles": ["PT", "Pacific", "LA", "SF"],
    "America/Halifax": ["Atlantic"],
    "America/Sao_Paulo": ["BRT"],
    "Europe/London": ["British"],
    "Europe/Berlin": ["Central European"],
    "Europe/Athens": ["Eastern European"],
    "Europe/Lisbon": ["Western European"],
    "Asia/Bangkok": ["ICT"],
    "Asia/Manila": ["PHT"],
    "Asia/Singapore": ["SGT"],
    "Australia/Sydney": ["AET", "Australian Eastern"],
    "Pacific/Auckland": ["NZT"],
}


class Found(NamedTuple):
    zone: str
    """A name in the tz database, or a fixed offset such as UTC+05:30."""
    note: str = ""
    """How the words were read, in plain text."""


def read_time_zone(typed: str) -> Found:
    text = " ".join(typed[:_LONGEST].lower().replace("−", "-").replace("–", "-").split())
    if text in ("utc", "gmt", "z", "zulu", "greenwich mean time") or re.match(r"(utc|gmt)? ?[-+]", text):
        return _fixed(text)
    key = re.sub("( (standard|daylight|summer))? time( ?zone)?$", "", place_key(text))
    if zone := full_names().get(key):
        return Found(zone)
    if key in _abbreviations() or key in _usual():
        return _abbreviated(key, typed)
    if key in by_name():
        return _one_of(by_name()[key] + by_region().get(key, []), typed, short_names().get(key))
    if zone := short_names().get(key):
        return Found(zone)
    if key in by_region():
        return _one_of(by_region()[key], typed)
    named, region = namesakes(key)
    if there := [city for city in named if not region or is_in(city, region)]:
        return _one_of(there, typed)
    raise Refusal(f"There is no time zone or large city called {quoted(typed)}. {_hint(key, named)}")


def suggested(typed: str, most: int) -> dict[str, str]:
    """Answers that begin as `typed` does, each with its zone. What it means as it stands comes first."""
    key = place_key(typed[:_LONGEST])
    if not key:
        return {zone: zone for zone in ["UTC", *_USUAL]}
    found = {}
    with suppress(Refusal):
        meant = read_time_zone(typed).zone
        found[typed.strip()] = meant
    starting = (city for name, named in by_name().items() if name.startswith(key) for city in named)
    near = [*_abbreviations().get(key, ()), *sorted(starting, key=lambda city: -city.population)]
    for city in (near or by_region().get(key) or by_other_name().get(key) or namesakes(key)[0])[:most]:
        found.setdefault(city.label, city.zone)
    found |= {zone: zone for name, zone in full_names().items() if f" {key}" in f" {name}"}
    return dict(islice(found.items(), most))


def _fixed(text: str) -> Found:
    minutes = 0
    if "+" in text or "-" in text:
        found = re.fullmatch(_OFFSET, text)
        if found:
            sign, hours, past, fraction = found.groups()
            minutes = int(sign + "1") * (60 * int(hours) + (_MINUTES[fraction] if fraction else int(past or 0)))
        if not found or not -12 * 60 <= minutes <= 14 * 60:
            raise Refusal(f"{quoted(text.upper())} is not an offset. Give one from UTC-12 to UTC+14, like UTC+5:30.")
    zone = str(timezone(timedelta(minutes=minutes)))
    return Found(zone, f"{zone} never changes for summer time. If your clocks do, give your city instead.")


def _abbreviated(key: str, typed: str) -> Found:
    using = _abbreviations().get(key, [])
    if key not in _usual():
        if len(using) > 1:
            raise _ambiguous(typed, using)
        return _one_of(using, typed)
    zone = _usual()[key]
    elsewhere = [city for city in using if seasons(city.zone) != seasons(zone)]
    return Found(zone, _read_as(typed, zone, elsewhere))


def _one_of(named: Sequence[City], typed: str, own_zone: str | None = None) -> Found:
    """The largest city's zone, unless a namesake on another clock is nearly as likely and it names no zone itself."""
    by_clock = defaultdict(list)
    for city in named:
        by_clock[seasons(city.zone)].append(city)
    first, *others = sorted(by_clock.values(), key=_people, reverse=True)
    rivals = [group[0] for group in others]
    if others and first[0].zone != own_zone and _people(first) < _FAR_LARGER * _people(others[0]):
        raise _ambiguous(typed, [first[0], *rivals])
    return Found(first[0].zone, _read_as(typed, first[0].label, rivals))


def _ambiguous(typed: str, among: Sequence[City]) -> Refusal:
    return Refusal(f"{quoted(typed)} fits more than one time zone. Say which: {_choices(among)}.")


def _read_as(typed: str, meaning: str, rivals: Sequence[City]) -> str:
    read = f"Read {quoted(typed)} as {meaning}." if place_key(typed) != place_key(meaning) else ""
    if not rivals:
        return read
    other = rivals[0].zone if rivals[0].label == meaning else rivals[0].label
    return f"{read} If you meant “{other}”, give that instead.".strip()


def _hint(key: str, named: Sequence[City]) -> str:
    if named:
        return f"Did you mean {_choices(named)}? If not, give a larger city nearby."
    if near := process.extractOne(key, list(by_name()), scorer=fuzz.ratio, score_cutoff=80):
        return f"Did you mean {by_name()[near[0]][0].name}? If not, give a larger city nearby."
    return "Give a large city nearby, such as London, an abbreviation such as EST, or an offset such as UTC+1."


def _choices(among: Sequence[City]) -> str:
    """Each can be typed back as it stands. Two cities of one name in one country are told apart by their zones."""
    labels = [city.label for city in among]
    return listed((f"“{city.label if labels.count(city.label) == 1 else city.zone}”" for city in among[:4]), "or")


def _people(group: Iterable[City]) -> int:
    return sum(city.population for city in group)


@cache
def _abbreviations() -> dict[str, list[City]]:
    """For each abbreviation, the largest city of each clock that uses it."""
    found: dict[str, dict[object, City]] = defaultdict(dict)
    for city in cities():
        for key in letters(city.zone):
            found[key].setdefault(seasons(city.zone), city)
    return {key: list(by_clock.values()) for key, by_clock in found.items()}


@cache
def _usual() -> dict[str, str]:
    """The earlier zone has an abbreviation that two share, so PST is Los Angeles and not Manila."""
    return {key: zone for zone in reversed(_USUAL) for key in (*letters(zone), *map(place_key, _USUAL[zone]))}
