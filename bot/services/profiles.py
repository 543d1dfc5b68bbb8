"""A player's own settings, which go with them to every server."""

import asyncio

from bot.clocks.zones import read_time_zone
from bot.profile import Overview, Waiting, read_away, read_quiet_hours
from bot.services import progress, war_progress, war_waits
from bot.services.progress import Loaded
from bot.store import battles, people, wars
from bot.store.database import Database
from bot.store.wars import WarRow
from rules.war.state import Stage


async def update(
    database: Database,
    user: str,
    time_zone: str | None,
    quiet_hours: str | None,
    away: str | None,
    reminders: bool | None,
) -> Overview:
    """Changes whatever is given, and lists the battles that wait for the player."""
    changes: dict[str, object] = {} if reminders is None else {"reminders": reminders}
    found = await asyncio.to_thread(read_time_zone, time_zone) if time_zone else None
    if found:
        changes["time_zone"] = found.zone
    if quiet_hours:
        changes["quiet"] = read_quiet_hours(quiet_hours)
    if away:
        zone = found.zone if found else await _time_zone_of(database, user)
        changes["away_until"] = await asyncio.to_thread(read_away, away, database.now(), zone)

    async with database.write(everywhere=True) as session:
        was = await people.profile_of(session, user)
        profile = was.but(**changes)
        if profile != was:
            await people.save_profile(session, user, profile)

        waiting = []
        for id, guild in (await people.battles_of(session, user)).items():
            if row := await battles.by_id(session, id):
                loaded = progress.load(row)
                if away:
                    await progress.change_pacing(session, loaded, loaded.pacing.gone_away(user), restart_clock=False)
                if user in loaded.battle.waiting:
                    waiting.append(_waiting(loaded, guild))
        for war in await wars.played_by(session, user):
            if user in (await war_waits.attendance(session, war.id, war.war, war.pacing)).awaited:
                waiting.append(_waiting_war(war))
            if away:
                await war_progress.save(session, war, war.war)
        return Overview(profile, session.now, waiting, found.note if found else "")


def _waiting(loaded: Loaded, guild: int) -> Waiting:
    row, battle = loaded.row, loaded.battle
    return Waiting(
        guild=guild,
        channel=row.channel_id,
        report=row.message_id if row.message_wait == battle.wait else None,
        title=battle.title,
        moment=f"Round {battle.round}, {loaded.system.step_named(battle.step).phase} phase",
        due_at=row.due_at,
        paused=loaded.pacing.paused,
    )


def _waiting_war(row: WarRow) -> Waiting:
    war = row.war
    moments = {Stage.MUSTER: "The muster", Stage.BATTLES: f"Turn {war.turn}, battles"}
    return Waiting(
        guild=row.guild_id,
        channel=row.channel_id,
        report=row.message_id if row.message_wait == war.wait else None,
        title=f"{war.system.name} war",
        moment=moments.get(war.stage, f"Turn {war.turn}, orders"),
        due_at=row.due_at,
        paused=row.pacing.paused,
    )


async def _time_zone_of(database: Database, user: str) -> str:
    async with database.read() as session:
        return (await people.profile_of(session, user)).time_zone
