"""What a player does in a running battle."""

from collections.abc import Callable

from bot.services import progress
from bot.services.caller import Caller
from bot.store import battles
from bot.store.battles import BattleRow
from bot.store.database import Session
from rules.battle import engine
from rules.battle.engine import Progress
from rules.battle.orders import Receipt, commanded
from rules.battle.state import Readiness
from rules.battle.view import AnyView, Played, view_of
from rules.refusal import Refusal


async def order(caller: Caller, ship: str, line: str, standing: bool = False) -> tuple[Receipt, Played]:
    return await _give(caller, ship, lambda view, code: line, standing)


async def fire(caller: Caller, ship: str, target: str, weapon: str | None, shots: int | None) -> tuple[Receipt, Played]:
    return await _give(caller, ship, lambda view, code: view.system.aim(view, code, target, weapon, shots), False)


async def set_ready(caller: Caller, readiness: Readiness | None, pressed: tuple[int, int] | None = None) -> Played:
    """`pressed` is the battle and wait that a button was made for."""
    async with caller.write() as session:
        row = await _running(session, caller)
        system, battle = progress.load(row)
        view = engine.seat(system, battle, caller.id)
        if pressed not in (None, (row.id, battle.wait)):
            raise Refusal(
                f"That button is from earlier, and it is now round {view.round}, {view.phase} phase. "
                "Use the latest report, or /orders."
            )
        return await _save(session, row, view, engine.set_ready(system, battle, caller.id, readiness))


async def surrender(caller: Caller) -> Played:
    async with caller.write() as session:
        row = await _running(session, caller)
        system, battle = progress.load(row)
        view = engine.seat(system, battle, caller.id)
        return await _save(session, row, view, engine.surrender(system, battle, caller.id))


async def panel(caller: Caller) -> tuple[int, AnyView]:
    async with caller.read() as session:
        row = await _running(session, caller)
    return row.id, engine.seat(*progress.load(row), caller.id)


async def _give(
    caller: Caller, ship: str, line: Callable[[AnyView, str], str], standing: bool
) -> tuple[Receipt, Played]:
    async with caller.write() as session:
        row = await _running(session, caller)
        system, battle = progress.load(row)
        view = engine.seat(system, battle, caller.id)
        lines = {code: line(view, code) for code in commanded(view, ship)}
        receipt, made = engine.give(system, battle, caller.id, lines, standing=standing)
        return receipt, await _save(session, row, view, made)


async def _running(session: Session, caller: Caller) -> BattleRow:
    row = await battles.open_in(session, caller.channel)
    if row is None:
        raise Refusal("No battle is under way here. /battle start opens one.")
    if row.state is None:
        raise Refusal("The battle has not begun. Press Begin in the lobby, or use /battle begin.")
    return row


async def _save(session: Session, row: BattleRow, before: AnyView, made: Progress) -> Played:
    await progress.save(session, row, [made])
    return Played(row.id, before, view_of(before.system, made.battle, before.player))
