"""A change to a battle is put to those whose consent it needs, and then carried out."""

import secrets
from collections.abc import Sequence

from bot.services import aftermath, progress
from bot.services.access import Visit
from bot.services.caller import Caller
from bot.services.progress import Announcement, Loaded
from bot.store import battles, campaigns
from rules.battle import rulings
from rules.battle.conduct import spell_length
from rules.battle.proposals import NewDeadline, Pause, Proposal, Request
from rules.battle.record import Called, Edited, Forced, Placed, Replaced, Told, Undone, read_battle
from rules.battle.view import view_of
from rules.dice.stream import commitment
from rules.names import counted
from rules.refusal import Refusal


async def seek(visit: Visit, loaded: Loaded, request: Request, needed: Sequence[tuple[str, ...]]) -> str:
    """Carries the request out, once one player from each of the `needed` groups has agreed."""
    session = visit.session
    if not needed:
        await _carry_out(visit, loaded, request)
        return "Done."
    if (waiting := loaded.conduct.proposal) and waiting.wait == loaded.battle.wait and waiting.request.by != request.by:
        raise Refusal(f"{waiting.request.by}'s proposal is waiting for an answer. Agree or object to that first.")
    # Tried and thrown away, so that nobody is asked to agree to what would then be refused.
    woken = set(session.woken)
    async with session.sql.begin_nested() as trial:
        await _carry_out(visit, loaded, request)
        await trial.rollback()
    session.woken.intersection_update(woken)

    proposal = Proposal(number=loaded.conduct.proposals + 1, wait=loaded.battle.wait, request=request, needed=needed)
    await battles.change(
        session, loaded.row, conduct=loaded.conduct.but(proposals=proposal.number, proposal=proposal).model_dump_json()
    )
    told = f"{request.by} asks to {_spelled(loaded, request)}."
    pings = [player for group in needed for player in group]
    await progress.announce(session, loaded.row, Announcement(text=told, pings=pings, proposal=proposal.number))
    return "That needs consent, so it has been put to the others."


async def answer(caller: Caller, battle: int, number: int, agrees: bool) -> str:
    async with caller.write() as session:
        row = await battles.by_id(session, battle)
        loaded = progress.load(row) if row else None
        proposal = loaded.conduct.proposal if loaded else None
        if not (loaded and proposal and proposal.number == number and proposal.wait == loaded.battle.wait):
            raise Refusal("That proposal has been settled, or the battle has moved on since.")
        needed = tuple(group for group in proposal.needed if caller.id not in group)
        if needed == proposal.needed:
            raise Refusal("Your consent is not what this is waiting for.")
        conduct = loaded.conduct.but(proposal=proposal.but(needed=needed) if agrees and needed else None)
        if agrees and not needed:
            await _carry_out(
                Visit(session, caller, await campaigns.by_id(session, loaded.row.campaign_id)),
                loaded.but(conduct),
                proposal.request,
            )
            return "You agreed, so it is done."
        await battles.change(session, loaded.row, conduct=conduct.model_dump_json())
        if not agrees:
            await progress.announce(
                session, loaded.row, Announcement(text=f"{caller.name} objects, so it is not done.")
            )
    return "You agreed. It still waits for others." if agrees else "You objected."


async def _carry_out(visit: Visit, loaded: Loaded, request: Request) -> None:
    session, row, system, battle, conduct = visit.session, loaded.row, loaded.system, loaded.battle, loaded.conduct
    if isinstance(request, NewDeadline | Pause):
        if isinstance(request, Pause):
            conduct, told = conduct.but(paused=True), f"{request.by} pauses the battle. /battle resume carries on."
        else:
            conduct, told = (
                conduct.but(deadline=request.length, is_usual=False),
                f"{request.by} sets the deadline to {spell_length(request.length)}.",
            )
        await progress.announce(session, row, Announcement(text=told))
        await progress.reconduct(session, loaded, conduct, restart_clock=True)
    elif isinstance(request, Undone):
        reports = [Told.model_validate_json(entry) for entry in await battles.reports(session, row.id)]
        waits = rulings.stops_to_undo(reports, battle.origin, request.phases)
        befores = [read_battle(system, state) for state in await battles.befores(session, row.id, waits)]
        seed = battle.seed
        if battle.result:
            await aftermath.unsettle(visit, row)
            seed, conduct = secrets.token_hex(32), conduct.but(earlier_seeds=(*conduct.earlier_seeds, seed))
            request = request.but(commitment=commitment(seed))
        await progress.save(session, row, [rulings.undo(system, battle, request, befores, seed)], conduct)
    else:
        if isinstance(request, Replaced):
            _check_successor(loaded, request)
        made = rulings.apply(system, battle, request)
        await progress.save(session, row, [made], conduct.for_people(len(made.battle.people)))


def _check_successor(loaded: Loaded, request: Replaced) -> None:
    battle, new = loaded.battle, request.successor
    if request.player not in battle.players:
        raise Refusal("That player has been replaced already.")
    if new.id == request.player or battle.players.get(battle.successors.get(new.id, new.id), new).side != new.side:
        raise Refusal(
            f"{new.name} has a side in this battle already. Choose a team-mate, or someone who has not played."
        )
    if new.id in loaded.conduct.have_seen_all:
        raise Refusal(f"{new.name} has seen every side's secrets with /gm view, and so cannot take a side.")


def _spelled(loaded: Loaded, request: Request) -> str:
    match request:
        case Forced():
            return "resolve the phase now, with the orders that are in"
        case Edited():
            if rulings.public_figure(loaded.system, loaded.battle.board, request) is not None:
                return f"set {request.ship}'s {request.figure} to {request.value}: {request.reason}"
            return f"correct a hidden figure of {request.ship}: {request.reason}"
        case Placed(entry=entry):
            placed = view_of(loaded.system, rulings.apply(loaded.system, loaded.battle, request).stops[0].battle)
            is_seen = any(ship.entry == request.index for ship in placed.sight.ships.values())
            return f"bring in a {entry.design['name'] if is_seen else 'contact'} for side {entry.side}, at {request.at}"
        case Replaced():
            return f"hand {loaded.battle.players[request.player].name}'s ships to {request.successor.name}"
        case Called(result=result):
            return (
                "call the battle off"
                if result.called_off
                else f"end the battle as {f'a win for side {result.winner}' if result.winner else 'a draw'}"
            )
        case Undone():
            lifts_fog = loaded.battle.result and rulings.has_fog(loaded.system, loaded.battle)
            return f"undo {counted(request.phases, 'phase')}" + ", and play on with no fog" * bool(lifts_fog)
        case NewDeadline():
            return f"set the deadline to {spell_length(request.length)}"
    return "pause the battle"
