"""Finds a ship's weapons in an order, by their short names, their full ones, or enough of either."""

import re
from collections.abc import Iterator, Sequence

from rules.names import listed
from rules.refusal import Refusal, quoted
from rules.systems.loe.parts import words_of
from rules.tabletop.language.words import Armament, target

ALPHA, SHOTS = "alpha", "shots"
VERBS = ("move", "fire", "close", "keep", "evade", "flee")
_KEYWORDS = (*VERBS, ALPHA, "with", "and", "the", "all", "everything", "rest", "at", "then", "only", "hold")


def is_order_word(word: str) -> bool:
    return word in (*_KEYWORDS, "none", "position") or bool(target(word) or re.fullmatch("[0-9]{1,3}[x×]?", word))


def with_short_names(line: str, armament: Armament) -> str:
    """A full name can hold a word of the order itself, as Greek fire projectors do, so it is changed first."""
    for short, name in sorted(armament, key=lambda weapon: -len(weapon[1])):
        for spelling in (name, *re.findall(r"^.+ fire\b", name, re.IGNORECASE)):
            words = spelling.lower().split()
            if len(words) > 1 and not all(map(is_order_word, words)):
                pattern = r"[\s-]+".join(map(re.escape, words))
                line = re.sub(rf"(?<![\w-]){pattern}(?![\w-])", short, line, flags=re.IGNORECASE)
    return line


def with_weapons_named(words: Sequence[str], armament: Armament) -> Iterator[str]:
    """The words of a fire order, with each weapon as its short name."""
    while words:
        word, used = words[0], 1
        if word != "," and not is_order_word(word):
            word, used = _leading_weapon(words, armament)
        yield word
        words = words[used:]


def _leading_weapon(words: Sequence[str], armament: Armament) -> tuple[str, int]:
    """The weapon that the most leading words name, and how many they are. Each may be the start of a word."""
    named: dict[str, str] = dict(armament)
    # A stored order must read the same whatever else the ship's names could mean.
    if words[0] in named and (len(words) == 1 or words[1] in (*named, ",") or is_order_word(words[1])):
        return words[0], 1
    known = {short: words_of(f"{short} {name}") for short, name in armament}
    used, fitting = 0, list(named)
    for word in words:
        typed = words_of(word)
        fewer = [each for each in fitting if all(_begins_one_of(part, known[each]) for part in typed)]
        if not (typed and fewer) or is_order_word(word):
            break
        used, fitting = used + 1, fewer
    if not used and re.fullmatch("its|on|of|dice|shots?|[x×][0-9]+", words[0]):
        return words[0], 1
    if not used:
        has = f"This ship has {listed(named)}" if named else "This ship has no weapon that can attack"
        raise Refusal(f"{quoted(words[0])} is neither a ship nor a weapon to aim. {has}. Try “fire best”.")
    phrase = " ".join(words[:used])
    fitting = [each for each in fitting if words_of(each) == words_of(phrase)] or fitting
    if len(fitting) > 1:
        raise Refusal(f"{quoted(phrase)} could be {listed(fitting, 'or')}. Say which.")
    return fitting[0], used


def _begins_one_of(typed: str, words: Sequence[str]) -> bool:
    return any(word == typed or (len(typed) > 2 and word.startswith(typed)) for word in words)
