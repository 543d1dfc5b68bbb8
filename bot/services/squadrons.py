"""Squadrons that last: a name on each of a player's ships, which it brings to every battle."""

from collections.abc import Sequence

from bot.services.access import CampaignContext, changing, reading
from bot.services.caller import Caller
from rules.battle.squadrons import NO_SQUADRON, squadron_name
from rules.campaign.campaign import Notice, some_of
from rules.campaign.fleet import FleetShip
from rules.campaign.squadrons import ships_listed
from rules.names import key
from rules.refusal import Refusal, quoted


async def form(caller: Caller, typed_name: str, typed_ships: str) -> Notice:
    """These ships become the whole squadron. A battle under way keeps the squadrons that it began with."""
    async with changing(caller) as context:
        fleet = await (await context.known()).owned_by([caller.id])
        members = [ship for ship in fleet if key(ship.record.squadron) == key(typed_name) != ""]
        if key(typed_ships) == NO_SQUADRON:
            if not members:
                raise Refusal(f"You have no squadron called {quoted(typed_name)}. /fleet list shows them.")
            left = (ship.but(squadron="") for ship in members)
            return await context.changed(f"broke up {members[0].record.squadron}.", *left)
        ships = ships_listed(typed_ships, [ship for ship in fleet if ship.is_afloat])
        if key(typed_name) == NO_SQUADRON:
            told = f"took {some_of([ship.name for ship in ships])} out of any squadron."
            return await context.changed(told, *(ship.but(squadron="") for ship in ships))
        name = await _checked_name(context, typed_name, ships)
        changed = {ship.id: ship.but(squadron="") for ship in members} | {
            ship.id: ship.but(squadron=name) for ship in ships
        }
        told = f"formed the squadron {name} from {some_of([ship.name for ship in ships])}."
        return await context.changed(told, *changed.values())


async def own_fleet(caller: Caller) -> list[FleetShip]:
    async with reading(caller) as context:
        return [ship for ship in await context.ships.owned_by([caller.id]) if ship.is_afloat]


async def _checked_name(context: CampaignContext, typed: str, ships: Sequence[FleetShip]) -> str:
    if other := next((ship for ship in ships if ship.system is not ships[0].system), None):
        raise Refusal(f"{ships[0].name} and {other.name} fight in different systems, so they cannot sail together.")
    name = squadron_name(typed, ships[0].system.language)
    if ship := await (await context.known()).find(name):
        raise Refusal(f"{ship.name} is the name of a ship. Choose another name, such as Wolf.")
    return name
