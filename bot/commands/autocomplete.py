"""How suggestions are matched to what is typed, and sent."""

import re
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from functools import wraps
from itertools import islice
from typing import Any

from discord import app_commands
from rapidfuzz import fuzz, process

from bot.commands.answering import Client, Interaction
from bot.render.text import CHOICE, CHOICES, clip, size
from rules.battle.parts import Choice
from rules.names import key
from rules.refusal import Refusal

# No name can hold these, because names have their no-break spaces made ordinary and no invisible characters.
_DIVIDER, _END = "\u00a0— ", "\u200b"
# A note holds no semicolon, so one also ends a note whose invisible end has been rubbed out.
_NOTE = re.compile(f"{_DIVIDER.rstrip()}[^;{_END}]*{_END}?")
_SHORTEST_NOTE = 4

Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def value_of(typed: str | None) -> str:
    """What was typed, less the note of any suggestion: Discord sends the whole label once a choice is edited."""
    return _NOTE.sub("", typed or "")


class _WithoutNote(app_commands.Transformer[Client]):
    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value_of(value)


Suggested = app_commands.Transform[str, _WithoutNote]
"""The type of an option whose suggestions have notes."""


def suggests(offer: Callable[[Interaction, str], Awaitable[Iterable[Choice]]]) -> Suggester:
    @wraps(offer)
    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            offered = await offer(interaction, value_of(typed))
        except Refusal:
            return []
        fitting = (choice for choice in offered if size(choice.text) <= CHOICE)
        return [app_commands.Choice(name=_label(each), value=each.text) for each in islice(fitting, CHOICES)]

    return suggest


def _label(choice: Choice) -> str:
    room = CHOICE - size(f"{choice.text}{_DIVIDER}{_END}")
    if not choice.note or room < _SHORTEST_NOTE:
        return choice.text
    note = choice.note.replace(";", ",").replace(_END, "")
    return f"{choice.text}{_DIVIDER}{clip(note, room)}{_END}"


def matching(typed: str, choices: Sequence[Choice]) -> list[Choice]:
    """Those that start with what was typed, then those that hold it, or else those that nearly do."""
    if not (wanted := key(typed)):
        return list(choices)
    labels = [key(f"{choice.text} {choice.note}") for choice in choices]
    holding = sorted(
        (n for n, label in enumerate(labels) if wanted in label), key=lambda n: not labels[n].startswith(wanted)
    )
    near = holding or [n for _, _, n in process.extract(wanted, labels, scorer=fuzz.partial_ratio, score_cutoff=75)]
    return [choices[n] for n in near]


def filled_in(interaction: Interaction, name: str) -> str:
    return value_of(getattr(interaction.namespace, name))
