"""Changes to good input that keep most of its shape, and so get past the first check."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

_NUMBERS = [0, -1, 1, 2, 7, 31, 1000, 2**31, 10**30, 0.5, 1e308, float("inf"), float("nan")]
_TEXTS = ["", " ", "A", "B1", "all", "٣", "²", "İ", "\x00", "\ud800", "x" * 300, "9" * 5000]
_VALUES: list[object] = [*_NUMBERS, *_TEXTS, None, True, [], {}, [[]], [{}], [None], {"name": 1}]


def spoil(sample: bytes, others: Sequence[bytes], random: Random) -> bytes:
    """A file has some of its fields changed, and anything else some of its words."""
    try:
        fields = json.loads(sample) if sample.startswith(b"{") else tomllib.loads(sample.decode())
        return _spoil_fields(fields, random) if fields else _spoil_words(sample, others, random)
    except (ValueError, TypeError, RecursionError):
        return _spoil_words(sample, others, random)


def _spoil_words(sample: bytes, others: Sequence[bytes], random: Random) -> bytes:
    words = _words(sample)
    for _ in range(random.randint(1, 3)):
        odd = str(random.choice([*_NUMBERS, *_TEXTS])).encode(errors="replace")
        at = random.randint(0, len(words))
        words[at : at + random.randint(0, 1)] = random.choice(
            [[], [odd], [b"; " + random.choice(others)], [random.choice(_words(random.choice(others)))]]
        )
    return b"".join(words)


def _words(text: bytes) -> list[bytes]:
    return re.findall(rb"[0-9]+|[A-Za-z]+|.", text)


def _spoil_fields(fields: Any, random: Random) -> bytes:
    for _ in range(random.choice([1, 1, 2, 3])):
        if not (places := list(_places(fields))):
            break
        (holder, key), (donor, donated) = random.choice(places), random.choice(places)
        if random.random() < 0.15:
            del holder[key]
        else:
            kin: Sequence[object] = _NUMBERS if isinstance(holder[key], int | float) else _TEXTS
            value = random.choice([random.choice(_VALUES), random.choice(kin), donor[donated]])
            holder[key] = json.loads(json.dumps(value))
    return json.dumps(fields).encode()


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
