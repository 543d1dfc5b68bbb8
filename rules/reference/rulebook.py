"""Each system's rules in our own words, which serve both `/rules` and the manual."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from rapidfuzz import fuzz, utils

from rules.battle.system import AnySystem
from rules.frozen import Frozen
from rules.library.stock import stock_designs
from rules.reference.rule import Rule
from rules.refusal import Refusal, quoted

UNOFFICIAL = "Quarterdeck is unofficial."


class Rulebook(Frozen):
    credit: str
    rules: tuple[Rule, ...]


@cache
def rulebook(system: AnySystem) -> Rulebook:
    written = Rulebook.model_validate(tomllib.loads((files("data") / system.id / "rulebook.toml").read_text("utf-8")))
    return written.but(rules=(*written.rules, *system.catalogue()))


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
    names = [_words(name) for name in (rule.title, *rule.also)]
    if wanted in names:
        return 200 - names.index(wanted)
    parts = wanted.split()
    if any(
        all(any(word.startswith(part.removesuffix("s") or part) for word in name.split()) for part in parts)
        for name in names
    ):
        return 100 + max(fuzz.ratio(wanted, name) for name in names) / 2
    misspelt = max(fuzz.ratio(wanted, each) for name in names for each in (name, *name.split()))
    mentioned = set(parts) <= set(_words(" ".join(text for _, text in rule.passages())).split())
    return misspelt if misspelt >= 75 else 60 * mentioned


def _words(text: str) -> str:
    return " ".join(utils.default_process(text).split())


def _designs(system: AnySystem) -> Iterator[Rule]:
    for each in stock_designs(system.id):
        yield Rule(section="Ships", title=each.design.name, design=f"{system.outline(each.design)}.")
