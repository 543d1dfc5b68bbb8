"""What a player does in a running battle. `pressed` is the battle and wait that a control was made for."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

from bot.services import progress
from bot.services.caller import Caller
from bot.services.progress import Announcement, Loaded
from bot.store import people
from bot.store.database import Session
from rules.battle import engine, shortcuts
from rules.battle.engine import Progress
from rules.battle.orders import Receipt, commanded
from rules.battle.record import Surrendered
from rules.battle.state import Readiness
from rules.battle.view import AnyView, Played, Seen
from rules.refusal import Refusal

Pressed = tuple[int, int] | None
Lines = Callable[[AnyView], Mapping[str, str]]


async def order(
    caller: Caller, ship: str, line: str, standing: bool = False, pressed: Pressed = None
) -> tuple[Receipt, Played]:
    return await give(caller, lambda view: dict.fromkeys(commanded(view, ship), line), pressed, standing)


async def fire(caller: Caller, ship: str, target: str, weapon: str | None, shots: int | None) -> tuple[Receipt, Played]:
    return await give(
        caller,
        lambda view: {code: view.system.aim(view, code, target, weapon, shots) for code in commanded(view, ship)},
    )


async def take_suggestion(caller: Caller, pressed: Pressed) -> tuple[Receipt, Played]:
    lines = await asyncio.to_thread(shortcuts.suggested, (await panel(caller)).view, Random())
    return await give(caller, lambda view: lines, pressed)


async def give(caller: Caller, lines: Lines, pressed: Pressed = None, standing: bool = False) -> tuple[Receipt, Played]:
    async with caller.write() as session:
        loaded, view = await _seated(session, caller, pressed)
        receipt, made = engine.give_from(view, loaded.battle, lines(view), standing=standing)
        return receipt, await _save(session, loaded, view, made)


async def set_ready(caller: Caller, readiness: Readiness | None, pressed: Pressed = None) -> Played:
    async with caller.write() as session:
        loaded, view = await _seated(session, caller, pressed)
        return await _save(session, loaded, view, engine.set_ready(loaded.system, loaded.battle, caller.id, readiness))


async def surrender(caller: Caller) -> Played:
    async with caller.write() as session:
        loaded, view = await _seated(session, caller)
        return await _save(session, loaded, view, engine.surrender(loaded.system, loaded.battle, caller.id))


async def set_autopilot(caller: Caller, on: bool | None) -> bool:
    """With no answer given, it changes over."""
    async with caller.write() as session:
        loaded, _ = await _seated(session, caller)
        conduct = loaded.conduct.acted(caller.id, loaded.battle.wait)
        on = caller.id not in conduct.on_autopilot if on is None else on
        others = tuple(player for player in conduct.on_autopilot if player != caller.id)
        told = f"The autopilot stands in for {caller.name}." if on else f"{caller.name} takes the helm again."
        await progress.announce(session, loaded.row, Announcement(text=told))
        await progress.reconduct(
            session, loaded, conduct.but(on_autopilot=others + (caller.id,) * on), restart_clock=False
        )
    return on


async def panel(caller: Caller) -> Seen:
    async with caller.read() as session:
        loaded, _ = await _seated(session, caller)
    return loaded.seen(caller.id)


async def team(caller: Caller) -> tuple[AnyView, int | None]:
    """The caller's view, and their side's private thread if it has one."""
    async with caller.read() as session:
        loaded, view = await _seated(session, caller)
        return view, await people.team_thread(session, loaded.row.id, view.viewer)


async def adopt_team_thread(caller: Caller, thread: int) -> None:
    async with caller.write() as session:
        loaded, view = await _seated(session, caller)
        await people.add_team_thread(session, loaded.row.id, loaded.row.channel_id, view.viewer, thread)


async def _seated(session: Session, caller: Caller, pressed: Pressed = None) -> tuple[Loaded, AnyView]:
    loaded = await progress.running(session, caller.channel)
    engine.require_seat(loaded.battle, caller.id)
    view = loaded.view(caller.id)
    if pressed not in (None, (loaded.row.id, view.wait)):
        raise Refusal(
            f"That is from earlier, and it is now round {view.round}, {view.phase} phase. /orders is up to date."
        )
    return loaded, view


async def _save(session: Session, loaded: Loaded, before: AnyView, made: Progress) -> Played:
    assert before.player
    if loaded.conduct.paused and made.stops and not (isinstance(made.action, Surrendered) and len(made.stops) == 1):
        raise Refusal("The battle is paused, and that would move it on. /battle resume carries on.")
    saved = await progress.save(session, loaded.row, [made], loaded.conduct.acted(before.player, before.wait))
    return Played(loaded.row.id, before, replace(loaded, battle=saved.battle, views=saved.views).view(before.player))
