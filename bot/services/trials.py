"""Trying a draft in battle, off the event loop and outside any transaction."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.services.caller import Caller
from bot.services.drafting import look
from rules.campaign.workbench import Workbench
from rules.library.trials import Trial
from rules.refusal import Refusal

MOST_AT_ONCE = 3
# Always the same, so that what differs between two trials is the design and not the dice.
_SEED = 0

# One, apart from those that draw and resolve. Trials take turns in it, a battle at a time.
_thread = ThreadPoolExecutor(1, "trials")
_under_way: set[str] = set()
"""The users who are waiting for one."""


async def try_out(caller: Caller, id: int) -> Workbench:
    if caller.id in _under_way:
        raise Refusal("Your trial is still being fought. It takes a few seconds.")
    if len(_under_way) >= MOST_AT_ONCE:
        raise Refusal("The proving ground is full. Try again in a few seconds.")
    _under_way.add(caller.id)
    try:
        tried = await look(caller, id)
        news = await _fight(tried)
    finally:
        _under_way.remove(caller.id)
    bench = await look(caller, id)
    if bench.kept.fields != tried.kept.fields:
        return bench.telling("The draft changed during its trial. Press Trial again.")
    return bench.telling(*news)


async def _fight(bench: Workbench) -> list[str]:
    loop = asyncio.get_running_loop()
    try:
        trial = await loop.run_in_executor(_thread, lambda: Trial(bench.draft.blueprint, _SEED))
    except Refusal as refusal:
        return [str(refusal)]
    while await loop.run_in_executor(_thread, trial.fight_next):
        pass
    return list(trial.verdict().lines())
