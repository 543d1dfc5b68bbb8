"""The many things that players call a weapon or a system, and the one word that orders use for each."""

import re

from rules.systems.fullthrust.design import Kind

BEAM_CLASSES = ("beam1", "beam2", "beam3", "beam4")
SYSTEMS = (*map(str, Kind), *BEAM_CLASSES)

_PHRASES = {
    r"fire ?con(?:trol)?s?": "fc",
    r"(?:salvo|missile) (launcher|rack)": r"\1",
    r"pulse torp": "torp",
    r"needle beam": "needle",
    r"buzz ?cutter(?: beam)?": "cutter",
    r"particle beam": "beam",
    r"graviton pulse": "graviton",
    r"submunitions? pack": "submunition",
    r"class[ -]?([1-4]) beam|beam[ -]([1-4])(?![0-9])": r"beam\1\2",
}
_PHRASE_PATTERNS = [(re.compile(rf"\b(?:{pattern})"), word) for pattern, word in _PHRASES.items()]
_INITIALS = ("ftl", "adfc", "pds", "adaf")
_SHORT = {"torp": "torpedo", "torpedoe": "torpedo", "sub": "submunition", "engine": "drive", "grav": "graviton"}


def in_single_words(text: str) -> str:
    """In lower case, with names such as “fire control” made one word, so that none is taken for an order."""
    text = re.sub(r"[^\S\n]+", " ", text.lower())
    for pattern, word in _PHRASE_PATTERNS:
        text = pattern.sub(word, text)
    return text


def singular(word: str) -> str:
    stem = word if word == Kind.PDS else word.removesuffix("s")
    return _SHORT.get(stem, stem)


def system_named(text: str) -> str | None:
    word = singular(in_single_words(text.replace("_", " ")).strip())
    return word if word in SYSTEMS else None


def title(system: str) -> str:
    """A system's name in a report."""
    if system in BEAM_CLASSES:
        return f"class {system[-1]} beam"
    return "fire control" if system == Kind.CONTROL else system.upper() if system in _INITIALS else system
