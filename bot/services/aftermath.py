"""After the last shot: crews are credited, and a scenario's survivors can be kept."""

import hashlib
from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from bot.services.caller import Caller
from bot.services.fleets import check_room, commissioning
from bot.store import battles, fleets
from bot.store.battles import BattleRow
from bot.store.database import Session
from rules.battle.record import Began, read_battle, read_report
from rules.battle.state import Battle
from rules.campaign.experience import Aftermath, Service, services
from rules.campaign.fleet import Deed, FleetShip
from rules.names import LONGEST_NAME, key, listed
from rules.refusal import Refusal
from rules.systems import SYSTEMS


def log_file(entries: Sequence[tuple[str, str]]) -> bytes:
    """The bytes whose SHA-256 is posted when a battle ends."""
    return "".join(f"{entry}\n" for _, entry in entries).encode()


async def settle(session: Session, row: BattleRow, battle: Battle[Any]) -> Aftermath:
    entries = await battles.entries(session, row.id)
    reports = (read_report(SYSTEMS[row.system], entry) for kind, entry in entries if kind == "report")
    muster = Began.model_validate_json(entries[0][1]).muster
    served = services(muster, battle.board, (event for report in reports for event in report.events))
    own = [(each.entry.fleet_id, each) for each in served if each.entry.fleet_id]
    await fleets.credit(session, [_deed(id, row, battle, each, session.now) for id, each in own])
    await fleets.release_from(session, row.id)
    return Aftermath(services=served, digest=hashlib.sha256(log_file(entries)).hexdigest())


async def keep_survivors(caller: Caller, battle_id: int) -> list[FleetShip]:
    async with caller.write() as session:
        row = await battles.by_id(session, battle_id)
        if not (row and row.state and row.aftermath and row.channel_id == caller.channel):
            raise Refusal("That battle is no longer on record here.")
        survivors = Aftermath.model_validate_json(row.aftermath).keepable(caller.id)
        if not survivors:
            raise Refusal("You brought none of this scenario's ships home, so there is nothing to keep.")
        origins = [f"{row.id}:{each.code}" for each in survivors]
        if await fleets.any_kept(session, origins):
            raise Refusal("You have kept these ships already. /fleet list shows them.")

        register = await fleets.register(session, row.campaign_id)
        check_room(register, caller.id, len(survivors))
        taken, new = set(map(key, register)), []
        for each, origin in zip(survivors, origins, strict=True):
            taken.add(key(name := _free_name(each.entry.name, taken)))
            new.append(fleets.new_ship(row.campaign_id, caller, name, row.system, each.entry.design, origin))
        ids = await fleets.add(session, new)

        battle, deeds = read_battle(SYSTEMS[row.system], row.state), []
        for id, each in zip(ids, survivors, strict=True):
            deeds += [
                commissioning(id, each.entry.battles, row.touched_at),
                _deed(id, row, battle, each, row.touched_at),
            ]
        await fleets.credit(session, deeds)
        return [ship for ship in await fleets.of_campaign(session, row.campaign_id) if ship.id in ids]


def _deed(ship: int, row: BattleRow, battle: Battle[Any], service: Service, at: int) -> tuple[int, str, Deed]:
    assert battle.result
    side, winner = service.entry.side, battle.result.winner
    enemies = list(dict.fromkeys(player.name for player in battle.players.values() if player.side != side))
    against = listed(enemies if len(enemies) <= 3 else [*enemies[:2], f"{len(enemies) - 2} others"])
    note = f"{battle.title} against {against}: {'won' if winner == side else 'lost' if winner else 'drawn'}"
    if not service.took_part:
        note += ", took no part"
    return ship, f"battle {row.id}", Deed(at, note, service.earned, service.kills)


def _free_name(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name[: LONGEST_NAME - 5]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in numbered if key(each) not in taken)
