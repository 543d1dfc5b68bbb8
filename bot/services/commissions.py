"""The one way in which ships join a campaign (built, kept from a scenario, or taken as prizes), and leave it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import JsonValue

from bot.store import campaigns, fleets
from bot.store.database import Session
from rules.campaign.campaign import Member
from rules.campaign.fleet import MOST_SHIPS, MOST_SHIPS_A_PLAYER, Crew, Deed, FleetShip, ShipRecord, Status, free_name
from rules.names import key
from rules.refusal import Refusal


@dataclass(frozen=True)
class Recruitment:
    name: str
    owner: Member
    system: str
    design: Mapping[str, JsonValue] | None
    battles: int = 0
    kills: int = 0
    status: Status = Status.ACTIVE
    damage: Mapping[str, JsonValue] | None = None
    note: str = "Commissioned"


async def commission(session: Session, campaign: int, new: Sequence[Recruitment], at: int) -> list[FleetShip]:
    """A name that is taken gets a number."""
    if not new:
        return []
    register = await fleets.register(session, campaign)
    taken = {row.name_key for row in register}
    deleted = (await campaigns.by_id(session, campaign)).last_ship
    first = 1 + max([deleted, *(max(row.id, row.crew) for row in register)])
    ships, deeds = [], []
    for id, each in enumerate(new, first):
        taken.add(key(name := free_name(each.name, taken)))
        record = ShipRecord(
            id=id,
            name=name,
            owner=each.owner,
            system_id=each.system,
            design=each.design,
            crew=Crew(number=id),
            status=each.status,
            damage=each.damage,
        )
        ships.append(FleetShip(record, each.battles, each.kills))
        deeds.append(Deed(crew=id, cause="commissioned", at=at, note=each.note, battles=each.battles, kills=each.kills))
    await fleets.add(session, campaign, [ship.record for ship in ships])
    await fleets.credit(session, campaign, deeds)
    return ships


async def strike_off(session: Session, campaign: int, ships: Sequence[FleetShip]) -> None:
    """Deletes them, with the crews that are aboard."""
    if ships:
        charter = await campaigns.by_id(session, campaign)
        highest = max(charter.last_ship, *(max(ship.id, ship.crew.number) for ship in ships))
        await campaigns.save(session, charter.but(last_ship=highest))
        await fleets.strike_off(session, campaign, ships)


async def check_room(session: Session, campaign: int, owner: Member, more: int, *, are_new: bool = True) -> None:
    register = await fleets.register(session, campaign)
    afloat = Counter(row.owner_id for row in register if row.status in (Status.ACTIVE, Status.PENDING))
    if afloat[owner.id] + more > MOST_SHIPS_A_PLAYER:
        raise Refusal(f"A player may have {MOST_SHIPS_A_PLAYER} ships in service. /fleet retire makes room.")
    if are_new and len(register) + more > MOST_SHIPS:
        raise Refusal(f"A campaign can hold {MOST_SHIPS} ships, past and present. Start another in a new channel.")
