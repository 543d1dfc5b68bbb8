"""Ending a war before its last turn."""

from bot.services import front_results, progress, war_progress
from bot.store import battles, campaigns, fronts, queues, wars
from bot.store.database import Session
from bot.store.history import History
from bot.store.wars import WarRow
from rules.battle import rulings
from rules.battle.board import Result
from rules.battle.record import Called
from rules.war import turn_end


async def end_early(session: Session, row: WarRow, by: str) -> None:
    """Its battles that are still being fought are called off."""
    called_off = Called(by=by, result=Result(winner=None, reason="Its war has ended.", called_off=True))
    await queues.announce(session, row, f"{by} ends the war.")
    for front in await fronts.since(session, row.id, row.war.turn):
        battle = await battles.by_id(session, front.battle_id) if front.battle_id else None
        if battle and battle.open_in:
            loaded = progress.load(battle)
            await progress.save(
                session, battle, [rulings.apply(loaded.system, loaded.battle, called_off)], loaded.pacing
            )
        await front_results.drop_entries(session, row, front)
        if front.channel_id:
            await war_progress.call_to_battle(session, row, front)
    row = await wars.by_id(session, row.id) or row
    await war_progress.save(session, row, turn_end.end_early(row.war))
    campaign = await campaigns.by_id(session, row.campaign_id)
    await History(session, campaign.id).chronicle(campaign.month, f"{by} ended the war.")
