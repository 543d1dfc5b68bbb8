"""Building, changing and parting with ships."""

from collections.abc import Sequence

from bot.services import designs
from bot.services.access import Visit, changing, reading
from bot.services.caller import Caller
from bot.services.commissions import Recruitment, check_room, commission
from bot.store import fleets
from rules.campaign.campaign import Member, Notice
from rules.campaign.fleet import FleetShip, Status
from rules.campaign.ranks import REGULAR, Ladder
from rules.dice.source import SystemDice
from rules.names import clean_name, counted, key, pick
from rules.refusal import Refusal
from rules.systems import SYSTEMS, system_named


async def add_ship(
    caller: Caller,
    typed: str,
    design: str | None = None,
    system: str | None = None,
    rank: str | None = None,
    battles: int | None = None,
    owner: Member | None = None,
    kills: int = 0,
) -> Notice:
    name, owner = clean_name(typed), owner or caller.member
    async with changing(caller) as visit:
        session, campaign = visit.session, visit.campaign
        blueprint = designs.design_named(design, await designs.in_campaign(visit, system)) if design else None
        if not (blueprint or system):
            raise Refusal("Give a design from /fleet designs. To track a crew that fights elsewhere, give a system.")
        rules = blueprint.system if blueprint else system_named(system or "")
        total, how = _starting_total(visit, rules.ladder(blueprint.design if blueprint else None), rank, battles)
        if kills:
            visit.require_gm("carry over kills")
        if owner.id != caller.id:
            visit.require_gm("add a ship for someone else")
        await _check_name(visit, name)
        await check_room(session, campaign.id, owner, 1)

        built = blueprint.design.model_dump(mode="json") if blueprint else None
        new = Recruitment(name, owner, rules.id, built, total, kills, new_status(visit), note=f"Commissioned{how}")
        (ship,) = await commission(session, campaign.id, [new], session.now)
        _check_research(visit, ship)
        fleet = "their fleet" if owner.id == caller.id else f"{owner.name}'s fleet"
        return await visit.announce(
            f"added {name} ({ship.design_name}, {ship.rank.name} crew{how}) to {fleet}.{_waiting(ship)}"
        )


def new_status(visit: Visit) -> Status:
    return Status.PENDING if visit.campaign.settings.approval and not visit.is_gm else Status.ACTIVE


async def approve(caller: Caller, typed: str) -> Notice:
    async with changing(caller) as visit:
        visit.require_gm("approve ships")
        ships = (
            await fleets.of_campaign(visit.session, visit.campaign.id)
            if key(typed) == "all"
            else [await visit.ship(typed)]
        )
        if not (waiting := [ship.but(status=Status.ACTIVE) for ship in ships if ship.record.status is Status.PENDING]):
            raise Refusal("No such ship is waiting for approval.")
        return await visit.changed(f"approved {named(waiting)}.", *waiting, announce=True)


async def edit(caller: Caller, typed: str, name: str | None, design: str | None) -> Notice:
    if not (name or design):
        raise Refusal("Give a new name, a new design, or both.")
    async with changing(caller) as visit:
        ship = was = await visit.ship_to_change(typed, afloat=bool(design))
        done = []
        if name:
            ship = ship.but(name=clean_name(name))
            if key(ship.name) != key(was.name):
                await _check_name(visit, ship.name)
            done.append(f"renamed {was.name} to {ship.name}")
        if design:
            if ship.record.damage and visit.campaign.settings.carried_damage:
                raise Refusal(f"{was.name} is damaged, and must be repaired before a refit. A month in dock does it.")
            blueprint = designs.design_named(design, await designs.in_campaign(visit, ship.system.id))
            ship = ship.but(design=blueprint.design.model_dump(mode="json"), damage=None, status=new_status(visit))
            _check_research(visit, ship)
            done.append(f"refitted {ship.name} as a {ship.design_name}")
        return await visit.changed(f"{' and '.join(done)}.{_waiting(ship)}", ship)


async def repair(caller: Caller, typed: str) -> Notice:
    """With no GM the calendar never moves, so there each player repairs their own."""
    async with changing(caller) as visit:
        if visit.campaign.game_masters:
            visit.require_gm("repair a ship outright. A month in dock also does it, by /crew duty")
        if not (damaged := [ship.but(damage=None) for ship in await own_or_named(visit, typed) if ship.record.damage]):
            raise Refusal("There is no damage to repair.")
        return await visit.changed(f"repaired {named(damaged)}.", *damaged, announce=visit.is_gm)


async def transfer(caller: Caller, typed: str, owner: Member) -> Notice:
    async with changing(caller) as visit:
        ship = await visit.ship_to_change(typed)
        if ship.owner.id == owner.id:
            raise Refusal(f"{ship.name} is {owner.name}'s already.")
        await check_room(visit.session, visit.campaign.id, owner, 1)
        told = f"transferred {ship.name} and its crew from {ship.owner.name} to {owner.name}."
        return await visit.changed(told, ship.but(owner=owner, stations={}), announce=True)


