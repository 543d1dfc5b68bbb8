"""The pages of the manual that are made from the product itself. `make docs` writes them."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from discord import app_commands

from bot.app import create_bot
from bot.settings import Settings
from rules.battle.system import AnySystem
from rules.library.rulebook import UNOFFICIAL, rulebook
from rules.systems import SYSTEMS

DOCS = Path(__file__).resolve().parents[2] / "docs"


def pages() -> dict[Path, str]:
    made = {DOCS / "rules" / f"{id}.md": _rules(system) for id, system in SYSTEMS.items()}
    return {path: "\n".join(lines) + "\n" for path, lines in {**made, DOCS / "commands.md": _commands()}.items()}


def _rules(system: AnySystem) -> Iterator[str]:
    book = rulebook(system)
    yield f"<!-- Made by `make docs` from data/{system.id}/rulebook.toml. -->\n# The rules of {system.name}\n"
    yield f"{book.credit} {UNOFFICIAL} `/rules` looks up the same text."
    for section, rules in groupby(book.rules, lambda rule: rule.section):
        yield f"\n## {section}"
        for rule in rules:
            yield f"\n### {rule.title}"
            yield from (f"\n*{heading}.* {text}" for heading, text in rule.passages())


def _commands() -> Iterator[str]:
    yield "<!-- Made by `make docs` from the command tree. -->\n# Commands\n\nOptions in brackets can be left out."
    tree = create_bot(Settings(database_url="sqlite://")).tree
    commands = (each for each in tree.walk_commands() if isinstance(each, app_commands.Command))
    ordered = sorted(commands, key=lambda each: each.parent is not None)
    for group, some in groupby(ordered, lambda each: each.parent):
        yield f"\n## {f'/{group.name}' if group else 'Everyday commands'}\n\n| Command | Does |\n|---|---|"
        for command in some:
            options = (each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters)
            yield f"| `{' '.join([f'/{command.qualified_name}', *options])}` | {command.description} |"
