"""A log that is safe to share: it holds no token, seed or secret order."""

import logging
import re
import sqlite3
import traceback
from collections.abc import Iterator
from typing import Any

import discord
from pydantic import ValidationError

# These speak of the outside world. Any other error may quote the value that it choked on.
_QUOTABLE = (OSError, sqlite3.OperationalError, discord.HTTPException, discord.ConnectionClosed)
_SEED = "[0-9a-f]{64}"


def set_up(token: str) -> None:
    discord.utils.setup_logging(formatter=Discreet(token))


class Discreet(logging.Formatter):
    """A traceback keeps its frames and its error's type, and loses the error's message."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        self._secrets = re.compile(f"{re.escape(token.strip())}|{_SEED}")

    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info:
            # asyncio quotes the error after its message's first line, and discord.py a menu's options in its arguments.
            arguments = record.args if isinstance(record.args, tuple) else ()
            headline = str(record.msg) % tuple(map(_shown, arguments)) if arguments else record.getMessage()
            fields = {"msg": headline.partition("\n")[0], "args": (), "exc_text": None}
            record = logging.makeLogRecord(vars(record) | fields)
        return self._secrets.sub("[withheld]", super().format(record))

    def formatException(self, exc_info: Any) -> str:
        return "\nwhich led to:\n".join(reversed([*map(_traceback, _causes(exc_info[1]))]))


def _shown(argument: object) -> object:
    return argument if isinstance(argument, str | int | float | None) else type(argument).__name__


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _traceback(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"Traceback (most recent call last):\n{frames}{type(error).__name__}: {_detail(error)}"


def _detail(error: BaseException) -> str:
    if isinstance(error, ValidationError):
        return f"{error.title}: {', '.join(sorted({each['type'] for each in error.errors()}))}"
    if isinstance(error, _QUOTABLE):
        return str(error)
    return getattr(error, "sqlstate", None) or "[withheld]"  # PostgreSQL's messages quote rows, but its codes do not.
