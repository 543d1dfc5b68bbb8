"""Owners who are not on Discord, and what becomes of their records when they join."""

from bot.services.access import CampaignContext, changing, reading
from bot.services.caller import Caller
from bot.services.commissions import check_room
from bot.services.known_ships import war_under_way
from rules.campaign.campaign import Member, Notice, is_guest
from rules.names import counted, pick
from rules.refusal import Refusal


async def names(caller: Caller) -> list[str]:
    async with reading(caller) as context:
        return list(await _known(context))


async def join(caller: Caller, typed: str, member: Member) -> Notice:
    async with changing(caller) as context:
        context.require_gm("hand a guest's ships and standing to a member")
        guest = pick(typed, await _known(context), "guest", "/campaign status marks the guests.")
        if await have_met(context, guest, member):
            raise Refusal(
                f"{guest.name} and {member.name} were in one battle, so they are two people. "
                "Transfer the ships one by one, or /campaign unrecord that battle."
            )
        return await hand_over(context, guest, member)


async def have_met(context: CampaignContext, guest: Member, member: Member) -> bool:
    standing = await context.history.standing()
    return any(engagement.has(guest) and engagement.has(member) for _, engagement in standing)


async def hand_over(context: CampaignContext, guest: Member, member: Member) -> Notice:
    """All that was the guest's: ships past and present, results, and entries that are still being made."""
    war = await war_under_way(context.session, context.campaign.id)
    if war and any(guest.id == faction.admiralty.id for faction in war.factions.values()):
        raise Refusal(f"{guest.name} is a faction in the war. /war status shows how to take it over.")
    ships = await context.ships.owned_by([guest.id])
    await check_room(context, member, sum(ship.is_afloat for ship in ships), are_new=False)
    fought = [(each, was) for each, was in await context.history.standing() if was.has(guest)]
    for happening, engagement in fought:
        await context.history.rewrite(happening.but(engagement=engagement.reassigned(guest, member)))
    for id, draft in (await context.drafts.all()).items():
        await context.drafts.save(id, draft.reassigned(guest, member))
    theirs = [
        ship.but(
            owner=member,
            stations={
                phase: held.but(member=member) if held.member.id == guest.id else held
                for phase, held in ship.record.stations.items()
            },
        )
        for ship in ships
    ]
    told = f"gave {member.name} the {counted(len(ships), 'ship')} and {counted(len(fought), 'result')}"
    return await context.changed(f"{told} of the guest {guest.name}.", *theirs, announce=True)


async def _known(context: CampaignContext) -> dict[str, Member]:
    """By name. One whose ships have all gone may still be in the standings."""
    one_each = {row.owner_id: row.id for row in await (await context.known()).register() if is_guest(row.owner_id)}
    owners = [ship.owner for ship in await context.ships.numbered(one_each.values())]
    placed = [member for _, each in await context.history.standing() for member, _ in each.placings]
    return {each.name: each for each in {each.id: each for each in (*owners, *placed) if each.is_guest}.values()}
