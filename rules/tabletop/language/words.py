"""From a typed line to orders, and from an order's words to the grammar's terminals."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken

Kind = Callable[[str], object]
"""What a word means as one kind of word, or None if it is not of that kind."""

_PIECE = re.compile(r"[0-9]+(?:\.[0-9]+)?|[a-z]+|.")


class Unreadable(Exception):
    """Its argument is the word that does not fit, or the whole order if that stops short."""


def one_of(*words: str) -> Kind:
    return {word: word for word in words}.get


def number(pattern: str) -> Kind:
    """Words of this shape, whose first group is a whole number."""
    return lambda word: int(found[1]) if (found := re.fullmatch(pattern, word)) else None


def split_orders(line: str, verbs: Sequence[str]) -> Iterator[list[str]]:
    """The words of each order, with commas as words. An order ends at `;`, a new line, or the next verb."""
    # The comma is all that tells “hold, fire” from “hold fire”.
    line = re.sub(r"(?: ?(?:,|\.(?![0-9])))+ ?", " , ", line.replace("hold,", "hold;")).replace("hold , ", "hold ")
    between = rf"[;\n]|(?:\b(?:and|then) (?:, )?)?(?<!hold )(?=\b(?:{'|'.join(verbs)})\b)"
    for order in re.split(between, line):
        if words := order.strip(" ,").removeprefix("move ").strip(" ,").split():
            yield words


class Grammar:
    """Reads a word as the first thing that it could be and that the order has a place for.

    So `e2` is a move and `m` a weapon only where one may stand, and a word of `filler` is skipped anywhere else.
    """

    def __init__(self, text: str, filler: Collection[str], ways: Collection[str]) -> None:
        self._lark = Lark(text, parser="lalr", lexer="basic", start="order")
        self._keywords = {terminal.pattern.value: terminal.name for terminal in self._lark.terminals}
        self._filler = filler
        self._way = re.compile("|".join([*sorted(ways, key=len, reverse=True), ".+"]))

    def parse(self, words: Sequence[str], kinds: Mapping[str, Kind]) -> Tree[Token]:
        parser: Any = self._lark.parse_interactive()

        def take(word: str, is_prefix: bool = False) -> bool:
            allowed = parser.choices()
            if is_prefix and "PREFIX" in allowed and (count := kinds["NUMBER"](word)) is not None:
                parser.feed_token(Token("PREFIX", count))
            elif (token := self._token(word, allowed, kinds)) is not None:
                parser.feed_token(token)
            elif word not in self._filler or not (parser.parser_state.value_stack or word == "and"):
                # Words may be run together, as in `p1+2`, `2e` and `flf`.
                pieces = _PIECE.findall(word)
                first, *others = pieces if len(pieces) > 1 else self._way.findall(word)
                return bool(others) and take(first, is_prefix=True) and all(map(take, others))
            return True

        failed = ""
        try:
            for failed in words:
                if not take(failed):
                    raise Unreadable(failed)
            failed = " ".join(words).replace(" ,", ",")
            tree: Tree[Token] = parser.feed_eof()
        except UnexpectedToken:
            raise Unreadable(failed) from None
        return tree

    def _token(self, word: str, allowed: Mapping[str, Any], kinds: Mapping[str, Kind]) -> Token | None:
        if self._keywords.get(word) in allowed:
            return Token(self._keywords[word], word)
        for name, kind in kinds.items():
            if name in allowed and (meaning := kind(word)) is not None:
                return Token(name, meaning)
        return None
