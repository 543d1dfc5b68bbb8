"""A campaign belongs to its players: it can be taken away whole, brought back, and erased."""

import asyncio

from bot.services.access import Visit, changing, reading
from bot.services.caller import Caller
from bot.store import battles, campaigns, fleets
from rules.campaign.archive import Archive, Export, read_archive
from rules.campaign.campaign import MOST_GMS, Charter, Notice
from rules.names import counted
from rules.refusal import Refusal


async def export(caller: Caller) -> Export:
    async with reading(caller) as visit:
        return await _export(visit)


async def restore(caller: Caller, filename: str, content: bytes, replace: bool) -> tuple[Notice, Export | None]:
    """Makes the export this channel's own campaign, with the caller among its GMs. Hands back any that it replaces."""
    archive = await asyncio.to_thread(read_archive, filename, content)
    async with caller.write() as session:
        replaced = None
        if await battles.open_in(session, caller.channel):
            raise Refusal("A lobby or a battle is open here. Finish it first.")
        if old := await campaigns.in_channel(session, caller.channel):
            visit = Visit(session, caller, old)
            replaced = await _export(visit)
            if not replace:
                raise Refusal(
                    "This channel has a campaign already. Import in another, or set replace to True to overwrite it."
                )
            visit.require_gm("replace this campaign", or_manager=True)
            if replaced.open_battles:
                raise Refusal("A lobby or a battle is open in one of this campaign's threads. Finish it first.")
            await campaigns.delete(session, old.id)

        gms = tuple(dict.fromkeys([*archive.campaign.game_masters, caller.id]))[-MOST_GMS:]
        id = (await campaigns.create(session, caller.guild, caller.channel, archive.campaign.but(game_masters=gms))).id
        await campaigns.put_designs(session, id, archive.imported)
        await fleets.add(session, id, archive.ships)
        await fleets.credit(session, id, archive.ledger)
        await campaigns.add_history(session, id, archive.history)
        for draft in archive.drafts:
            await campaigns.add_draft(session, id, draft)
    name = archive.campaign.name or "a casual campaign"
    told = f"{caller.name} imported {name}, with {counted(len(archive.ships), 'ship')}."
    return Notice(told + " The campaign that it replaces is attached." * bool(replaced), announced=True), replaced


async def before_deleting(caller: Caller) -> Export:
    async with reading(caller) as visit:
        export = await _export(visit)
        _require_right_to_delete(visit, export)
        return export


async def delete(caller: Caller, campaign: int) -> tuple[Notice, Export]:
    async with changing(caller) as visit:
        if visit.campaign.id != campaign:
            raise Refusal("That campaign has been deleted already.")
        export = await _export(visit)
        _require_right_to_delete(visit, export)
        await campaigns.delete(visit.session, campaign)
    await caller.database.scrub()
    told = f"{caller.name} deleted {visit.campaign.name or 'this campaign'}. Its export is attached."
    return Notice(told, announced=True), export


def _require_right_to_delete(visit: Visit, export: Export) -> None:
    visit.require_gm("delete the campaign", or_manager=True)
    # Anyone can make themselves GM of a casual campaign, and no export holds a running battle.
    if export.open_battles and not visit.caller.manages_server:
        raise Refusal(
            "A lobby or a battle is open in this campaign. Finish it first, or ask someone with Manage Server."
        )


async def _export(visit: Visit) -> Export:
    session, id = visit.session, visit.campaign.id
    if not id:
        raise Refusal("This channel has no campaign. /campaign create starts one, and so does /battle start.")
    ships = await fleets.of_campaign(session, id)
    archive = Archive(
        format="quarterdeck-campaign",
        version=1,
        campaign=Charter(**visit.campaign.model_dump(exclude={"id"})),
        imported=await campaigns.own_designs(session, id),
        ships=[ship.record for ship in ships],
        ledger=await fleets.ledger(session, id),
        history=(await campaigns.happenings(session, id))[::-1],
        drafts=[draft for draft in (await campaigns.all_drafts(session, id)).values() if draft.submitted],
    )
    return Export(id, archive, ships, len(await battles.open_channels(session, id)))
