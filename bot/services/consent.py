"""A change to a battle is put to those whose consent it needs, and then carried out."""

import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from bot.services import changes, progress, proposals
from bot.services.access import CampaignContext, context_of
from bot.services.authority import Authority, Groups
from bot.services.caller import Caller
from bot.services.progress import Loaded
from bot.services.resolving import resolves, wait_in_line
from bot.store import battles, queues
from rules.battle.proposals import NewDeadline, Pause, Proposal, Request, Resume
from rules.battle.record import Undone
from rules.battle.state import Battle
from rules.names import listed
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
    question = await proposals.worded(context, loaded, request)
    pacing = await progress.close_proposal(session, loaded.row, loaded.pacing, "A newer proposal takes its place.")
    proposal = Proposal(
        number=pacing.proposals + 1, wait=loaded.battle.wait, request=request, needed=needed, asker=context.caller.id
    )
    await battles.change(session, loaded.row, pacing=pacing.but(proposals=proposal.number, proposal=proposal))
    pings = [player for group in needed for player in group]
    await queues.announce(session, loaded.row, question, pings=pings, proposal=proposal.number)
    told = "That needs consent, so it has been put to the others."
    if waiting:
        told += (
            f" A battle has one proposal at a time, so the unanswered “{waiting.request.kind}” is dropped. "
            "If it is still wanted, ask again once this is settled."
        )
    return told


@resolves
async def answer(caller: Caller, battle: int, number: int, agrees: bool) -> str:
    async with _answering(caller, battle, number) as (person, proposal):
        session, loaded = person.context.session, person.loaded
        needed = tuple(group for group in proposal.needed if caller.id not in group)
        if needed == proposal.needed:
            raise Refusal(f"Your consent is not what this is waiting for. It needs {_whose(loaded.battle, needed)}.")
        if not agrees:
            await _drop(person, f"{caller.name} objected.")
            pings = [proposal.asker] if proposal.asker else []
            await queues.announce(session, loaded.row, f"{caller.name} objects, so it is not done.", pings=pings)
            return "You objected."
        if needed:
            pacing = loaded.pacing.but(proposal=proposal.but(needed=needed))
            await battles.change(session, loaded.row, pacing=pacing)
            return "You agreed. It still waits for others."
        pacing = await progress.close_proposal(session, loaded.row, loaded.pacing, "That was agreed.")
        await _carry_out(person.context, loaded.but(pacing), proposal.request)
        return "You agreed, so it is done."


@resolves
async def withdraw(caller: Caller, battle: int, number: int) -> str:
    async with _answering(caller, battle, number) as (person, proposal):
        if not _may_withdraw(person, proposal):
            raise Refusal(f"Only {proposal.request.by}, who asked, or the GM can withdraw it.")
        await _drop(person, f"{caller.name} withdrew it.")
    return "It is withdrawn."


@asynccontextmanager
async def _answering(caller: Caller, battle: int, number: int) -> AsyncIterator[tuple[Authority, Proposal]]:
    async with caller.write() as session:
        row = await battles.by_id(session, battle)
        loaded = progress.load(row) if row and row.has_begun else None
        proposal = _open_proposal(loaded) if loaded else None
        if not (loaded and proposal and proposal.number == number):
            raise Refusal("That proposal has been settled, or the battle has moved on since.")
        wait_in_line(loaded.row)
        yield Authority(await context_of(session, caller, loaded.row), loaded), proposal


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
    await battles.change(session, loaded.row, pacing=pacing)


async def _carry_out(context: CampaignContext, loaded: Loaded, request: Request) -> None:
    if isinstance(request, NewDeadline | Pause | Resume):
        await changes.set_clock(context.session, loaded, request)
    elif isinstance(request, Undone):
        # A battle's end has shown its seed.
        seed = secrets.token_hex(32) if loaded.battle.result else loaded.battle.seed
        await changes.undo(context, loaded, request, seed)
    else:
        await changes.rule(context.session, loaded, request)
