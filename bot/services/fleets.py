"""Players' own ships, and their crews' records."""

from collections.abc import Mapping

from bot.services import campaigns, designs
from bot.services.caller import Caller
from bot.store import fleets
from rules.campaign.fleet import MOST_SHIPS_A_PLAYER, Deed, FleetShip, Member
from rules.campaign.ranks import REGULAR, STANDARD_LADDER
from rules.names import clean_name, key, pick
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
) -> FleetShip:
    name, owner = clean_name(typed), owner or caller
    async with caller.write() as session:
        campaign = await campaigns.ensure(session, caller)
        if design:
            blueprint = designs.design_named(design, await designs.in_campaign(session, campaign, system))
            rules, built = blueprint.system, blueprint.design.model_dump(mode="json")
        elif system:
            rules, built = system_named(system), None
        else:
            raise Refusal("Give a design from /fleet designs. To track a crew that fights elsewhere, give a system.")

        asked = rules.ladder(None).named(rank) if rank else REGULAR
        if battles is not None:
            campaigns.require_gm(campaign, caller, "carry over a total of battles")
            if rank and rules.ladder(None).rank(battles) != asked:
                raise Refusal(
                    f"{battles} battles make a {rules.ladder(None).rank(battles).name} crew. Leave out the rank."
                )
        elif asked.step > REGULAR.step:
            campaigns.require_gm(campaign, caller, f"start a crew above {REGULAR.name}")
        if owner.id != caller.id:
            campaigns.require_gm(campaign, caller, "add a ship for someone else")

        register = await fleets.register(session, campaign.id)
        if key(name) in map(key, register):
            raise Refusal(f"This campaign already has a ship called {name}. Choose another name.")
        check_room(register, owner.id, 1)
        (id,) = await fleets.add(session, [fleets.new_ship(campaign.id, owner, name, rules.id, built)])
        await fleets.credit(session, [commissioning(id, asked.battles if battles is None else battles, session.now)])
        return await fleets.ship(session, campaign.id, id)


def commissioning(ship: int, battles: int, at: int) -> tuple[int, str, Deed]:
    """The first line of every crew's record."""
    return ship, "commissioned", Deed(at, "Commissioned", battles, 0)


def check_room(register: Mapping[str, tuple[int, str]], owner: str, more: int) -> None:
    if (ships := sum(whose == owner for _, whose in register.values()) + more) > MOST_SHIPS_A_PLAYER:
        raise Refusal(f"That would make a fleet of {ships} ships, and a player may have {MOST_SHIPS_A_PLAYER}.")


async def starting_ranks(caller: Caller, system: str) -> list[str]:
    """The ranks that the caller may give a new crew."""
    async with caller.read() as session:
        campaign = await campaigns.find(session, caller)
    is_gm = campaign is not None and caller.id in campaign.game_masters
    ladder = SYSTEMS[system].ladder(None) if system in SYSTEMS else STANDARD_LADDER
    return [rank.name for rank in ladder.ranks if is_gm or rank.step <= REGULAR.step]


async def fleet_of(caller: Caller, owner: str) -> list[FleetShip]:
    async with caller.read() as session:
        campaign = await campaigns.find(session, caller)
        ships = await fleets.of_campaign(session, campaign.id) if campaign else []
    return [ship for ship in ships if ship.owner == owner]


async def ship_names(caller: Caller) -> list[str]:
    """Every ship in the campaign, the caller's own first."""
    async with caller.read() as session:
        campaign = await campaigns.find(session, caller)
        register = await fleets.register(session, campaign.id) if campaign else {}
    return sorted(register, key=lambda name: register[name][1] != caller.id)


async def crew(caller: Caller, typed: str) -> tuple[FleetShip, list[Deed]]:
    async with caller.read() as session:
        campaign = await campaigns.find(session, caller)
        register = await fleets.register(session, campaign.id) if campaign else {}
        onward = "/fleet list shows yours. A scenario's ship joins your fleet when you press Keep after its battle."
        id, _ = pick(typed, register, "ship in this campaign", onward)
        assert campaign
        return await fleets.ship(session, campaign.id, id), await fleets.record(session, id)
