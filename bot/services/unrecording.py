"""`/campaign unrecord`: who may take a battle back, and whose consent that needs."""

from bot.services import engagements, front_results, war_consent
from bot.services.access import changing
from bot.services.caller import Caller
from rules.campaign.campaign import Notice


async def take_back(caller: Caller, typed: str, agreed_in: int | None = None) -> Notice:
    async with changing(caller) as context:
        context.require_gm("take a battle back")
        happening = await engagements.numbered(context, typed)
        in_war = await front_results.check_unrecord(context.session, context.campaign.id, happening)
        if used := await engagements.prizes_used(context, happening):
            told = f"{used} Taking back battle {happening.number} deletes its prizes, with their crews' records."
            context.ask_first(told, str(happening.number), agreed_in)
        if in_war and (asked := await war_consent.ask_to_take_back(context, happening)):
            return Notice(asked)
        return await engagements.take_back(context, happening, caller.name)
