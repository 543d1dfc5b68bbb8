"""From the end of a battle against the autopilot to the lobby of the next, with the survivors."""

from collections.abc import Sequence

from bot.services import aftermath, lobbies, progress
from bot.services.access import CampaignContext, context_of
from bot.services.caller import Caller
from bot.store import battles
from bot.store.battles import BattleRow
from bot.store.database import Session
from rules.campaign.experience import Aftermath
from rules.campaign.fleet import FleetShip
from rules.library.muster import MOST_SHIPS_IN_A_MISSION
from rules.library.next_mission import mission_after, offers_next_mission
from rules.lobby import Lobby, NextMission, total_points, unfit
from rules.refusal import Refusal


async def enter(caller: Caller, battle_id: int) -> NextMission:
    """The first to press opens the lobby, and anyone else who fought joins that player's side."""
    async with caller.write() as session:
        row, ended = await aftermath.finished(session, caller, battle_id)
        view = progress.load(row).view(caller.id)
        if caller.id not in view.people:
            raise Refusal("That is for those who fought this battle. /battle start opens one of your own.")
        if ended.war_in or not offers_next_mission(view):
            raise Refusal("That battle has since ended another way. /battle start opens a new one.")
        opened = await _already_open(session, caller, row)

        context = await context_of(session, caller, row)
        must_keep = caller.id not in ended.kept_by and ended.keepable(caller.id)
        kept = await aftermath.keep(context, row, ended) if must_keep else []
        survivors = await _survivors(context, ended, kept)
        reasons = {ship.id: unfit(ship, context.campaign) for ship in survivors}
        going = [ship for ship in survivors if not reasons[ship.id]][:MOST_SHIPS_IN_A_MISSION]
        awaited = [ship for ship in survivors if reasons[ship.id]][: MOST_SHIPS_IN_A_MISSION - len(going)]

        if opened:
            lobby = opened.lobby
            side = next((player.side for player in lobby.players if player.id in view.people), None)
        else:
            last = row.lobby
            has_won = bool(view.result and view.result.winner == view.viewer)
            mission, side = mission_after(last.fought_as, has_won, total_points(going), ended.digest)
            terms = last.terms.but(points=None, refereed=False)
            lobby = Lobby(system_id=row.system, scenario=mission, terms=terms, follows=row.id)
            lobby = lobby.but(chosen_rules=last.chosen_rules)
        lobby = lobby.joined(caller.id, caller.name, side).with_ships(caller.id, going, awaited)
        if opened:
            await lobbies.show(session, opened, lobby=lobby)
        else:
            await lobbies.open_here(context, lobby)
    return NextMission(lobby, kept, list(filter(None, reasons.values())), context.campaign.game_masters)


async def _already_open(session: Session, caller: Caller, row: BattleRow) -> BattleRow | None:
    """The next mission's lobby, if it waits for the caller."""
    latest = await battles.last_fought(session, caller.channel)
    if latest and latest.id != row.id:
        raise Refusal("Another battle has begun here since. /status shows it.")
    opened = await battles.open_in(session, caller.channel)
    if opened is None or opened.lobby.follows != row.id:
        return None
    if opened.lobby.seat_of(caller.id):
        raise Refusal("You are in the next mission's lobby already. Press Begin there, or use /battle begin.")
    return opened


async def _survivors(context: CampaignContext, ended: Aftermath, kept: Sequence[FleetShip]) -> list[FleetShip]:
    """The caller's own that came home, those kept now or earlier, and prizes."""
    home = ended.brought_home(context.caller.id)
    numbers = {*(each.entry.fleet_id for each in home), *ended.kept_ships, *(ship.id for ship in kept)}
    prizes = {each.prize for each in home}
    fleet = await (await context.known(publicly=True)).owned_by([context.caller.id])
    return [ship for ship in fleet if ship.is_afloat and (ship.id in numbers or ship.name in prizes)]
