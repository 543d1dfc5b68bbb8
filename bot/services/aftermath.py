"""After the last shot: the campaign learns of the battle, and a scenario's survivors can be kept."""

import hashlib
from collections.abc import Sequence
from typing import Any

from bot.services import engagements
from bot.services.access import Visit
from bot.services.caller import Caller
from bot.services.commissions import Recruitment, check_room, commission
from bot.services.fleets import new_status
from bot.store import battles, campaigns, fleets
from bot.store.battles import BattleRow
from bot.store.database import Session
from rules.battle.board import Side
from rules.battle.record import Began, read_battle, read_report
from rules.battle.state import Battle
from rules.campaign.campaign import Member, Placing
from rules.campaign.experience import Aftermath, Service, services
from rules.campaign.fleet import Deed, FleetShip, Status
from rules.names import listed
from rules.refusal import Refusal
from rules.systems import SYSTEMS


def log_file(entries: Sequence[tuple[str, str]]) -> bytes:
    """The bytes whose SHA-256 is posted when a battle ends."""
    return "".join(f"{entry}\n" for _, entry in entries).encode()


async def settle(session: Session, row: BattleRow, battle: Battle[Any]) -> Aftermath:
    system, campaign = SYSTEMS[row.system], await campaigns.by_id(session, row.campaign_id)
    entries = await battles.entries(session, row.id)
    events = (event for kind, entry in entries if kind == "report" for event in read_report(system, entry).events)
    served = services(system, Began.model_validate_json(entries[0][1]).muster, battle.board, events, campaign.settings)

    await fleets.release_from(session, row.id)
    own = {each.entry.fleet_id: each for each in served if each.entry.fleet_id}
    outcomes = [_outcome(ship, own[ship.id], battle) for ship in await fleets.numbered(session, campaign.id, own)]
    people = {id: Member(id, player.name) for id, player in battle.players.items() if not player.pilot}
    prizes = [
        Recruitment(
            each.entry.name,
            people[each.captor],
            row.system,
            each.entry.design,
            damage=each.damage,
            note="Taken as a prize",
        )
        for each in served
        if own and each.captor in people
    ]
    placings = [(member, _placing(battle, battle.players[id].side)) for id, member in people.items()]
    happening = await engagements.enter(session, campaign, _headline(battle), session.now, placings, outcomes, prizes)
    return Aftermath(services=served, happening=happening, digest=hashlib.sha256(log_file(entries)).hexdigest())


async def keep_survivors(caller: Caller, battle_id: int) -> list[FleetShip]:
    """They arrive repaired, so that a newcomer's first ship can fight again at once."""
    async with caller.write() as session:
        row = await battles.by_id(session, battle_id)
        if not (row and row.state and row.aftermath and row.channel_id == caller.channel):
            raise Refusal("That battle is no longer on record here.")
        aftermath = Aftermath.model_validate_json(row.aftermath)
        if caller.id in aftermath.kept_by:
            raise Refusal("You have kept these ships already. /fleet list shows them.")
        if not (survivors := aftermath.keepable(caller.id)):
            raise Refusal("You brought none of this scenario's ships home, so there is nothing to keep.")
        campaign = await campaigns.by_id(session, row.campaign_id)
        happening = await campaigns.happening(session, campaign.id, aftermath.happening)
        if not (happening and happening.engagement):
            raise Refusal("The GM has taken that battle back, so its ships cannot be kept.")
        await check_room(session, campaign.id, caller.member, len(survivors))

        status = new_status(Visit(session, caller, campaign))
        new = [
            Recruitment(
                each.entry.name,
                caller.member,
                row.system,
                each.entry.design,
                0 if each.captor else each.entry.battles,
                status=status,
            )
            for each in survivors
        ]
        ships = await commission(session, campaign.id, new, happening.at)
        battle, cause = read_battle(SYSTEMS[row.system], row.state), engagements.cause(happening.id)
        deeds = [
            Deed(
                crew=ship.id,
                cause=cause,
                at=happening.at,
                note=_note(battle, each),
                battles=each.earned,
                kills=each.kills,
            )
            for ship, each in zip(ships, survivors, strict=True)
            if not each.captor
        ]
        await fleets.credit(session, campaign.id, deeds)
        await battles.change(
            session, row, aftermath=aftermath.but(kept_by=(*aftermath.kept_by, caller.id)).model_dump_json()
        )
        return await fleets.numbered(session, campaign.id, [ship.id for ship in ships])


def _outcome(ship: FleetShip, service: Service, battle: Battle[Any]) -> engagements.Outcome:
    status = Status.DESTROYED if service.destroyed else Status.CAPTURED if service.captor else Status.ACTIVE
    return engagements.Outcome(
        ship, _note(battle, service), service.earned, service.kills, status, service.survived, service.damage
    )


def _placing(battle: Battle[Any], side: Side) -> Placing:
    assert battle.result
    return "won" if battle.result.winner == side else "lost" if battle.result.winner else "drawn"


def _names(battle: Battle[Any], *sides: Side | None) -> str:
    names = list(dict.fromkeys(player.name for player in battle.players.values() if player.side in sides))
    return listed(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} others"])


def _headline(battle: Battle[Any]) -> str:
    assert battle.result
    verdict = f"won by {_names(battle, battle.result.winner)}" if battle.result.winner else "drawn"
    everyone = _names(battle, *(player.side for player in battle.players.values()))
    return f"{SYSTEMS[battle.system].name}, {battle.title} ({everyone}): {verdict}"


def _note(battle: Battle[Any], service: Service) -> str:
    side = service.entry.side
    enemies = _names(battle, *(player.side for player in battle.players.values() if player.side != side))
    remarks = {
        "took no part": not service.took_part,
        "ship destroyed": service.destroyed,
        "ship captured": service.captor,
    }
    return ", ".join(
        [f"{battle.title} against {enemies}: {_placing(battle, side)}", *(text for text, so in remarks.items() if so)]
    )