async def retire(caller: Caller, typed: str, undo: bool) -> Notice:
    async with changing(caller) as visit:
        ship = await visit.ship_to_change(typed, afloat=not undo)
        if not undo:
            return await visit.changed(f"retired {ship.name}. Its crew is ashore.", ship.but(status=Status.RETIRED))
        if ship.record.status is not Status.RETIRED:
            raise Refusal(f"{ship.name} is {ship.record.status}, not retired.")
        await check_room(visit.session, visit.campaign.id, ship.owner, 1)
        ship = ship.but(status=new_status(visit))
        return await visit.changed(f"brought {ship.name} out of retirement.{_waiting(ship)}", ship)


async def own_or_named(visit: Visit, typed: str) -> list[FleetShip]:
    """One ship to change or, for `all`, each of the caller's that is free."""
    if key(typed) != "all":
        return [await visit.ship_to_change(typed)]
    if ships := [
        ship for ship in await fleets.owned_by(visit.session, visit.campaign.id, [visit.caller.id]) if ship.is_free
    ]:
        return ships
    raise Refusal("You have no ships that are free. /fleet list shows yours.")


def named(ships: Sequence[FleetShip]) -> str:
    return ships[0].name if len(ships) == 1 else counted(len(ships), "ship")


async def show(caller: Caller, typed: str) -> FleetShip:
    async with reading(caller) as visit:
        return await visit.ship(typed)


async def fleet_of(caller: Caller, owner: str) -> list[FleetShip]:
    async with reading(caller) as visit:
        return await fleets.owned_by(visit.session, visit.campaign.id, [owner])


async def ship_names(caller: Caller, *, to_change: bool = False, status: Sequence[Status] = tuple(Status)) -> list[str]:
    """The campaign's ships, the caller's own first."""
    async with reading(caller) as visit:
        register = await fleets.register(visit.session, visit.campaign.id)
    allowed = (
        row for row in register if row.status in status and (not to_change or visit.is_gm or row.owner_id == caller.id)
    )
    return [row.name for row in sorted(allowed, key=lambda row: row.owner_id != caller.id)]


async def guests(caller: Caller) -> list[str]:
    async with reading(caller) as visit:
        one_each = {
            row.owner_id: row.id
            for row in await fleets.register(visit.session, visit.campaign.id)
            if not row.owner_id.isdigit()
        }
        return [ship.owner.name for ship in await fleets.numbered(visit.session, visit.campaign.id, one_each.values())]


async def starting_ranks(caller: Caller, system: str) -> list[str]:
    """The ranks that the caller may give a new crew, and the services on whose tables one can be rolled."""
    async with reading(caller) as visit:
        ladder = SYSTEMS.get(system, next(iter(SYSTEMS.values()))).ladder(None)
    allowed = (rank for rank in ladder.ranks if not rank.must_be_earned and (visit.is_gm or rank.step <= REGULAR.step))
    return [*(rank.name for rank in allowed), *ladder.services]


def _starting_total(visit: Visit, ladder: Ladder, rank: str | None, battles: int | None) -> tuple[int, str]:
    """A new crew's battles, and how they came about if that was by dice."""
    if battles is not None:
        visit.require_gm("carry over a total of battles")
        if rank and ladder.rank(battles) != ladder.named(rank):
            raise Refusal(f"{battles} battles make a {ladder.rank(battles).name} crew. Leave out the rank.")
        return battles, ""
    if not rank:
        return ladder.rank(REGULAR.battles).battles, ""
    name = pick(rank, {name: name for name in (*(each.name for each in ladder.ranks), *ladder.services)}, "rank")
    if name in ladder.services:
        return ladder.services[name](SystemDice()).battles, f", rolled for {name}"
    if (asked := ladder.named(name)).must_be_earned:
        raise Refusal(f"{asked.name} cannot be bought: it takes {asked.battles} battles. Choose a lower rank.")
    if asked.step > REGULAR.step:
        visit.require_gm(f"start a crew above {REGULAR.name}")
    return asked.battles, ""


async def _check_name(visit: Visit, name: str) -> None:
    if key(name) == "all":
        raise Refusal("“all” stands for every ship, so it cannot be a name. Choose another.")
    if await fleets.named(visit.session, visit.campaign.id, name):
        raise Refusal(f"This campaign already has a ship called {name}. Choose another name.")


def _check_research(visit: Visit, ship: FleetShip) -> None:
    if missing := ship.lacks_research(visit.campaign):
        raise Refusal(f"{ship.design_name} needs research: {missing}. The GM grants it with /campaign research.")


def _waiting(ship: FleetShip) -> str:
    return " It waits for a GM's /fleet approve." * (ship.record.status is Status.PENDING)
