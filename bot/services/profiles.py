"""A player's own settings, which go with them to every server."""

from bot.profile import Overview, Waiting, read_away, read_quiet_hours, read_time_zone
from bot.services import progress
from bot.store import battles, people
from bot.store.database import Database


async def update(
    database: Database,
    user: str,
    time_zone: str | None,
    quiet_hours: str | None,
    away: str | None,
    reminders: bool | None,
) -> Overview:
    """Changes whatever is given, and lists the battles that wait for the player."""
    async with database.write(everywhere=True) as session:
        profile = was = (await people.profiles_of(session, [user]))[user]
        if time_zone:
            profile = profile.but(time_zone=read_time_zone(time_zone))
        if quiet_hours:
            profile = profile.but(quiet=read_quiet_hours(quiet_hours))
        if away:
            profile = profile.but(away_until=read_away(away, session.now, profile.time_zone))
        if reminders is not None:
            profile = profile.but(reminders=reminders)
        if profile != was:
            await people.save_profile(session, user, profile)

        waiting = []
        for id in await people.battles_of(session, user):
            if row := await battles.by_id(session, id):
                loaded = progress.load(row)
                if away:
                    await progress.reconduct(session, loaded, loaded.conduct.gone_away(user), restart_clock=False)
                if user in loaded.battle.waiting:
                    waiting.append(Waiting(row.channel_id, loaded.battle.title, loaded.battle.round, row.due_at))
        return Overview(profile, profile.away_until > session.now, waiting)
