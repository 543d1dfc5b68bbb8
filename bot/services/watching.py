"""Looking at a battle without changing it. The caller gets their own side's view, or the public's."""

from dataclasses import dataclass

from bot.services import progress
from bot.services.caller import Caller
from bot.store import battles
from bot.store.battles import BattleRow
from bot.store.database import Session
from rules.battle.events import Event
from rules.battle.record import Report, read_report
from rules.battle.view import AnyView, view_of
from rules.lobby import Lobby
from rules.refusal import Refusal


@dataclass(frozen=True)
class Log:
    view: AnyView
    reports: list[Report[Event]]
    ship: str | None


@dataclass(frozen=True)
class OpenLobby:
    lobby: Lobby
    battle: int


async def lobby_or_battle(caller: Caller) -> AnyView | OpenLobby:
    async with caller.read() as session:
        row = await battles.open_in(session, caller.channel) or await _last_fought(session, caller)
    return _seen(row, caller)


async def here(caller: Caller) -> AnyView | Lobby | None:
    """What is open in the caller's channel."""
    async with caller.read() as session:
        row = await battles.open_in(session, caller.channel)
    seen = _seen(row, caller) if row else None
    return seen.lobby if isinstance(seen, OpenLobby) else seen


async def look(caller: Caller) -> AnyView:
    """The running battle, or else the last one as it ended."""
    async with caller.read() as session:
        row = await _last_fought(session, caller)
    return view_of(*progress.load(row), caller.id)


async def log(caller: Caller, round: int | None, ship: str | None) -> Log:
    async with caller.read() as session:
        row = await _last_fought(session, caller)
        view = view_of(*progress.load(row), caller.id)
        if round is not None and round > view.round:
            raise Refusal(f"The battle has only reached round {view.round}.")
        code = view.ship(ship).code if ship else None
        stored = await battles.reports(session, row.id, round)
    return Log(view, [read_report(view.system, entry) for entry in stored], code)


def _seen(row: BattleRow, caller: Caller) -> AnyView | OpenLobby:
    if row.state:
        return view_of(*progress.load(row), caller.id)
    return OpenLobby(Lobby.model_validate_json(row.lobby), row.id)


async def _last_fought(session: Session, caller: Caller) -> BattleRow:
    if row := await battles.last_fought(session, caller.channel):
        return row
    if await battles.open_in(session, caller.channel):
        raise Refusal("The battle has not begun. Press Begin in the lobby, or use /battle begin.")
    raise Refusal("No battle has been fought here yet. /battle start opens one.")
