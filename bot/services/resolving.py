"""Resolves a phase off the event loop, and outside the transaction of the service that asked for it.

The service runs twice. The first time it gets as far as `outcome`, and its transaction is rolled back. The phase
is resolved in a thread, while whoever else would move that battle on waits. The second time it is handed the result.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from bot.store.battles import BattleRow

P = ParamSpec("P")
T = TypeVar("T")

# Apart from the threads that draw, so that neither kind of work queues behind the other.
_threads = ThreadPoolExecutor(4, "resolving")

_Position = tuple[int, int | None, str | None]
"""A battle, its latest stop, and what has been given since: all that the engine reads."""


@dataclass
class _Call:
    """One call of a service, through all its runs."""

    outcomes: dict[_Position, Any] = field(default_factory=dict)
    finished: asyncio.Event = field(default_factory=asyncio.Event)


class _RunAgain(Exception):
    def __init__(self, after: Callable[[], Awaitable[object]]) -> None:
        self.after = after


_call: ContextVar[_Call] = ContextVar("call")
_holders: dict[int, _Call] = {}
"""For each battle that is being resolved, the call that others wait for."""


def resolves(service: Callable[P, Coroutine[Any, Any, T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """For a service that uses `outcome` or `wait_in_line`. It is run again, so all before them must be repeatable."""

    @wraps(service)
    async def run(*args: P.args, **kwargs: P.kwargs) -> T:
        call = _Call()
        token = _call.set(call)
        try:
            while True:
                try:
                    return await service(*args, **kwargs)
                except _RunAgain as again:
                    after = again.after
                await after()
        finally:
            for battle in [battle for battle, holder in _holders.items() if holder is call]:
                del _holders[battle]
            call.finished.set()
            _call.reset(token)

    return run


def wait_in_line(row: BattleRow) -> None:
    """If another call is resolving the battle, the service is run again once that has finished."""
    holder = _holders.get(row.id)
    if holder and holder is not _call.get():
        raise _RunAgain(holder.finished.wait)


def outcome(row: BattleRow, play: Callable[[], T], *, is_quick: bool = False) -> T:
    """What `play` makes of the battle as `row` has it. It `is_quick` if it can resolve nothing, and then runs here.

    An outcome is dropped, unseen, if the battle changes before it is saved. The dice come from the battle's own
    stream, so none is used up by that.
    """
    wait_in_line(row)
    call, position = _call.get(), (row.id, row.wait, row.given)
    if is_quick:
        return play()
    if position in call.outcomes:
        known: T = call.outcomes[position]
        return known

    async def resolve() -> None:
        call.outcomes[position] = await asyncio.get_running_loop().run_in_executor(_threads, play)

    _holders[row.id] = call
    raise _RunAgain(resolve)
