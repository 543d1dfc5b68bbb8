"""A command's answer, in both of its forms."""

from typing import NamedTuple


class Output(NamedTuple):
    text: str
    value: object
    failed: bool = False
