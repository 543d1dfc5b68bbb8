"""A change to a battle is put to those whose consent it needs, and then carried out."""

import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from bot.services import aftermath, progress, states
from bot.services.access import CampaignContext
from bot.services.authority import Authority, Groups
from bot.services.caller import Caller
from bot.services.progress import Announcement, Loaded
from bot.store import battles, campaigns
from bot.store.database import Session
from rules.battle import rulings
from rules.battle.engine import Progress
from rules.battle.events import Remark
from rules.battle.pacing import spell_length
from rules.battle.proposals import NewDeadline, Pause, Proposal, Request, Resume
from rules.battle.record import Called, Edited, Forced, Placed, Replaced, Undone, read_report
from rules.battle.state import Battle
from rules.battle.view import view_of
from rules.dice.stream import commitment
from rules.names import counted, listed
from rules.refusal import Refusal


async def seek(asker: Authority, request: Request, needed: Groups) -> str:
    """Carries the request out, once one person from each of the `needed` groups has agreed."""
    context, loaded, session = asker.context, asker.loaded, asker.context.session
    if not needed:
        await _carry_out(context, loaded, request)
        return "Done."
    waiting = _open_proposal(loaded)
    if waiting and not _may_withdraw(asker, waiting):
        raise Refusal(
            f"{waiting.request.by}'s proposal is waiting for an answer. It must first be agreed to, objected to, "
            "or withdrawn by them or the GM."
        )
    # Tried and thrown away, so that nobody is asked to agree to what would then be refused.
    woken = set(session.woken)
    async with session.sql.begin_nested() as trial:
        await _carry_out(context, loaded, request)
        await trial.rollback()
    session.woken.intersection_update(woken)

    pacing = await progress.close_proposal(session, loaded.row, loaded.pacing, "A newer proposal takes its place.")
    proposal = Proposal(
        number=pacing.proposals + 1, wait=loaded.battle.wait, request=request, needed=needed, asker=context.caller.id
    )
    await battles.change(
        session, loaded.row, pacing=pacing.but(proposals=proposal.number, proposal=proposal).model_dump_json()
    )
    told = f"{request.by} asks to {_spelled(loaded, request)}."
    if isinstance(request, Undone):
        _, lost = await reach_of_undo(session, loaded, request.phases)
        if lost:
            told = "\n".join([f"{told} That takes back {counted(len(lost), 'ruling')}:", *(each.text for each in lost)])
    pings = [player for group in needed for player in group]
    await progress.announce(session, loaded.row, Announcement(text=told, pings=pings, proposal=proposal.number))
    told = "That needs consent, so it has been put to the others."
    if waiting:
        told += (
            f" A battle has one proposal at a time, so the unanswered “{waiting.request.kind}” is dropped. "
            "If it is still wanted, ask again once this is settled."
        )
    return told


async def answer(caller: Caller, battle: int, number: int, agrees: bool) -> str:
    async with _answering(caller, battle, number) as (person, proposal):
        session, loaded = person.context.session, person.loaded
        needed = tuple(group for group in proposal.needed if caller.id not in group)
        if needed == proposal.needed:
            raise Refusal(f"Your consent is not what this is waiting for. It needs {_whose(loaded.battle, needed)}.")
        if not agrees:
            await _drop(person, f"{caller.name} objected.")
            told = Announcement(
                text=f"{caller.name} objects, so it is not done.", pings=[proposal.asker] if proposal.asker else []
            )
            await progress.announce(session, loaded.row, told)
            return "You objected."
        if needed:
            pacing = loaded.pacing.but(proposal=proposal.but(needed=needed))
            await battles.change(session, loaded.row, pacing=pacing.model_dump_json())
            return "You agreed. It still waits for others."
        pacing = await progress.close_proposal(session, loaded.row, loaded.pacing, "That was agreed.")
        await _carry_out(person.context, loaded.but(pacing), proposal.request)
        return "You agreed, so it is done."


async def withdraw(caller: Caller, battle: int, number: int) -> str:
    async with _answering(caller, battle, number) as (person, proposal):
        if not _may_withdraw(person, proposal):
            raise Refusal(f"Only {proposal.request.by}, who asked, or the GM can withdraw it.")
        await _drop(person, f"{caller.name} withdrew it.")
    return "It is withdrawn."


async def reach_of_undo(session: Session, loaded: Loaded, phases: int) -> tuple[list[int], list[Remark]]:
    """The stops of the phase that it goes back to, and the rulings that it takes back."""
    reports = [read_report(loaded.system, entry) for entry in await battles.reports(session, loaded.row.id)]
    waits = rulings.stops_to_undo(reports, loaded.battle.origin, phases)
    return waits, rulings.overruled(reports, loaded.battle.origin, waits[0])


