"""A battle's export, read an entry at a time. Checking it needs no more, and a bad one is never built in memory."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from rules.large_json import JsonFile, Malformed, RecordLimit, parsed
from rules.refusal import Refusal

MOST_ENTRIES = 200_000

# The largest battle's roster is within the first, and its busiest phase within the second.
_ACTION = RecordLimit(characters=2 * 2**20, values=100_000)
_REPORT = RecordLimit(characters=4 * 2**20, values=400_000)
_HEADING = {"format", "version", "system", "seeds"}


class LogFile(Sequence[dict[str, Any]]):
    """The entries of the log. Each use reads them afresh, and raises a `Refusal` if it comes to any damage."""

    def __init__(self, content: bytes, is_gzipped: bool) -> None:
        self._file = JsonFile(content, is_gzipped, {"log"}, _REPORT)

    def heading(self) -> dict[str, Any]:
        """The export's other fields."""
        fields = {}
        try:
            self._file.check_whole()
        except Malformed:
            raise not_a_battle() from None
        for field, value in self._values():
            if field != "log":
                fields[field] = value
            if fields.keys() == _HEADING:
                return fields
        raise not_a_battle()

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (value for field, value in self._values() if field == "log")

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, index: Any) -> Any:
        is_from_the_start = isinstance(index, int) and index >= 0
        return list(islice(self, index + 1) if is_from_the_start else self)[index]

    def _values(self) -> Iterator[tuple[str, Any]]:
        try:
            for number, (field, text) in enumerate(self._file.records()):
                if text is None:
                    continue
                value = parsed(text)
                is_entry = field == "log" and isinstance(value, dict)
                if not (is_entry or field in _HEADING) or number > MOST_ENTRIES:
                    raise Malformed
                if not (is_entry and value.get("kind") == "report"):
                    _ACTION.check(text)
                yield field, value
        except Malformed:
            raise not_a_battle() from None


def not_a_battle() -> Refusal:
    return Refusal("That is not a battle that this version can read. Use the file from /battle export.")
