"""Tells a war what came of one of its battles, or that the battle is to be fought after all."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from bot.services import war_progress, war_waits
from bot.services.agreements import Groups
from bot.store import fronts, wars
from bot.store.battles import BattleRow
from bot.store.campaigns import Drafts
from bot.store.database import Session
from bot.store.fronts import FrontRow
from bot.store.wars import WarRow
from bot.war_status import Front
from rules.battle.board import Side
from rules.campaign.campaign import Happening
from rules.refusal import Refusal
from rules.war import clashes
from rules.war.state import Clash, Faction, Letter, Result


@dataclass(frozen=True)
class WarBattle:
    war: WarRow
    front: FrontRow

    @property
    def clash(self) -> Clash:
        return self.war.war.clash_at(self.front.front.world)

    @property
    def is_open(self) -> bool:
        """Whether its turn waits for it."""
        war, world = self.war.war, self.front.front.world
        return self.front.turn == war.turn and any(clash.world == world for clash in war.open_clashes)

    def faction_on(self, side: Side) -> Faction:
        return self.war.war.factions[next(party.faction for party in self.clash.parties if party.side == side)]

    @property
    def title(self) -> str:
        return clashes.title(self.war.war.map.name(self.front.front.world), self.clash)


async def by_id(session: Session, front: int) -> WarBattle | None:
    return await _with_war(session, await fronts.by_id(session, front))


async def fought_as(session: Session, battle: BattleRow) -> WarBattle | None:
    """None for a battle that is no war's, or that its war has let go of."""
    return await _with_war(session, await fronts.of_battle(session, battle.id)) if battle.lobby.front else None


async def waits_in(session: Session, channel: int) -> bool:
    """Whether a war has a battle still to be fought there."""
    called = [await _with_war(session, front) for front in await fronts.in_channel(session, channel)]
    return any(each and each.is_open for each in called)


async def onlookers(session: Session, battle: BattleRow, fighting: Collection[str]) -> Groups:
    """The people of each faction that has nobody in the battle, and so waits for it. Outside a war there are none."""
    if not (fought := await fought_as(session, battle)):
        return []
    row = fought.war
    here = await war_waits.attendance(session, row.id, row.war, row.pacing)
    others = (letter for letter, faction in row.war.factions.items() if not any(map(faction.has, fighting)))
    return [tuple(team) for team in map(here.present, others) if team]


async def rivals_of(session: Session, battle: BattleRow, member: str) -> Groups | None:
    """The people of each faction but the member's own. None unless they have played in the battle's war."""
    fought = await fought_as(session, battle)
    if not (fought and member in (row := fought.war).war.sworn):
        return None
    return (await war_waits.attendance(session, row.id, row.war, row.pacing)).rivals_of(member)


async def check_successor(session: Session, battle: BattleRow, side: Side, member: str) -> None:
    fought = await fought_as(session, battle)
    if fought and fought.war.war.sworn.get(member) not in (None, fought.clash.faction_on(side)):
        raise Refusal("They play for another faction in this war. Choose a team-mate, or the autopilot.")


async def _with_war(session: Session, front: FrontRow | None) -> WarBattle | None:
    war = await wars.by_id(session, front.war_id) if front else None
    return WarBattle(war, front) if war and front else None


async def enter(
    session: Session, fought: WarBattle, happening: Happening, winner: Letter | None, prizes: Mapping[int, Letter]
) -> None:
    assert happening.engagement
    row, lost = fought.war, [each.ship for each in happening.engagement.changed if each.lost]
    result = Result(winner=winner, lost=lost, prizes=prizes, happening=happening.id)
    war = clashes.enter_result(row.war, await war_progress.roster_of(session, row), fought.clash.world, result)
    await drop_entries(session, row, fought.front)
    await war_progress.save(session, row, war)
    if fought.front.channel_id:
        await war_progress.call_to_battle(session, row, fought.front)


async def reopen(session: Session, fought: WarBattle) -> None:
    """Its sides choose again how to fight it, with a whole deadline for that."""
    row, world = fought.war, fought.front.front.world
    war = clashes.take_back_result(row.war, fought.front.turn, world)
    front = replace(fought.front, battle_id=None, front=Front(world=world))
    await fronts.save(session, front)
    await war_progress.call_to_battle(session, row, front)
    await war_progress.save(session, row, war, restart_clock=True)


async def check_undo(session: Session, battle: BattleRow) -> WarBattle | None:
    """Refuses to undo the end of a war's battle that the war has built on."""
    if not battle.lobby.front:
        return None
    if not (fought := await fought_as(session, battle)):
        raise Refusal("That battle was called off or taken back, so the war has it to fight afresh. See /war status.")
    clashes.take_back_result(fought.war.war, fought.front.turn, fought.front.front.world)
    if fought.front.front.by_autopilot:
        raise Refusal("The autopilot fought that battle, so it has no orders to undo. A GM can /campaign unrecord it.")
    return fought


async def undo_end(session: Session, fought: WarBattle) -> None:
    """The battle goes on from before its end, so its war waits for it again."""
    war = clashes.take_back_result(fought.war.war, fought.front.turn, fought.front.front.world)
    await war_progress.save(session, fought.war, war)
    await war_progress.call_to_battle(session, fought.war, fought.front)


async def check_unrecord(session: Session, campaign: int, happening: Happening) -> WarBattle | None:
    """Refuses to take back a war's battle that the war has built on."""
    for row in await wars.fought_in(session, campaign):
        war = row.war
        for clash in (*war.clashes, *(each for turn in war.history for each in turn.clashes)):
            if clash.result and clash.result.happening == happening.id:
                clashes.take_back_result(war, clash.turn, clash.world)
                rows = await fronts.since(session, row.id, war.turn)
                return WarBattle(row, next(each for each in rows if each.front.world == clash.world))
    return None


async def has_entry_waiting(session: Session, fought: WarBattle) -> bool:
    drafts = await Drafts(session, fought.war.campaign_id).all()
    return any(draft.front == fought.front.id and draft.submitted for draft in drafts.values())


async def drop_entries(session: Session, row: WarRow, front: FrontRow) -> None:
    drafts = Drafts(session, row.campaign_id)
    for id, draft in (await drafts.all()).items():
        if draft.front == front.id:
            await drafts.drop(id)
