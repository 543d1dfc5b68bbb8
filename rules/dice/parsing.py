"""From what a player typed to a syntax tree."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from rules.dice.dialects import translation
from rules.dice.limits import MAX_CHARACTERS, MAX_NUMBER, MAX_REPEATS
from rules.dice.mistakes import explain
from rules.dice.pools import Modifier, build_pool
from rules.dice.tree import Expression, Negation, Notation, Operation, Operator, Pool
from rules.refusal import Refusal, quoted

_KEEP_OR_DROP = {
    "k": "keep_highest",
    "kh": "keep_highest",
    "kl": "keep_lowest",
    "dh": "drop_highest",
    "d": "drop_lowest",
    "dl": "drop_lowest",
}


@lru_cache(maxsize=1024)
def parse(text: str) -> Notation:
    """The tree for `text`, or a Refusal that says what to type instead."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(
            f"That roll is {len(text):,} characters long, and the limit is {MAX_CHARACTERS}. "
            "Split it into shorter rolls."
        )
    text = " ".join(text.lower().replace("−", "-").replace("×", "*").split())
    try:
        return cast(Notation, _parser().parse(text))
    except UnexpectedCharacters as error:
        stopped = error.pos_in_stream
    except UnexpectedToken as error:
        stopped = len(text) if error.token.type == "$END" else error.token.start_pos
    raise Refusal(translation(text, _is_notation) or explain(text[:stopped], text[stopped:]))


def _is_notation(text: str) -> bool:
    try:
        _parser().parse(text)
    except (UnexpectedCharacters, UnexpectedToken, Refusal):
        return False
    return True


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("notation.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", transformer=_TreeBuilder())


@v_args(inline=True)
class _TreeBuilder(Transformer[Token, Notation]):
    """One method for each name on the right of an arrow in the grammar."""

    def once(self, expression: Expression, against: str | None) -> Notation:
        return Notation(expression, None, _against(against) if against else None)

    def repeated(self, times: str, expression: Expression, against: str | None) -> Notation:
        if not 1 <= int(times) <= MAX_REPEATS:
            raise Refusal(f"A roll can be repeated from 1 to {MAX_REPEATS:,} times, as in 6#4d6.")
        return Notation(expression, int(times), _against(against) if against else None)

    def operation(self, left: Expression, sign: str, right: Expression) -> Operation:
        return Operation(left, cast(Operator, str(sign)), right)

    def negation(self, operand: Expression) -> Negation:
        return Negation(operand)

    def constant(self, digits: str) -> int:
        return _number(digits)

    def pool(self, dice: str, *modifiers: Modifier) -> Pool:
        size, _, sides = dice.replace(" ", "").partition("d")
        return build_pool(_number(size or "1"), sides or "6", modifiers)

    def reroll(self, comparison: str | None, face: str) -> Modifier:
        return Modifier("reroll", _number(face), str(comparison or "="))

    def explode(self, sign: str, lowest: str | None = None) -> Modifier:
        return Modifier("explode", _number(lowest) if lowest else None, ">=", compound=sign.startswith("!!"))

    def keep_or_drop(self, letters: str, how_many: str | None) -> Modifier:
        return Modifier(_KEEP_OR_DROP[letters], _number(how_many or "1"))

    def target(self, face: str) -> Modifier:
        return Modifier("target", _number(face))

    def failure(self, face: str) -> Modifier:
        return Modifier("failure", _number(face))


def _against(words: str) -> int:
    number = _number(re.sub("[^0-9]", "", words))
    return -number if "-" in words else number


def _number(digits: str) -> int:
    number = int(digits)
    if number > MAX_NUMBER:
        raise Refusal(f"{quoted(digits)} is too large. Use numbers up to {MAX_NUMBER:,}.")
    return number
