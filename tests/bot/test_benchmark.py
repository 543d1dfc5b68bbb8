"""A command that the benchmark does not time fails here. No time is asserted."""

from discord import app_commands

from benchmarks import cli, slash
from bot.app import create_bot
from bot.cli import app
from bot.settings import Settings


async def test_every_slash_command_is_timed():
    timed = await slash.time_commands("univer6", ships=2, battles=1, rounds=2)
    tree = create_bot(Settings(database_url="sqlite://")).tree
    commands = {f"/{each.qualified_name}" for each in tree.walk_commands() if isinstance(each, app_commands.Command)}
    assert commands - timed.keys() == set()


def test_every_command_line_command_is_timed(tmp_path):
    timed = {line[0] for line in cli.command_lines("univer6", 1, tmp_path).values()}
    assert timed == set(app.commands)
