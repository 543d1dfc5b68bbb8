"""A request, in the words in which it is put to those who must agree."""

from bot.services import changes
from bot.services.access import CampaignContext
from bot.services.progress import Loaded
from rules.battle import rulings
from rules.battle.engine import Progress
from rules.battle.pacing import spell_length
from rules.battle.proposals import NewDeadline, Pause, Request, Resume
from rules.battle.record import Called, Edited, Forced, Placed, Replaced, Undone, Withdrew
from rules.battle.view import view_of
from rules.names import counted


async def worded(context: CampaignContext, loaded: Loaded, request: Request) -> str:
    """It is checked first, so that nobody is asked to agree to what would then be refused."""
    asks = f"{request.by} asks to"
    if isinstance(request, NewDeadline):
        return f"{asks} set the deadline to {spell_length(request.length)}."
    if isinstance(request, Pause | Resume):
        return f"{asks} {request.kind} the battle."
    if isinstance(request, Withdrew):
        return f"{asks} break off. Every ship of side {request.side} would leave, and it would lose the battle."
    if not isinstance(request, Undone):
        return f"{asks} {_ruling(loaded, request, changes.ruled(loaded, request))}."
    lost = await changes.check_undo(context, loaded, request)
    told = f"{asks} {_undo(loaded, request)}."
    if lost:
        return "\n".join([f"{told} That takes back {counted(len(lost), 'ruling')}:", *(each.text for each in lost)])
    return told


def _undo(loaded: Loaded, request: Undone) -> str:
    lifts_fog = loaded.battle.result and rulings.has_fog(loaded.system, loaded.battle)
    what = counted(request.phases, "phase") if request.phases else "the latest ruling"
    return f"undo {what}, and play on with no fog" if lifts_fog else f"undo {what}"


def _ruling(loaded: Loaded, request: Forced | Edited | Placed | Replaced | Called, made: Progress) -> str:
    match request:
        case Forced():
            return "resolve the phase now, with the orders that are in"
        case Edited():
            if rulings.public_figure(loaded.system, loaded.battle.board, request) is not None:
                return f"set {request.ship}'s {request.figure} to {request.value}: {request.reason}"
            return f"correct a hidden figure of {request.ship}: {request.reason}"
        case Placed(entry=entry):
            placed = view_of(loaded.system, made.stops[0].battle)
            is_seen = any(ship.entry == request.index for ship in placed.sight.ships.values())
            return f"bring in a {entry.design['name'] if is_seen else 'contact'} for side {entry.side}, at {request.at}"
        case Replaced():
            return f"hand {loaded.battle.players[request.player].name}'s ships to {request.successor.name}"
        case Called(result=result):
            if result.called_off:
                return "call the battle off"
            return f"end the battle as a win for side {result.winner}" if result.winner else "end the battle as a draw"
