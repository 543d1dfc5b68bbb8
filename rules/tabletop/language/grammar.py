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
        for word in words:
            if not self._feed(parser, word, kinds):
                raise refuse(word)
        try:
            tree = parser.feed_eof()
        except UnexpectedToken:
            raise refuse(" ".join(words).replace(" ,", ",")) from None
        return _built(tree, build)

    def _feed(self, parser: Any, word: str, kinds: Mapping[str, Kind]) -> bool:
        """False if the order has no place for the word."""
        if (token := self._token(word, parser.choices(), kinds)) is not None:
            return _takes(parser, token)
        has_begun = bool(parser.parser_state.value_stack)
        if word in self._filler and (has_begun or word == "and"):
            return True
        return self._feed_pieces(parser, word, kinds)

    def _feed_pieces(self, parser: Any, word: str, kinds: Mapping[str, Kind]) -> bool:
        """Words may be run together, as in `p1+2`, `2e` and `flf`."""
        pieces = _PIECE.findall(word)
        if len(pieces) == 1:
            pieces = self._way.findall(word)
        if len(pieces) == 1:
            return False
        count = kinds["NUMBER"](pieces[0])
        if count is not None and "PREFIX" in parser.choices() and _takes(parser, Token("PREFIX", count)):
            pieces = pieces[1:]
        return all(self._feed(parser, piece, kinds) for piece in pieces)

    def _token(self, word: str, allowed: Mapping[str, Any], kinds: Mapping[str, Kind]) -> Token | None:
        if self._keywords.get(word) in allowed:
            return Token(self._keywords[word], word)
        for name, kind in kinds.items():
            if name in allowed and (meaning := kind(word)) is not None:
                return Token(name, meaning)
        return None


def _takes(parser: Any, token: Token) -> bool:
    """An LALR parser can list a token among its choices and still refuse it."""
    try:
        parser.feed_token(token)
    except UnexpectedToken:
        return False
    return True


def _built(node: Tree[Token] | Token | None, build: Build) -> Any:
    if isinstance(node, Tree):
        return build(str(node.data), [_built(child, build) for child in node.children])
    return None if node is None else node.value
