"""A proposal's course, in a battle or a war. Each function gives the pacing, for the caller to save."""

from bot.services.caller import Caller
from bot.store import queues
from bot.store.database import Session
from bot.store.queues import Announcement, Owner
from rules.battle.pacing import Pacing
from rules.battle.proposals import Proposal, WarRequest
from rules.refusal import Refusal

Groups = list[tuple[str, ...]]
"""One person from each must agree."""

ASKED = "That needs consent, so it has been put to the others."


async def ask(
    session: Session,
    row: Owner,
    pacing: Pacing,
    wait: int,
    asker: str,
    request: WarRequest,
    needed: Groups,
    question: str,
) -> Pacing:
    pacing = await close(session, row, pacing, "A newer proposal takes its place.")
    proposal = Proposal(number=pacing.proposals + 1, wait=wait, request=request, needed=needed, asker=asker)
    pings = [player for group in needed for player in group]
    await queues.announce(session, row, question, pings=pings, proposal=proposal.number)
    return pacing.but(proposals=proposal.number, proposal=proposal)


async def object_to(session: Session, row: Owner, caller: Caller, proposal: Proposal) -> Pacing:
    pacing = await close(session, row, row.pacing, f"{caller.name} objected.")
    pings = [proposal.asker] if proposal.asker else []
    await queues.announce(session, row, f"{caller.name} objects, so it is not done.", pings=pings)
    return pacing


async def withdraw(session: Session, row: Owner, caller: Caller, proposal: Proposal, is_gm: bool) -> Pacing:
    if not (is_gm or proposal.asker == caller.id):
        raise Refusal(f"Only {proposal.request.by}, who asked, or the GM can withdraw it.")
    return await close(session, row, row.pacing, f"{caller.name} withdrew it.")


async def close(session: Session, row: Owner, pacing: Pacing, outcome: str) -> Pacing:
    proposal = pacing.proposal
    if proposal and proposal.message:
        await queues.settle(session, row, proposal.message, proposal.text, outcome)
    return pacing.but(proposal=None)


def check_none_waits(waiting: Proposal | None, caller: Caller, is_gm: bool) -> None:
    """Unless the caller could withdraw it."""
    if waiting and not (is_gm or waiting.asker == caller.id):
        raise Refusal(
            f"{waiting.request.by}'s proposal is waiting for an answer. It must first be agreed to, objected to, "
            "or withdrawn by them or the GM."
        )


async def note_post(session: Session, row: Owner, asked: Announcement, message: int) -> Pacing | None:
    """None if the proposal was settled before its post had gone."""
    proposal = row.pacing.proposal
    if proposal and proposal.number == asked.proposal:
        return row.pacing.but(proposal=proposal.but(message=message, text=asked.text))
    await queues.settle(session, row, message, asked.text, "That is settled.")
    return None
