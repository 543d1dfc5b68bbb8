"""A user's TOML or JSON file as plain fields, with keys in one spelling."""

import io
import json
import re
import tomllib
from typing import Any

from rules.refusal import Refusal, quoted

LARGEST_FILE = 2**20
DEEPEST = 12


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal("That file is over 1 MiB. A design takes under 1 KiB, so check that it is the right file.")


def read_document(content: bytes, filename: str) -> dict[str, Any]:
    check_size(len(content))
    kind = "JSON" if filename.lower().endswith(".json") else "TOML"
    try:
        # Text that was pasted from a chat or a web page often has no-break spaces in it.
        text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read().replace("\u00a0", " ")
        fields = json.loads(text, object_pairs_hook=_table) if kind == "JSON" else tomllib.loads(text)
        # JSON can spell half of a character, which nothing could store or send.
        json.dumps(fields, ensure_ascii=False, default=str).encode()
    except UnicodeError:
        raise Refusal("That file is not UTF-8 text. Save it as plain text with UTF-8 encoding.") from None
    except ValueError as error:
        raise Refusal(f"That file is not valid {kind}: {str(error)[:200]}.") from None
    except RecursionError:
        raise _too_deep() from None
    if not isinstance(fields, dict):
        raise Refusal("That file should hold one object, with a system and a ship's fields or a list of ships.")
    tidy: dict[str, Any] = _tidy(fields, DEEPEST)
    return tidy


def _tidy(value: Any, depth: int) -> Any:
    if depth < 0:
        raise _too_deep()
    if isinstance(value, dict):
        return _table([(field, _tidy(inner, depth - 1)) for field, inner in value.items()])
    return [_tidy(inner, depth - 1) for inner in value] if isinstance(value, list) else value


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for field, value in pairs:
        if (spelled := re.sub(r"[\s-]+", "_", field.strip().lower())) in table:
            raise Refusal(f"The field {quoted(spelled)} is given twice. Keep one.")
        table[spelled] = value
    return table


def _too_deep() -> Refusal:
    return Refusal(f"That file nests more than {DEEPEST} levels deep, which no design needs.")
