import logging

import discord
import pytest

from bot.logs import Discreet

TOKEN, SEED, ORDER = "a.bot+token", "5e" * 32, "close nearest"


def logged(message, *arguments, error=None):
    raised = error and (type(error), error, None)
    return Discreet(TOKEN).format(logging.LogRecord("any", logging.ERROR, "", 0, message, arguments, raised))


def test_a_token_or_a_seed_is_withheld_wherever_it_appears():
    assert logged("Bot %s, %s", TOKEN, SEED).endswith("Bot [withheld], [withheld]")


@pytest.mark.parametrize(
    "message",
    [
        (f"Task exception was never retrieved\nfuture: <Task exception=KeyError('{ORDER}')>",),
        ("Ignoring exception in item %r", discord.ui.Select(options=[discord.SelectOption(label=ORDER)])),
    ],
)
def test_what_libraries_quote_beside_an_error_is_withheld(message):
    line = logged(*message, error=KeyError(ORDER))
    assert "KeyError" in line
    assert ORDER not in line


def test_an_error_of_the_machine_keeps_its_message():
    assert "No space left" in logged("Failed", error=OSError(28, "No space left on device"))
