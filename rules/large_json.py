"""An export's JSON, a record at a time, so that a bad file is refused before it has been built in memory."""

import codecs
import json
import re
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json

from rules.refusal import Refusal

LARGEST_UNPACKED = 64 * 2**20
# Exports take about nine bytes a value, so this binds only on a file that is nothing but brackets and commas.
MOST_VALUES = 10_000_000

_PIECE = 2**16
_GZIP = zlib.MAX_WBITS + 16
_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


class Malformed(Exception):
    """It is not one JSON object in UTF-8, or one of its records is larger than any export's."""


@dataclass(frozen=True)
class RecordLimit:
    characters: int
    values: int

    def check(self, text: str) -> None:
        if len(text) > self.characters or (len(text) > self.values and values_in(text) > self.values):
            raise Malformed


def values_in(text: str) -> int:
    """At most this many. Parsing takes memory by the value, not by the byte."""
    return sum(map(text.count, ",[{"))


def parsed(record: str) -> Any:
    """Stricter than the json module, which lets through half a character and nesting by the hundred."""
    try:
        return from_json(record)
    except ValueError:
        raise Malformed from None


def _unpacked(content: bytes) -> Iterator[bytes]:
    """A gzip file's content, in pieces. The gzip module would take seconds over a file of empty members."""
    stream = zlib.decompressobj(_GZIP)
    try:
        for piece in _pieces(content):
            while unpacked_piece := stream.decompress(piece, _PIECE):
                yield unpacked_piece
                piece = stream.unconsumed_tail
            if stream.unused_data:
                break
    except zlib.error:
        raise _damaged() from None
    if stream.unused_data or not stream.eof:
        raise _damaged()


@dataclass(frozen=True)
class JsonFile:
    content: bytes
    is_gzipped: bool
    lists: Collection[str]
    """The fields whose items are records. Any other field is one record."""
    limit: RecordLimit

    def check_whole(self) -> None:
        """Far quicker than reading the records, so it comes first."""
        size = values = 0
        for piece in self._pieces():
            size += len(piece)
            values += values_in(piece.decode("latin-1"))
            if size > LARGEST_UNPACKED:
                raise Refusal("That file unpacks to over 64 MiB, which is more than any export holds.")
            if values > MOST_VALUES:
                raise Malformed

    def records(self) -> Iterator[tuple[str, str | None]]:
        """Each record's field and JSON. A list is announced by None before its items. Raises `Malformed`."""
        cursor = _Cursor(codecs.iterdecode(self._pieces(), "utf-8-sig"), self.limit)
        seen = set()
        for _ in cursor.items("{", "}"):
            field = parsed(cursor.value())
            if not isinstance(field, str) or field in seen or not cursor.took(":"):
                raise Malformed
            seen.add(field)
            if field in self.lists:
                yield field, None
                for _ in cursor.items("[", "]"):
                    yield field, cursor.value()
            else:
                yield field, cursor.value()
        if cursor.peek():
            raise Malformed

    def _pieces(self) -> Iterator[bytes]:
        return _unpacked(self.content) if self.is_gzipped else _pieces(self.content)


class _Cursor:
    """A place in a text of which only a little is held at a time."""

    def __init__(self, pieces: Iterator[str], limit: RecordLimit) -> None:
        self._pieces, self._limit = pieces, limit
        self._text, self._at = "", 0

    def items(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each item of a list or an object."""
        if not self.took(opening):
            raise Malformed
        if self.took(closing):
            return
        yield
        while self.took(","):
            yield
        if not self.took(closing):
            raise Malformed

    def took(self, mark: str) -> bool:
        is_next = self.peek() == mark
        self._at += is_next
        return is_next

    def peek(self) -> str:
        """The next character after any white space, or nothing at the end."""
        while (character := self._text[self._at : self._at + 1]) in " \t\r\n":
            space = _SPACE.match(self._text, self._at)
            assert space, "it may be empty"
            self._at = space.end()
            if self._at == len(self._text) and not self._read_more():
                return ""
        return character

    def value(self) -> str:
        self.peek()
        while (end := self._end_of_value()) is None:
            self._limit.check(self._text[self._at :])
            if not self._read_more():
                raise Malformed
        value, self._at = self._text[self._at : end], end
        self._limit.check(value)
        return value

    def _end_of_value(self) -> int | None:
        """None if it may go on in the next piece. Something always follows it, if only the file's closing brace."""
        try:
            _, end = _DECODER.raw_decode(self._text, self._at)
        except (ValueError, RecursionError):
            return None
        return end if end < len(self._text) else None

    def _read_more(self) -> bool:
        """Half as much again, so that a long record is not parsed once for every piece."""
        rest, more = self._text[self._at :], ""
        try:
            while len(more) <= len(rest) // 2 and (piece := next(self._pieces, "")):
                more += piece
        except UnicodeDecodeError:
            raise Malformed from None
        self._text, self._at = rest + more, 0
        return bool(more)


def _pieces(content: bytes) -> Iterator[bytes]:
    return (content[start : start + _PIECE] for start in range(0, len(content), _PIECE))


def _damaged() -> Refusal:
    return Refusal("That file is damaged, or is not gzipped as its name says. Download it again.")
