"""Puts a roll that was written for another dice bot, or with words in it, into our spelling.

The result is only ever offered in a refusal. A guess that was rolled could give a wrong total unnoticed.
"""

import re
from collections.abc import Callable

from rules.refusal import quoted

_AFTER_DICE = r"(?<=[0-9%]) ?"
_END = r"(?![a-z])"

# What others write, and what we do.
_SPELLINGS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"^[/!.]?r(?:oll)? ", ""),
    (r"(?<![a-z])([0-9]*)w([0-9]+)", lambda found: f"{found[1]}d{found[2]}"),
    (rf"{_AFTER_DICE}- ?([0-9]*)([lh]){_END}", lambda found: f"d{found[2]}{found[1] or 1}"),
    (
        rf"{_AFTER_DICE}(d|k)(?:rop|eep) (?:the )?(l|h)(?:ow|igh)(?:est)?(?: ([0-9]+))?",
        lambda found: f"{found[1]}{found[2]}{found[3] or 1}",
    ),
    (r" ?cs ?>= ?([0-9]+)", r"t\1"),
    (r" ?cs ?> ?([0-9]+)", lambda found: f"t{int(found[1]) + 1}"),
    (r" ?df ?<= ?([0-9]+)", r"f\1"),
    (rf"{_AFTER_DICE}ie ?([0-9]+)", r"!>=\1"),
    (rf"{_AFTER_DICE}(?:ie|e|x|explode|exploding)(?=t[0-9]|$|[^a-z])(?! ?[0-9(]| ?d[0-9])", "!"),
    (r"^\+d([0-9]+|%)", r"2d\1kh1"),
    (rf"^1?d([0-9]+)([-+0-9 ]*?) ?(?:with )?adv(?:antage)?{_END}", r"2d\1kh1\2"),
    (rf"^1?d([0-9]+)([-+0-9 ]*?) ?(?:with )?dis(?:adv|advantage)?{_END}", r"2d\1kl1\2"),
    (r" (?:dc|tn|versus|against) ?([0-9]+)", r" vs \1"),
    (r"(?<!vs)(?<=[0-9d)]) ([0-9]+)\+$", r" vs \1"),
)

# A remark after a hash or in square brackets, or a word that is no part of the notation.
_WORDS = r"(?<= )#.*|\[[^]]*\]|(?<![^ ])(?!(?:vs|k[hl]|d[hlf]|ro)\b)[^\W\d_]{2}(?:[^\W\d]|['’:,.?!])*(?![^ ])"


def translation(text: str, is_notation: Callable[[str], bool]) -> str | None:
    """What to tell someone whose `text` is not notation, if it can be made so."""
    ours = text
    for theirs, replacement in _SPELLINGS:
        ours = re.sub(theirs, replacement, ours)
    dice = " ".join(re.sub(_WORDS, " ", ours).split())
    if dice == text or "d" not in dice or not is_notation(dice):
        return None
    words = " ".join(re.findall(_WORDS, ours))
    if words:
        return f"{quoted(words)} is not dice notation. Write {dice}, and put any words in the label option of /roll."
    return f"{quoted(text)} is spelt differently here. Write {dice} instead."
