"""Feeds an order's words to lark."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken

from rules.refusal import Refusal
from rules.tabletop.language.words import Kind

Build = Callable[[str, list[Any]], Any]
"""Makes something of a rule, given its name and its parts."""

_PIECE = re.compile(r"[0-9]+(?:\.[0-9]+)?|[a-z]+|.")


class Grammar:
    """Reads a word as the first thing that it could be and that the order has a place for.

    So `e2` is a move and `m` a weapon only where one may stand, and a word of `filler` is skipped anywhere else.
    """

    def __init__(self, text: str, filler: Collection[str], ways: Collection[str]) -> None:
        self._lark = Lark(text, parser="lalr", lexer="basic", start="order")
        self._keywords = {terminal.pattern.value: terminal.name for terminal in self._lark.terminals}
        self._filler = filler
        self._way = re.compile("|".join([*sorted(ways, key=len, reverse=True), ".+"]))

    def parse(
        self, words: Sequence[str], kinds: Mapping[str, Kind], build: Build, refuse: Callable[[str], Refusal]
    ) -> Any:
        """`refuse` is given the word that does not fit, or the whole order if that stops short."""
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
                    raise refuse(failed)
            failed = " ".join(words).replace(" ,", ",")
            tree = parser.feed_eof()
        except UnexpectedToken:
            raise refuse(failed) from None
        return _built(tree, build)

    def _token(self, word: str, allowed: Mapping[str, Any], kinds: Mapping[str, Kind]) -> Token | None:
        if self._keywords.get(word) in allowed:
            return Token(self._keywords[word], word)
        for name, kind in kinds.items():
            if name in allowed and (meaning := kind(word)) is not None:
                return Token(name, meaning)
        return None


def _built(node: Tree[Token] | Token | None, build: Build) -> Any:
    if isinstance(node, Tree):
        return build(str(node.data), [_built(child, build) for child in node.children])
    return None if node is None else node.value
