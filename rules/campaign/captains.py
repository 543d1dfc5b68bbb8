"""Names for captains."""

from rules.names import clean_name

_GIVEN = """
Ada Bram Chidi Dara Emeka Freya Goran Hana Idris Juno Kenji Leila Mateo Nadia Oskar Priya Quinn Rosa Soren Tamsin Umar
Vera Wen Ximena Yusuf Zofia Anouk Bashir Cora Dmitri Esme Farid Greta Hugo Ines Jonas Kaia Luca Mirela Nils Oriel Pavel
Rhea Sanjay Thea Ulla Viktor
"""
_STEMS = """
Ash Black Cal Dun Ever Fair Gar Hart Iron Kings Lang Mar North Oak Pen Raven Stan Thorn Under Vane Winter Yar Bram
"""
_ENDINGS = "by wick ford more ley croft well ton wood holt combe"
# No two of the lengths share a factor, so counting through all three at once meets every name before any repeats.
_PARTS = [words.split() for words in (_GIVEN, _STEMS, _ENDINGS)]
_BETWEEN_CREWS, _BETWEEN_CAMPAIGNS = 1009, 7919


def captain_name(crew: int, campaign: int = 0) -> str:
    """Always the same for the same numbers, and different for each of a campaign's crews."""
    place = crew * _BETWEEN_CREWS + campaign * _BETWEEN_CAMPAIGNS
    given, stem, ending = (words[place % len(words)] for words in _PARTS)
    return f"{given} {stem}{ending}"


def chosen_name(typed: str) -> str:
    """Less any “Captain”, which is put before it wherever it is shown."""
    name = clean_name(typed)
    title, _, rest = name.partition(" ")
    return clean_name(rest) if rest and title.casefold() == "captain" else name
