"""The world's large cities, and the names that find them. The table is read when it is first wanted."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_SHORT_FORMS = {
    "st": "saint",
    "nyc": "new york",
    "uae": "united arab emirates",
    **dict.fromkeys(("us", "usa"), "united states"),
    **dict.fromkeys(("uk", "britain", "england", "scotland", "wales"), "united kingdom"),
}
_PLAIN_LETTERS = str.maketrans("łøđı", "lodi", "'’‘ʻ.")


class City(NamedTuple):
    name: str
    zone: str
    population: int
    country: str
    country_code: str
    state: str  # Only in the United States.
    state_code: str
    also: str  # Keys of its other names, with commas between them.

    @property
    def label(self) -> str:
        return f"{self.name}, {self.state or self.country}"


def place_key(name: str) -> str:
    """What spellings of a place have in common, whatever their case, accents and punctuation."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    words = re.findall(r"[^\W_]+", letters.translate(_PLAIN_LETTERS))
    return " ".join(_SHORT_FORMS.get(word, word) for word in words if word != "the")


@cache
def cities() -> tuple[City, ...]:
    """The largest first, as in every list here."""
    _credit, *lines = (files("data") / "cities.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return tuple(City(name, zone, int(population), *rest) for name, zone, population, *rest in rows)


@cache
def by_name() -> dict[str, list[City]]:
    def names(city: City) -> set[str]:
        name = place_key(city.name)
        # Frankfurt am Main is Frankfurt to most people.
        return {name, re.sub(" (am|an der|im|on|upon|de|del|do) .*", "", name)}

    return _index(names)


@cache
def by_other_name() -> dict[str, list[City]]:
    return _index(lambda city: city.also.split(","))


@cache
def by_region() -> dict[str, list[City]]:
    """By country or state."""
    key = cache(place_key)
    return _index(lambda city: (key(city.country), key(city.state)))


def namesakes(key: str) -> tuple[list[City], str]:
    """The cities that the first words of `key` name, and the words that are left."""
    words = key.split()
    for length in range(len(words), 0, -1):
        name = " ".join(words[:length])
        if found := by_name().get(name) or by_other_name().get(name):
            return found, " ".join(words[length:])
    return [], key


def is_in(city: City, region: str) -> bool:
    return region in map(place_key, (city.country, city.country_code, city.state, city.state_code))


def _index(keys: Callable[[City], Iterable[str]]) -> dict[str, list[City]]:
    found = defaultdict(list)
    for city in cities():
        for key in set(keys(city)) - {""}:
            found[key].append(city)
    return dict(found)
