"""Building, changing and parting with ships."""

from collections.abc import Sequence

from bot.services import corrections, designs, guests
from bot.services.access import Visit, changing, reading
from bot.services.caller import Caller
from bot.services.commissions import Recruitment, check_room, commission
from bot.store import fleets
from rules.campaign.campaign import Member, Notice, some_of
from rules.campaign.fleet import FleetShip, Status
from rules.dice.source import SystemDice
from rules.names import clean_name, counted, key, listed, pick
from rules.ranks import REGULAR, Ladder
from rules.refusal import Refusal
from rules.systems import SYSTEMS, system_called, system_named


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
        new = Recruitment(name, owner, rules.id, built, total, kills, visit.new_status, note=f"Commissioned{how}")
        (ship,) = await commission(session, campaign.id, [new], session.now)
        _check_research(visit, ship)
        fleet = "their fleet" if owner.id == caller.id else f"{owner.name}'s fleet"
        return await visit.submit(f"added {name} ({ship.design_name}, {ship.rank.name} crew{how}) to {fleet}.", ship)


async def approve(caller: Caller, typed: str) -> Notice:
    async with changing(caller) as visit:
        visit.require_gm("approve ships")
        ships = (
            await fleets.of_campaign(visit.session, visit.campaign.id)
            if key(typed) == "all"
            else [await visit.ship(typed)]
        )
        if not (waiting := [ship.but(status=Status.ACTIVE) for ship in ships if ship.is_waiting]):
            raise Refusal("No such ship is waiting for approval.")
        return await visit.changed(f"approved {named(waiting)}.", *waiting, announce=True)


async def edit(caller: Caller, typed: str, name: str | None, design: str | None, system: str | None = None) -> Notice:
    if not (name or design or system):
        raise Refusal("Give a new name, design or system.")
    async with changing(caller) as visit:
        ship = was = await visit.ship_to_change(typed, afloat=bool(design))
        done = []
        if name:
            ship = ship.but(name=clean_name(name))
            if key(ship.name) != key(was.name):
                await _check_name(visit, ship.name)
            done.append(f"renamed {was.name} to {ship.name}")
        if system and system_named(system) is not was.system:
            ship = await corrections.in_system(visit, ship, system_named(system), is_refitted=bool(design))
            done.append(f"moved {ship.name} from {was.system.name} to {ship.system.name}")
        if design:
            ship = await _refitted(visit, ship, design)
            done.append(f"refitted {ship.name} from {_class_of(was)} to {_class_of(ship)}")
        if not done:
            raise Refusal(f"{was.name} is a {was.system.name} ship already.")
        told = f"{listed(done)}."
        if design or ship.system is not was.system:
            return await visit.submit(told, ship)
        notice = await visit.changed(told, ship)
        if not notice.announced:
            await visit.note(told)  # The history knows the ship by its old name.
        return notice


async def _refitted(visit: Visit, ship: FleetShip, design: str) -> FleetShip:
    if ship.record.damage and visit.campaign.settings.carried_damage:
        raise Refusal(f"{ship.name} is damaged, and must be repaired before a refit. A month in dock does it.")
    blueprint = designs.design_named(design, await designs.in_campaign(visit, ship.system.id))
    ship = ship.but(design=blueprint.design.model_dump(mode="json"), damage=None, status=visit.new_status)
    _check_research(visit, ship)
    return ship


async def repair(caller: Caller, typed: str, owner: Member | None = None) -> Notice:
    """With no GM the calendar never moves, so there each player repairs their own."""
    async with changing(caller) as visit:
        if visit.campaign.game_masters:
            visit.require_gm("repair a ship outright. A month in dock also does it, by /crew duty")
        ships, left_out = await one_or_all(visit, typed, owner)
        if not (damaged := [ship.repaired() for ship in ships if ship.record.damage]):
            raise Refusal(f"There is no damage to repair.{left_out}")
        return await visit.changed(f"repaired {named(damaged)}.{left_out}", *damaged, announce=visit.is_gm)


async def transfer(caller: Caller, typed: str, owner: Member) -> Notice:
    async with changing(caller) as visit:
        ship = await visit.ship_to_change(typed)
        if ship.owner.id == owner.id:
            raise Refusal(f"{ship.name} is {owner.name}'s already.")
        arrives = ship.owner.is_guest and not owner.is_guest
        if arrives and key(ship.owner.name) == key(owner.name) and not await guests.have_met(visit, ship.owner, owner):
            return await guests.hand_over(visit, ship.owner, owner)
        await check_room(visit.session, visit.campaign.id, owner, 1, are_new=False)
        told = f"transferred {ship.name} and its crew from {ship.owner.name} to {owner.name}."
        if arrives:
            told += " If they are one person, /fleet transfer with all, the owner and the guest joins their standings."
        return await visit.changed(told, ship.but(owner=owner, stations={}), announce=True)


async def retire(caller: Caller, typed: str, undo: bool) -> Notice:
    async with changing(caller) as visit:
        ship = await visit.ship_to_change(typed, afloat=not undo)
        if not undo:
            return await visit.changed(f"retired {ship.name}. Its crew is ashore.", ship.but(status=Status.RETIRED))
        if ship.is_afloat:
            raise Refusal(f"{ship.name} is {ship.record.status}, not retired or lost.")
        await check_room(visit.session, visit.campaign.id, ship.owner, 1, are_new=False)
        if ship.is_lost:
            return await corrections.revive(visit, ship)
        ship, told = ship.but(status=visit.new_status), f"brought {ship.name} out of retirement."
        return await (visit.submit(told, ship) if ship.is_waiting else visit.changed(told, ship))


async def one_or_all(visit: Visit, typed: str, owner: Member | None) -> tuple[list[FleetShip], str]:
    """The ships to change, and a sentence on any that are left out. A GM's `all` is the whole campaign's."""
    if key(typed) != "all":
        return [await visit.ship_to_change(typed)], ""
    whose = owner or visit.caller.member
    if whose.id != visit.caller.id:
        visit.require_gm("change another player's ships")
    if visit.is_gm and not owner:
        fleet = await fleets.of_campaign(visit.session, visit.campaign.id)
    else:
        fleet = await fleets.owned_by(visit.session, visit.campaign.id, [whose.id])
    if not (ships := [ship for ship in fleet if ship.is_afloat and not ship.fighting_in]):
        raise Refusal("No ship is free for that. /fleet list shows what each is doing.")
    busy = [ship.name for ship in fleet if ship.fighting_in]
    return ships, f" That leaves out {some_of(busy)}, away in battle." if busy else ""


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


async def starting_ranks(caller: Caller, system: str) -> list[str]:
    """The ranks that the caller may give a new crew, and the services on whose tables one can be rolled."""
    async with reading(caller) as visit:
        ladder = (system_called(system) or next(iter(SYSTEMS.values()))).ladder(None)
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


def _class_of(ship: FleetShip) -> str:
    return ship.design_name if ship.points is None else f"{ship.design_name} ({ship.points:g} points)"
