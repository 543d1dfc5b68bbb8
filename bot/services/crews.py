"""Crews: their records, duties, bonuses and stations."""

from bot.services import engagements
from bot.services.access import changing, reading
from bot.services.caller import Caller
from bot.services.fleets import named, own_or_named
from bot.store import fleets
from rules.campaign.campaign import Member, Notice
from rules.campaign.fleet import STATIONS, Deed, Duty, FleetShip, Station
from rules.names import counted
from rules.refusal import Refusal
from rules.systems import system_named


async def record(caller: Caller, ship: str | int, most: int) -> tuple[FleetShip, list[Deed]]:
    """The crew of a ship, by its name or its id, with the latest lines of their record."""
    async with reading(caller) as visit:
        found = await visit.ship(ship)
        return found, await fleets.record(visit.session, visit.campaign.id, found.crew.number, most)


async def league(caller: Caller, system: str) -> list[FleetShip]:
    only = system_named(system) if system else None
    async with reading(caller) as visit:
        return [
            ship for ship in await fleets.of_campaign(visit.session, visit.campaign.id) if only in (None, ship.system)
        ]


async def set_duty(caller: Caller, typed: str, duty: Duty) -> Notice:
    async with changing(caller) as visit:
        ships = [ship.but(crew=ship.crew.but(duty=duty)) for ship in await own_or_named(visit, typed)]
        return await visit.changed(f"assigned {named(ships)} to {duty}. It tells when the calendar advances.", *ships)


async def bonuses(caller: Caller, ship: str | int) -> FleetShip:
    async with reading(caller) as visit:
        found = await visit.ship_to_change(ship)
    if len(found.bonuses) < 2:
        raise Refusal(f"{found.name}'s {found.rank.name} crew has no points to assign.")
    return found


async def set_bonus(caller: Caller, id: int, spread: str) -> Notice:
    async with changing(caller) as visit:
        ship = await visit.ship_to_change(id)
        if spread not in ship.bonuses:
            raise Refusal(f"That no longer fits {ship.name}'s crew. Use /crew bonus again.")
        return await visit.changed(f"gave {ship.name}'s crew {spread}.", ship.but(crew=ship.crew.but(bonus=spread)))


async def move(caller: Caller, typed: str, typed_to: str) -> Notice:
    """The two crews change places, so that no record is ever lost."""
    async with changing(caller) as visit:
        source, target = await visit.ship_to_change(typed, afloat=False), await visit.ship_to_change(typed_to)
        if source.id == target.id:
            raise Refusal(f"That crew is aboard {target.name} already. Name another ship.")
        if not source.crew.alive:
            raise Refusal(f"{source.name}'s crew was lost with it.")
        if (source.owner.id, source.system) != (target.owner.id, target.system):
            raise Refusal("A crew can move only to a ship of the same system and the same owner.")
        if source.ladder.ranks != target.ladder.ranks:
            raise Refusal(
                f"{source.name} and {target.name} are not crewed in the same way, so they cannot exchange crews."
            )
        other = f"to {source.name}" if source.is_afloat else "ashore"
        told = f"moved {source.name}'s {source.rank.name} crew to {target.name}, whose own goes {other}."
        return await visit.changed(told, source.but(crew=target.crew), target.but(crew=source.crew))


async def set_station(caller: Caller, typed: str, station: str, member: Member | None, figure: int | None) -> Notice:
    """With no member and no figure, the station goes back to the owner and the crew."""
    async with changing(caller) as visit:
        ship, phase = await visit.ship_to_change(typed), STATIONS[station]
        ship.system.check_figure(phase, figure)
        stations = {each: held for each, held in ship.record.stations.items() if each is not phase}
        if member is None and figure is None:
            return await visit.changed(f"cleared the {station}'s station on {ship.name}.", ship.but(stations=stations))
        held = Station(member=member or ship.owner, figure=figure)
        skill = "" if figure is None else f", with {ship.system.stations[phase].name} {figure}"
        told = f"made {held.member.name} the {station} of {ship.name}{skill}, in battles that they join on its side."
        return await visit.changed(told, ship.but(stations={**stations, phase: held}), announce=True)


async def award(caller: Caller, typed: str, battles: int, reason: str) -> Notice:
    reason = " ".join(reason.split())
    async with changing(caller) as visit:
        visit.require_gm("award or take away battles")
        ship = await visit.ship_to_change(typed, afloat=False)
        if not battles or not reason or ship.battles + battles < 0:
            raise Refusal(
                f"Give a reason, and a number of battles other than 0. {ship.name}'s crew has {ship.battles} to lose."
            )
        rank, amount = ship.ladder.rank(ship.battles + battles), counted(abs(battles), "battle")
        told = f"awarded {amount} to" if battles > 0 else f"took {amount} from"
        notice = await visit.announce(
            f"{told} {ship.name}'s crew ({reason}). It is {'still' if rank == ship.rank else 'now'} {rank.name}."
        )
        cause = engagements.cause(notice.entry)
        deed = Deed(
            crew=ship.crew.number, cause=cause, at=visit.session.now, note=f"{caller.name}: {reason}", battles=battles
        )
        await fleets.credit(visit.session, visit.campaign.id, [deed])
        return notice
