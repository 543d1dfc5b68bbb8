"""How much of a phone's screen a public post may take."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from bot.render.text import DESCRIPTION, joined, size
from rules.battle.view import AnyView

_SMALL_FLEET = 6
_ROW, _SMALL_ROW = 40, 48
"""The characters that fit across an embed on a screen 400 px wide, allowing for where lines break."""

_MARKUP = re.compile(r"\\(.)|<(/[\w -]+):\d+>|^(?:-#|>) |[*_`\u200b]")
_MENTION = re.compile(r"<@(\d+)>")
_TIME = re.compile(r"<t:\d+:(\w)>")
_LONGEST_WAIT, _LONGEST_DATE = "59 minutes ago", "30 September 2030 at 12:00 PM"


def shown(markdown: str) -> str:
    """The text as Discord shows it."""
    return _MARKUP.sub(r"\1\2", _TIME.sub(lambda found: _LONGEST_WAIT if found[1] == "R" else _LONGEST_DATE, markdown))


@lru_cache(maxsize=1024)
def _shown_length(line: str) -> int:
    """The versions of a text that are tried share most of their lines."""
    return len(shown(line))


def with_names(content: str, view: AnyView) -> str:
    """With each mention of a player as it is shown."""
    return _MENTION.sub(lambda found: f"@{view.players[found[1]].name}", content)


@dataclass(frozen=True)
class Room:
    characters: int
    rows: float = float("inf")

    @classmethod
    def for_post(cls, view: AnyView, rows: int) -> "Room":
        """A small battle's post keeps to one screen, which has `rows` for text beside its pictures and buttons."""
        ships = sum(ship.entry is not None for ship in view.sight.ships.values())
        sides = len({player.side for player in view.players.values()})
        return cls(1200, rows) if ships <= _SMALL_FLEET * sides else cls(2000)

    def less(self, *texts: str) -> "Room":
        characters, rows = self.characters, self.rows
        for line in joined(*texts).splitlines():
            length = _shown_length(line)
            characters -= length + 1
            rows -= ceil(length / (_SMALL_ROW if line.startswith("-# ") else _ROW)) or 1
        return Room(characters, rows)

    def share(self, part: float) -> "Room":
        return Room(int(self.characters * part), self.rows * part)

    def holds(self, text: str) -> bool:
        left = self.less(text)
        return left.characters >= 0 and left.rows >= 0 and size(text) <= DESCRIPTION

    def first(self, versions: Iterable[str]) -> str:
        """Versions come fullest first. The last is given whether it fits or not."""
        text = ""
        for text in versions:
            if self.holds(text):
                break
        return text

    def fullest(self, version: Callable[[int], str], most: int) -> str:
        """Of the versions from 0 to `most`, which grow with their number, the last that fits, or else version 0."""
        if self.holds(whole := version(most)):
            return whole
        too_long = bisect_left(range(most), True, key=lambda number: not self.holds(version(number)))
        return version(max(too_long - 1, 0))
