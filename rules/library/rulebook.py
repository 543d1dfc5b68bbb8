"""Each system's rules in our own words, which serve both `/rules` and the manual."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from rapidfuzz import fuzz, utils

from rules.battle.mission import TerrainType
from rules.battle.system import AnySystem
from rules.frozen import Frozen
from rules.library.stock_designs import stock_designs
from rules.reference.rule import Rule
from rules.refusal import Refusal, quoted

UNOFFICIAL = "Quarterdeck is unofficial."

_FILLERS = {
    "a",
    "an",
    "the",
    "to",
    "of",
    "how",
    "what",
    "is",
    "do",
    "does",
    "i",
    "my",
    "work",
    "works",
    "rule",
    "rules",
}


class Rulebook(Frozen):
    credit: str
    terrain_in_brief: Mapping[TerrainType, str] = {}
    rules: tuple[Rule, ...]


@cache
def rulebook(system: AnySystem) -> Rulebook:
    written = Rulebook.model_validate(tomllib.loads((files("data") / system.id / "rulebook.toml").read_text("utf-8")))
    return written.but(rules=(*written.rules, *_shared_rules(), *system.catalogue()))


@cache
def _shared_rules() -> list[Rule]:
    written = tomllib.loads((files("data") / "rulebook.toml").read_text("utf-8"))
    return [Rule.model_validate(rule) for rule in written["rules"]]


def matches(system: AnySystem, typed: str) -> list[Rule]:
    """The rules that a loose name might mean, the likeliest first. With nothing typed, all of them."""
    wanted = _words(typed[:100])
    if not wanted:
        return [] if typed.strip() else list(rulebook(system).rules)
    scored = [(_fit(wanted, rule), rule) for rule in (*rulebook(system).rules, *_designs(system))]
    return [rule for score, rule in sorted(scored, key=lambda each: -each[0]) if score >= 60]


def look_up(system: AnySystem, typed: str) -> list[Rule]:
    if found := matches(system, typed):
        return found
    raise Refusal(f"{system.name} has no rule like {quoted(typed)}. Try another word, or pick from the list.")


def _fit(wanted: str, rule: Rule) -> float:
    names, stemmed = _names(rule.title, *rule.also)
    if wanted in names:
        return 200 - names.index(wanted)
    parts, stems = _parts(wanted)
    if stems in stemmed:
        return 175 - stemmed.index(stems)
    if any(all(_has_word(name, part) for part in parts) for name in names):
        return 100 + max(fuzz.ratio(wanted, name) for name in names) / 2
    misspelt = max(fuzz.ratio(wanted, each) for name in names for each in (name, *name.split()))
    if misspelt >= 75:
        return misspelt
    named = frozenset().union(*stemmed)
    if stems <= named | _mentioned(rule):
        return 60 + 10 * len(stems & named) / len(stems)
    return 0


@cache
def _names(*written: str) -> tuple[Sequence[str], Sequence[frozenset[str]]]:
    """Each in plain words, and as its stems."""
    names = [_words(name) for name in written]
    return names, [frozenset(map(_stem, name.split())) for name in names]


@lru_cache(maxsize=16)
def _parts(wanted: str) -> tuple[Sequence[str], frozenset[str]]:
    """The words that matter, and their stems."""
    parts = [word for word in wanted.split() if word not in _FILLERS] or wanted.split()
    return parts, frozenset(map(_stem, parts))


def _has_word(name: str, typed: str) -> bool:
    """What was typed may be cut short, or have another ending."""
    start, stem = typed.removesuffix("s") or typed, _stem(typed)
    return any(word.startswith(start) or _stem(word) == stem for word in name.split())


@cache
def _mentioned(rule: Rule) -> frozenset[str]:
    return frozenset(map(_stem, _words(" ".join(text for _, text in rule.passages())).split()))


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """What “dodge”, “dodged” and “dodging” have in common, or “ram” and “ramming”."""
    stem = re.sub("(?<=...)(ing|ed|ies|es|e|s|y)$", "", word)
    return re.sub(r"(?<=..)(.)\1$", r"\1", stem)


@lru_cache(maxsize=4096)
def _words(text: str) -> str:
    return " ".join(utils.default_process(text).split())


@cache
def _designs(system: AnySystem) -> Sequence[Rule]:
    outline = system.shipyard.outline
    designs = (each.design for each in stock_designs(system.id))
    return [Rule(section="Ships", title=design.name, design=f"{outline(design)}.") for design in designs]
