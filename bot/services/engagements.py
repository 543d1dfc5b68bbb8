"""Entering a battle in a campaign and taking it back, wherever it was fought."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import JsonValue, ValidationError

from bot.services.access import Visit, changing, reading
from bot.services.caller import Caller
from bot.services.commissions import Recruitment, commission
from bot.store import campaigns, fleets
from bot.store.database import Session
from rules.battle.shipyard import BadDesign
from rules.campaign.campaign import Before, Campaign, Engagement, Happening, Member, Notice, Placing
from rules.campaign.fleet import Deed, FleetShip, Status
from rules.refusal import Refusal, quoted


@dataclass(frozen=True)
class Outcome:
    """How a battle left one of the campaign's ships."""

    ship: FleetShip
    note: str
    earned: int
    kills: int
    status: Status
    crew_alive: bool
    damage: Mapping[str, JsonValue] | None


def cause(happening: int) -> str:
    return f"entry {happening}"


async def enter(
    session: Session,
    campaign: Campaign,
    text: str,
    at: int,
    placings: Sequence[tuple[Member, Placing]],
    outcomes: Sequence[Outcome],
    prizes: Sequence[Recruitment],
) -> int:
    """Returns its number in the history."""
    changed, before = [], []
    for each in outcomes:
        ship, lost = each.ship, each.status is not Status.ACTIVE
        if lost or each.damage != ship.record.damage:
            changed.append(ship.but(status=each.status, damage=each.damage, crew=ship.crew.but(alive=each.crew_alive)))
            before.append(Before(ship=ship.id, lost=lost, damage=ship.record.damage, damage_after=each.damage))
    await fleets.save(session, campaign.id, changed)
    taken = await commission(session, campaign.id, prizes, at)
    engagement = Engagement(placings=placings, changed=before, prizes=[ship.id for ship in taken])
    id = await campaigns.chronicle(session, campaign, text, at, engagement)
    deeds = [
        Deed(
            crew=each.ship.crew.number,
            cause=cause(id),
            at=at,
            note=each.note[:600],
            battles=each.earned,
            kills=each.kills,
        )
        for each in outcomes
    ]
    await fleets.credit(session, campaign.id, deeds)
    return id


async def recent(caller: Caller) -> list[Happening]:
    async with reading(caller) as visit:
        return await campaigns.happenings(visit.session, visit.campaign.id, only_battles=True, most=200)


async def take_back(caller: Caller, typed: str) -> Notice:
    async with changing(caller) as visit:
        visit.require_gm("take a battle back")
        session, campaign, number = visit.session, visit.campaign.id, typed.strip().removeprefix("#")
        happening = (
            await campaigns.happening(session, campaign, int(number))
            if number.isdecimal() and len(number) < 10
            else None
        )
        if not (happening and happening.engagement):
            raise Refusal(f"{quoted(typed)} is not the number of a battle that stands. /campaign history lists them.")
        await withdraw(visit, happening)
        return await visit.announce(
            f"took back battle {happening.id}, with its experience, losses and prizes: {happening.text}"
        )


async def withdraw(visit: Visit, happening: Happening) -> None:
    assert happening.engagement
    await _put_back(visit, happening.engagement)
    await _splice_out(visit, happening.id, happening.engagement)
    await fleets.take_back(visit.session, visit.campaign.id, cause(happening.id))
    struck = happening.but(engagement=None, text=f"Taken back: {happening.text}"[:600])
    await campaigns.rewrite(visit.session, visit.campaign.id, struck)


async def _splice_out(visit: Visit, id: int, engagement: Engagement) -> None:
    """A later battle that began with this one's damage would put it back if it were taken back too."""
    gone = {each.ship: each for each in engagement.changed if each.damage_after}
    for later in await campaigns.happenings(visit.session, visit.campaign.id, only_battles=True) if gone else ():
        if later.id > id and later.engagement:
            changed = tuple(
                each.but(damage=was.damage)
                if (was := gone.get(each.ship)) and each.damage == was.damage_after
                else each
                for each in later.engagement.changed
            )
            if changed != later.engagement.changed:
                await campaigns.rewrite(
                    visit.session, visit.campaign.id, later.but(engagement=later.engagement.but(changed=changed))
                )


async def _put_back(visit: Visit, engagement: Engagement) -> None:
    session, campaign = visit.session, visit.campaign.id
    ships = {
        ship.id: ship
        for ship in await fleets.numbered(
            session, campaign, [*engagement.prizes, *(each.ship for each in engagement.changed)]
        )
    }
    if busy := [ship.name for ship in ships.values() if ship.fighting_in]:
        raise Refusal(f"{busy[0]} is in a battle. Try again when that is over.")
    prizes = [ships[id] for id in engagement.prizes if id in ships]
    for prize in prizes:
        if prize.crew.number != prize.id or len(await fleets.record(session, campaign, prize.id, 2)) > 1:
            raise Refusal(f"The prize {prize.name} has served since. Correct the crews with /crew award instead.")
    await fleets.strike_off(session, campaign, prizes)

    restored = []
    for was in engagement.changed:
        if ship := ships.get(was.ship):
            if was.lost:
                ship = ship.but(status=Status.ACTIVE, crew=ship.crew.but(alive=True))
            # Damage that has been repaired or added to since is no longer this battle's to undo.
            untouched = was.lost or (was.damage_after is not None and ship.record.damage == was.damage_after)
            restored.append(ship.but(damage=was.damage) if untouched and _fits(ship, was.damage) else ship)
    await fleets.save(session, campaign, restored)


def _fits(ship: FleetShip, damage: Mapping[str, JsonValue] | None) -> bool:
    """The history may have come from an edited export."""
    try:
        if damage:
            ship.system.audit(ship.system.design_model.model_validate(ship.record.design), damage)
    except (BadDesign, ValidationError):
        return False
    return True
