"""Fire orders as players type them: `fire B1 with 2 torpedo, best, hold flak`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.names import listed
from rules.refusal import Refusal, quoted
from rules.systems.loe.parts import words_of
from rules.tabletop.orders import BEST, TARGET, FireOrder, read_target

Armament = tuple[tuple[str, str], ...]
"""The short and full names of a ship's weapons."""

HOLD, ALPHA = "hold", "alpha"
VERBS = ("move", "fire", "close", "keep", "evade", "flee")

_FILLER = ("with", "and", "the")
_EVERYTHING = ("all", "everything", "rest")
_KEYWORD = re.compile(rf"{TARGET}|[0-9]{{1,3}}[x×]?|at|then|only|{HOLD}|{ALPHA}")

# These match an order after `_tokens` has turned each weapon into `@short`, and “all” or “rest” into `*`.
_WEAPON = r"(?:([0-9]+)[x×]? |\* )?@(\S+) (alpha )?+"
_NOT_AIMED_LATER = rf"(?:{_WEAPON}(?!at ))"
_CLAUSES = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<target>{HOLD}) (?P<weapons>{_NOT_AIMED_LATER}+)",
        rf"(?P<weapons>(?:{_WEAPON})+)(?:(?:at )?(?P<target>{TARGET}) (?:alpha )?)?",
        rf"(?:\* )?(?:alpha )?(?:at )?(?P<target>{TARGET}) (?:\* $)?(?:alpha )?(?P<weapons>{_NOT_AIMED_LATER}*)",
        r"(?P<target>)(?P<weapons>)(?:\* (?:alpha )?|alpha )",
    )
]


@dataclass(frozen=True)
class Aim:
    """With no weapon, it takes every fit that no other aim names. A target of `HOLD` keeps fits back."""

    target: str
    weapon: str | None = None
    fits: int | None = None
    alpha: bool = False

    def __str__(self) -> str:
        joiner = "with" if self.weapon and self.target != HOLD else None
        alpha = ALPHA if self.alpha else None
        return " ".join(str(part) for part in (self.target, joiner, self.fits, self.weapon, alpha) if part)


@dataclass(frozen=True)
class Fire(FireOrder[Aim]):
    """Fits that are held back are spelled last."""

    def __str__(self) -> str:
        if not self.aims:
            return "hold fire"
        aimed = ", ".join(str(aim) for aim in self.aims if aim.target != HOLD)
        reserves = "".join(f" then {target}" for target in self.reserves)
        held = "".join(f", {aim}" for aim in self.aims if aim.target == HOLD)
        only = " only" if self.only else ""
        return f"fire {aimed}{reserves}{only}{held}"


def is_order_word(word: str) -> bool:
    return word in (*VERBS, *_FILLER, *_EVERYTHING, "none", "position") or bool(_KEYWORD.fullmatch(word))


def read_aims(words: Sequence[str], armament: Armament) -> Fire:
    """The words after `fire`."""
    text = "".join(f"{token} " for token in _tokens(words, armament))
    reserves = tuple(map(read_target, re.findall(rf"(?<!\S)then (?:at )?({TARGET}) ", text)))
    only = "only" in text.split()
    text = re.sub(rf"(?<!\S)(?:then (?:at )?(?:{TARGET})|only) ", "", text)
    aims: list[Aim] = []
    while text:
        if not (found := next(filter(None, (clause.match(text) for clause in _CLAUSES)), None)):
            example = f", or “fire B1 with 1 {armament[0][0]}, best” to split" if armament else ""
            raise Refusal(f"{quoted(text.replace('@', ''))} is not an aim. Try “fire best” or “fire B1”{example}.")
        aims += _aims_in(found)
        text = text[found.end() :]
    if aims and all(aim.target == HOLD for aim in aims):
        raise Refusal(f"Say what the other weapons do, as in “{Fire((Aim(BEST), *aims))}”, or order “hold fire”.")
    return Fire(tuple(aims or [Aim(BEST)]), reserves, only)


def _aims_in(clause: re.Match[str]) -> Iterator[Aim]:
    target = HOLD if clause["target"] == HOLD else read_target(clause["target"] or BEST)
    for_all = ALPHA in clause[0].replace(clause["weapons"], "", 1).split()
    if not clause["weapons"]:
        yield Aim(target, alpha=for_all)
    for fits, weapon, alpha in re.findall(_WEAPON, clause["weapons"]):
        if fits and not int(fits):
            raise Refusal(f"Aim at least 1 {weapon}, or keep it back with “hold {weapon}”.")
        yield Aim(target, weapon, int(fits) if fits else None, target != HOLD and (for_all or bool(alpha)))


def _tokens(words: Sequence[str], armament: Armament) -> Iterator[str]:
    while words:
        used = 1
        if words[0] in _EVERYTHING:
            yield "*"
        elif _KEYWORD.fullmatch(words[0]):
            yield words[0]
        elif words[0] not in _FILLER:
            short, used = _leading_weapon(words, armament)
            yield f"@{short}"
        words = words[used:]


def _leading_weapon(words: Sequence[str], armament: Armament) -> tuple[str, int]:
    """The weapon that the most leading words name, and how many they are. Each may be the start of a word."""
    named: dict[str, str] = dict(armament)
    # A stored order must read the same whatever else the ship's names could mean.
    if words[0] in named and (len(words) == 1 or words[1] in named or is_order_word(words[1])):
        return words[0], 1
    known = {short: words_of(f"{short} {name}") for short, name in armament}
    used, fitting = 0, list(named)
    for word in words:
        typed = words_of(word)
        fewer = [each for each in fitting if all(_begins_one_of(part, known[each]) for part in typed)]
        if not (typed and fewer) or is_order_word(word):
            break
        used, fitting = used + 1, fewer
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
