"""The whole working: one report's dice, and the battle's log."""

import textwrap
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from discord import Embed

from bot.render import routes
from bot.render.message import Message
from bot.render.pages import Page
from bot.render.room import Room
from bot.render.text import BRASS, DESCRIPTION, leading, plain, size, text_file
from rules.battle.events import Event, Line
from rules.battle.record import Report
from rules.battle.view import AnyView

_LONGEST_ROW = 600
_PAGE = Room(characters=1400, rows=28)

_Parts = Sequence[tuple[str, list[Line]]]


def heading(told: Report[Event], is_undone: bool = False) -> str:
    title = f"Round {told.round} · {told.phase.title()}" if told.round else "The battle begins"
    return f"{title} (undone)" if is_undone else title


def working(line: Line) -> Iterator[str]:
    """An event and its dice, in rows that are each short enough for a page."""
    for row in _rows(line.text):
        yield f"**{plain(row)}**" if line.headline else plain(row)
    for row in _rows(line.dice):
        yield f"-# {plain(row)}"


def dice(battle: int, told: Report[Event], is_undone: bool, asked: int) -> Message:
    pages = _pages(list(working(event.line())) for event in told.events)
    page = Page(partial(routes.DICE, battle, told.wait), asked, len(pages), size=1)
    text = "\n".join(pages[page.number]) or "Nothing happened."
    embed = Embed(title=f"{heading(told, is_undone)} · Dice", description=text, colour=BRASS)
    return Message(embeds=[embed.set_footer(text=page.footer)], controls=page.buttons(), in_place=True)


def whole_log(view: AnyView, reports: Sequence[Report[Event]], standing: Collection[int], ship: str | None) -> Message:
    """Everything with its dice if that fits. If not, as much as does, and everything in a file."""
    parts = []
    for told in reports:
        lines = (event.line() for event in told.events)
        if about := [line for line in lines if ship is None or ship in line.ships]:
            parts.append((heading(told, told.wait not in standing), about))
    story, files = _if_it_fits(_markdown(parts), DESCRIPTION), []
    if story is None:
        story, files = _abridged(parts), [text_file("log.txt", _as_text(parts))]
    title = f"{plain(view.title)} · Log{f' of {ship}' if ship else ''}"
    return Message(embeds=[Embed(title=title, description=story or "Nothing has happened.", colour=BRASS)], files=files)


def _rows(text: str) -> Iterator[str]:
    for row in text.splitlines():
        yield from textwrap.wrap(row, _LONGEST_ROW) if len(row) > _LONGEST_ROW else [row]


def _pages(events: Iterable[list[str]]) -> list[list[str]]:
    """An event is kept on one page, unless it is longer than that."""
    pages: list[list[str]] = [[]]
    room = _PAGE
    for rows in events:
        whole = "\n".join(rows)
        for piece in [whole] if _PAGE.holds(whole) else rows:
            if not room.holds(piece):
                pages.append([])
                room = _PAGE
            pages[-1].append(piece)
            room = room.less(piece)
    return pages


def _markdown(parts: _Parts) -> Iterator[str]:
    for title, lines in parts:
        if lines:
            yield f"__{title}__"
        for line in lines:
            yield from working(line)


def _if_it_fits(rows: Iterator[str], limit: int) -> str | None:
    kept = []
    for row in rows:
        limit -= size(row) + 1
        if limit < 0:
            return None
        kept.append(row)
    return "\n".join(kept)


def _abridged(parts: _Parts) -> str:
    """Every event without its dice, or else the first of the headlines."""
    note = "*The attached file has all of it, with the dice.*"
    room = DESCRIPTION - size(note) - 1
    bare = [(title, [Line(line.text, (), headline=line.headline) for line in lines]) for title, lines in parts]
    headlines = [(title, [line for line in lines if line.headline]) for title, lines in bare]
    story = _if_it_fits(_markdown(bare), room)
    story = story or "\n".join(leading(_markdown(headlines), room) or leading(_markdown(bare), room))
    return f"{story}\n{note}"


def _as_text(parts: _Parts) -> Iterator[str]:
    for title, lines in parts:
        yield title
        for line in lines:
            yield f"  {line.text}"
            yield from (f"      {row}" for row in line.dice.splitlines())
