"""Links that a reader can tap: to a command, and to a post."""

import re
from collections.abc import Iterable

from discord.app_commands import AppCommand, AppCommandGroup

_NAMED = re.compile(r"`/([a-z][a-z -]*)`")

_mentions: dict[str, str] = {}
"""By each command's full name. Commands belong to the application, so they are the same on every shard."""


def learn_commands(held: Iterable[AppCommand]) -> None:
    """Takes the commands as Discord holds them, with their ids. A group cannot be linked to, but its commands can."""
    _mentions.clear()
    for root in held:
        subcommands = [option for option in root.options if isinstance(option, AppCommandGroup)]
        _mentions.update({each.qualified_name: each.mention for each in subcommands} or {root.name: root.mention})


def command(name: str) -> str:
    """A link that starts the command, or just its name if Discord has given it no id. Not for a title or a footer."""
    return _mentions.get(name, f"`/{name}`")


def linked(ours: str) -> str:
    """Makes a link of each command that is written as `/name`. The text must hold nothing that came from a user."""
    return _NAMED.sub(lambda found: command(found[1]), ours)


def post_url(guild: int, channel: int, message: int) -> str:
    return f"https://discord.com/channels/{guild}/{channel}/{message}"


def thread_url(guild: int, thread: int) -> str:
    return f"https://discord.com/channels/{guild}/{thread}"