@asynccontextmanager
async def _answering(caller: Caller, battle: int, number: int) -> AsyncIterator[tuple[Authority, Proposal]]:
    async with caller.write() as session:
        row = await battles.by_id(session, battle)
        loaded = progress.load(row) if row and row.state else None
        proposal = _open_proposal(loaded) if loaded else None
        if not (loaded and proposal and proposal.number == number):
            raise Refusal("That proposal has been settled, or the battle has moved on since.")
        context = CampaignContext(session, caller, await campaigns.by_id(session, loaded.row.campaign_id))
        yield Authority(context, loaded), proposal


def _open_proposal(loaded: Loaded) -> Proposal | None:
    proposal = loaded.pacing.proposal
    return proposal if proposal and proposal.wait == loaded.battle.wait else None


def _whose(battle: Battle[Any], needed: Sequence[Sequence[str]]) -> str:
    def name(person: str) -> str:
        if person in battle.players:
            return battle.players[person].name
        return "the referee" if person == battle.referee else "someone whom it mentions"

    # Whoever is needed in person also answers for their side.
    groups = (group for group in needed if not any({*other} < {*group} for other in needed))
    return listed(dict.fromkeys(" or ".join(dict.fromkeys(map(name, group))) for group in groups))


def _may_withdraw(person: Authority, proposal: Proposal) -> bool:
    return person.is_gm or proposal.asker == person.caller.id


async def _drop(person: Authority, outcome: str) -> None:
    session, loaded = person.context.session, person.loaded
    pacing = await progress.close_proposal(session, loaded.row, loaded.pacing, outcome)
    await battles.change(session, loaded.row, pacing=pacing.model_dump_json())


async def _carry_out(context: CampaignContext, loaded: Loaded, request: Request) -> None:
    session, row, system, battle, pacing = context.session, loaded.row, loaded.system, loaded.battle, loaded.pacing
    if isinstance(request, NewDeadline | Pause | Resume):
        await _set_clock(session, loaded, request)
    elif isinstance(request, Undone):
        waits, lost = await reach_of_undo(session, loaded, request.phases)
        befores = await _befores(session, loaded, waits)
        seed = battle.seed
        if battle.result:
            await aftermath.unsettle(context, row)
            seed, pacing = secrets.token_hex(32), pacing.but(earlier_seeds=loaded.seeds)
            request = request.but(commitment=commitment(seed))
        await progress.save(session, row, [rulings.undo(system, battle, request, befores, seed, lost)], pacing)
    else:
        if isinstance(request, Replaced):
            _check_successor(loaded, request)
        made = rulings.apply(system, battle, request)
        if pacing.paused and (isinstance(request, Forced) or _plays_on(loaded, made)):
            raise progress.Paused
        await progress.save(session, row, [made], pacing.for_people(len(made.battle.people)))


async def _set_clock(session: Session, loaded: Loaded, request: NewDeadline | Pause | Resume) -> None:
    battle, pacing, pings = loaded.battle, loaded.pacing, []
    match request:
        case NewDeadline():
            pacing = pacing.but(deadline=request.length, is_usual=False)
            told = f"{request.by} sets the deadline to {spell_length(request.length)}."
        case Pause():
            pacing = pacing.but(paused=True, pause_is_ruling=request.is_ruling)
            told = f"{request.by} pauses the battle. /battle resume carries on."
        case Resume():
            pacing, told = pacing.resumed(battle.wait), f"{request.by} resumes the battle."
            pings = [player for player in battle.waiting if player in battle.people]
    if pacing.proposal and pacing.proposal.request.kind == request.kind:
        pacing = await progress.close_proposal(session, loaded.row, pacing, f"{request.by} has settled that.")
    await progress.announce(session, loaded.row, Announcement(text=told, pings=pings))
    await progress.change_pacing(session, loaded, pacing, restart_clock=True)


async def _befores(session: Session, loaded: Loaded, waits: list[int]) -> list[Battle[Any]]:
    stored, befores = await battles.befores(session, loaded.row.id, waits), []
    for wait in waits:
        before = states.if_whole(loaded.system, stored.get(wait))
        if before is None:
            raise states.Damaged(loaded.row.id, wait)
        befores.append(before)
    return befores


def _plays_on(loaded: Loaded, made: Progress) -> bool:
    """A ruling can take away all that the battle was waiting for."""
    before, after = loaded.battle, made.battle
    return len(made.stops) > 1 or (before.round, before.step) != (after.round, after.step)


def _check_successor(loaded: Loaded, request: Replaced) -> None:
    battle, new = loaded.battle, request.successor
    if request.player not in battle.players:
        raise Refusal("That player has been replaced already.")
    if new.id == request.player or battle.players.get(battle.successors.get(new.id, new.id), new).side != new.side:
        raise Refusal(
            f"{new.name} has a side in this battle already. Choose a team-mate, or someone who has not played."
        )
    if new.id in loaded.pacing.have_seen_all:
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
            what = counted(request.phases, "phase") if request.phases else "the latest ruling"
            return f"undo {what}, and play on with no fog" if lifts_fog else f"undo {what}"
        case NewDeadline():
            return f"set the deadline to {spell_length(request.length)}"
    return f"{request.kind} the battle"
