"""Handing a player's ships to the autopilot, and taking them back."""

from dataclasses import dataclass

from bot.services import progress
from bot.services.caller import Caller
from bot.services.progress import Loaded
from bot.services.resolving import resolves, wait_in_line
from bot.services.seats import seated
from bot.store import people, queues
from rules.battle import engine
from rules.battle.cancelling import unsetting
from rules.battle.engine import Progress
from rules.battle.pacing import StandIn
from rules.battle.view import AnyView


@dataclass(frozen=True)
class Helm:
    on_autopilot: bool
    is_away: bool
    withdrawn: bool
    """Whether anything that the autopilot had said for the player was taken back."""


@resolves
async def set_autopilot(caller: Caller, on: bool | None) -> Helm:
    """With no answer given, it changes over, for whatever reason the autopilot has been standing in."""
    async with caller.write() as session:
        loaded, view = await seated(session, caller)
        wait_in_line(loaded.row)
        is_away = (await people.profile_of(session, caller.id)).away_until > session.now
        if on is None:
            is_spoken_for = caller.id in view.ready and _stand_in(loaded, caller.id)
            on = not (is_spoken_for or loaded.pacing.is_absent(caller.id, is_away))
        pacing = loaded.pacing.acted(caller.id, view.wait)
        pacing = pacing.handed_over(caller.id) if on else pacing.taken_back(caller.id, is_away)
        told = f"The autopilot stands in for {caller.name}." if on else f"{caller.name} takes the helm again."
        await queues.announce(session, loaded.row, told)
        withdrawals = [] if on else _withdrawals(loaded, view, caller.id)
        if withdrawals:
            await progress.save(session, loaded.row, withdrawals, pacing)
            loaded = await progress.running(session, caller.channel)
        await progress.change_pacing(session, loaded, pacing, restart_clock=False)
    return Helm(on, is_away, bool(withdrawals))


def _stand_in(loaded: Loaded, player: str) -> StandIn | None:
    """What the autopilot has said for the player in this round."""
    said = loaded.pacing.stood_in.get(player)
    return said if said and said.round == loaded.battle.round else None


def _withdrawals(loaded: Loaded, view: AnyView, player: str) -> list[Progress]:
    """Takes back the autopilot's Ready, and those of its orders that have not run."""
    stood_in = _stand_in(loaded, player)
    if not (stood_in and view.own_ships()):
        return []
    made = [engine.set_ready(loaded.system, loaded.battle, player, None)] if player in view.ready else []
    lines = {}
    for code in view.own_ships():
        if kinds := [kind for kind in stood_in.kinds.get(code, ()) if view.can_order(code, kind)]:
            lines[code] = unsetting(kinds)
    if lines:
        made.append(engine.give_from(view, made[-1].battle if made else loaded.battle, lines)[1])
    return made
