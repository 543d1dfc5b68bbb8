"""How suggestions are matched to what is typed, and sent."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from functools import wraps
from itertools import islice
from typing import Any

from discord import app_commands
from rapidfuzz import fuzz, process

from bot.commands.answering import Interaction
from bot.render.text import CHOICE, CHOICES, clip, size
from rules.battle.system import Choice
from rules.names import key
from rules.refusal import Refusal

# No name can hold this, because names have their no-break spaces made ordinary.
_DIVIDER = "\u00a0— "

Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def value_of(typed: str | None) -> str:
    """A suggestion's value. Discord sends its whole label instead when a finished command is edited."""
    return (typed or "").partition(_DIVIDER)[0]


def suggests(offer: Callable[[Interaction, str], Awaitable[Iterable[Choice]]]) -> Suggester:
    @wraps(offer)
    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            offered = await offer(interaction, value_of(typed))
        except Refusal:
            return []
        fitting = (choice for choice in offered if size(choice.text) <= CHOICE)
        return [
            app_commands.Choice(name=clip(_label(each), CHOICE), value=each.text) for each in islice(fitting, CHOICES)
        ]

    return suggest


def _label(choice: Choice) -> str:
    return f"{choice.text}{_DIVIDER}{choice.note}" if choice.note else choice.text


def matching(typed: str, choices: Sequence[Choice]) -> list[Choice]:
    """Those that start with what was typed, then those that hold it, or else those that nearly do."""
    if not (wanted := key(typed)):
        return list(choices)
    labels = [key(_label(choice)) for choice in choices]
    holding = sorted(
        (n for n, label in enumerate(labels) if wanted in label), key=lambda n: not labels[n].startswith(wanted)
    )
    near = holding or [n for _, _, n in process.extract(wanted, labels, scorer=fuzz.partial_ratio, score_cutoff=75)]
    return [choices[n] for n in near]


def filled_in(interaction: Interaction, name: str) -> str:
    return value_of(getattr(interaction.namespace, name))
