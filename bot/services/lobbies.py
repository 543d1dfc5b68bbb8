"""From `/battle start` to the first round. A button passes the id of its own lobby, and a command none."""

import secrets
from collections.abc import Collection

from bot.services import campaigns, progress
from bot.services.caller import Caller
from bot.store import battles, fleets, queues
from bot.store.battles import BattleRow
from bot.store.database import Session
from bot.store.queues import PostKind
from rules.battle import engine
from rules.battle.muster import Pace
from rules.battle.view import AnyView, view_of
from rules.campaign.fleet import FleetShip
from rules.library.stock import scenario_named
from rules.lobby import Lobby
from rules.refusal import Refusal
from rules.systems import system_named

IDLE_LOBBY = 24 * 3600


class Busy(Refusal):
    """The channel has a lobby or a battle already."""


def new_lobby(scenario: str | None, system: str | None, pace: Pace) -> Lobby:
    if not scenario:
        return Lobby(system_id=system_named(system or "").id, scenario_id=None, pace=pace)
    if system and "/" not in scenario:
        scenario = f"{system_named(system).id}/{scenario}"
    found = scenario_named(scenario)
    if system and system_named(system) is not found.system:
        raise Refusal(f"{found.id} is a {found.system.name} scenario. Leave out the system, or choose another.")
    return Lobby(system_id=found.system.id, scenario_id=found.id, pace=pace)


async def start(caller: Caller, empty: Lobby) -> Lobby:
    lobby = empty.joined(caller.id, caller.name, None)
    async with caller.write() as session:
        if row := await battles.open_in(session, caller.channel):
            if row.state or session.now - row.touched_at < IDLE_LOBBY:
                raise Busy(
                    "A battle is under way here." if row.state else "A lobby is open here: /battle join enters it."
                )
            await _show(session, row, open_in=None)
        campaign = await campaigns.ensure(session, caller)
        row = await battles.create(session, campaign.id, caller.channel, lobby.system_id, lobby.model_dump_json())
        await queues.post(session, row, PostKind.LOBBY)
    return lobby


async def join(caller: Caller, side: str | None = None, battle: int | None = None) -> Lobby:
    async with caller.write() as session:
        row, lobby = await _open_lobby(session, caller, battle)
        lobby = lobby.joined(caller.id, caller.name, side)
        await _show(session, row, lobby=lobby.model_dump_json())
    return lobby


async def leave(caller: Caller, battle: int | None = None) -> Lobby:
    """The last player out closes the lobby."""
    async with caller.write() as session:
        row, lobby = await _open_lobby(session, caller, battle)
        lobby = lobby.left(caller.id)
        await _show(session, row, lobby=lobby.model_dump_json(), open_in=row.open_in if lobby.players else None)
    return lobby


async def choose_rules(caller: Caller, battle: int, chosen: Collection[str]) -> Lobby:
    async with caller.write() as session:
        row, lobby = await _open_lobby(session, caller, battle)
        lobby.seated(caller.id)
        lobby = lobby.but(chosen_rules=tuple(chosen))
        await _show(session, row, lobby=lobby.model_dump_json())
    return lobby


async def ships_to_choose(caller: Caller, battle: int) -> tuple[list[FleetShip], list[FleetShip]]:
    """The caller's ships that can come, and those that will."""
    async with caller.read() as session:
        row, lobby = await _open_lobby(session, caller, battle)
        fleet = await fleets.of_campaign(session, row.campaign_id)
    if not (eligible := lobby.eligible(lobby.seated(caller.id).id, fleet)):
        raise Refusal(f"You have no {lobby.system.name} ship that is free to fight. /fleet add builds one.")
    return eligible, lobby.bringing(caller.id, fleet)


async def choose_ships(caller: Caller, battle: int, offered: Collection[int], chosen: Collection[int]) -> list[str]:
    """A large fleet spans several menus, so ships that this one did not offer stay as they were."""
    async with caller.write() as session:
        row, lobby = await _open_lobby(session, caller, battle)
        fleet = await fleets.of_campaign(session, row.campaign_id)
        wanted = {ship.id for ship in lobby.bringing(caller.id, fleet) if ship.id not in offered} | {*chosen}
        eligible = lobby.eligible(lobby.seated(caller.id).id, fleet)
        picks = {ship.id: ship.name for ship in eligible if ship.id in wanted}
        await _show(session, row, lobby=lobby.but(picks={**lobby.picks, caller.id: picks}).model_dump_json())
    return list(picks.values())


async def begin(caller: Caller, battle: int | None = None, *, against_bot: bool = False) -> AnyView:
    async with caller.write() as session:
        row, lobby = await _open_lobby(session, caller, battle)
        lobby.seated(caller.id)
        if against_bot and all(map(lobby.team, lobby.sides)):
            raise Refusal("Every side has a player, so there is none for the bot. Press Begin.")
        muster = lobby.muster([] if lobby.scenario else await fleets.of_campaign(session, row.campaign_id))
        begun = engine.begin(lobby.system, muster, secrets.token_hex(32))
        await fleets.commit_to(session, row.id, [entry.fleet_id for entry in muster.entries if entry.fleet_id])
        await progress.save(session, row, [begun])
    return view_of(lobby.system, begun.battle, caller.id)


async def _open_lobby(session: Session, caller: Caller, battle: int | None) -> tuple[BattleRow, Lobby]:
    row = await battles.open_in(session, caller.channel)
    if row is None or battle not in (None, row.id):
        raise Refusal(f"{'That lobby has closed' if battle else 'No lobby is open here'}. /battle start opens one.")
    if row.state:
        raise Refusal("The battle has begun. /status shows it, and its players can leave with /battle surrender.")
    return row, Lobby.model_validate_json(row.lobby)


async def _show(session: Session, row: BattleRow, **changes: object) -> None:
    await battles.change(session, row, **changes)
    await queues.post(session, row, PostKind.LOBBY)
