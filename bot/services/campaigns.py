"""A channel's campaign."""

from dataclasses import replace

from bot.services.caller import Caller
from bot.store import battles, campaigns, fleets
from bot.store.database import Session
from rules.campaign.fleet import Campaign, CampaignStatus
from rules.names import clean_name
from rules.refusal import Refusal


async def find(session: Session, caller: Caller) -> Campaign | None:
    """A thread uses its parent's campaign unless it has its own."""
    own = await campaigns.in_channel(session, caller.channel)
    return own or (await campaigns.in_channel(session, caller.parent) if caller.parent else None)


async def ensure(session: Session, caller: Caller) -> Campaign:
    """The first command that needs a campaign makes a casual one."""
    return await find(session, caller) or await campaigns.create(session, caller.guild, caller.parent or caller.channel)


def require_gm(campaign: Campaign, caller: Caller, to: str) -> None:
    if caller.id not in campaign.game_masters:
        onward = (
            "Ask them to do it." if campaign.game_masters else "There is none yet: /campaign create makes you the GM."
        )
        raise Refusal(f"Only the GM can {to}. {onward}")


async def create(caller: Caller, typed: str) -> Campaign:
    name = clean_name(typed)
    async with caller.write() as session:
        campaign = await campaigns.in_channel(session, caller.channel)
        if campaign is None:
            if await battles.open_in(session, caller.channel):
                raise Refusal("This thread's battle belongs to its channel's campaign. Finish it first.")
            campaign = await campaigns.create(session, caller.guild, caller.channel)
        if campaign.game_masters and not caller.manages_server:
            require_gm(campaign, caller, f"rename this channel's campaign, {campaign.name}")
        await campaigns.rename(session, campaign.id, name)
        if caller.id in campaign.game_masters:
            return replace(campaign, name=name)
        await campaigns.appoint(session, campaign.id, caller.id)
        return Campaign(campaign.id, name, (*campaign.game_masters, caller.id))


async def status(caller: Caller) -> CampaignStatus:
    async with caller.read() as session:
        if not (campaign := await find(session, caller)):
            raise Refusal("This channel has no campaign yet. /campaign create starts one, and so does /battle start.")
        fleet = await fleets.of_campaign(session, campaign.id)
        return CampaignStatus(campaign, fleet, *await battles.of_campaign(session, campaign.id))
