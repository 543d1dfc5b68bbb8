"""Which campaign a caller is in, and what they may change there."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.services.caller import Caller
from bot.store import campaigns, fleets
from bot.store.database import Session
from rules.campaign.campaign import Campaign, Charter, Notice
from rules.campaign.fleet import FleetShip
from rules.names import pick
from rules.refusal import Refusal


async def find(session: Session, caller: Caller) -> Campaign | None:
    """A thread uses its parent's campaign unless it has its own."""
    own = await campaigns.in_channel(session, caller.channel)
    return own or (await campaigns.in_channel(session, caller.parent) if caller.parent else None)


@dataclass(frozen=True)
class Visit:
    """One caller's transaction in their campaign."""

    session: Session
    caller: Caller
    campaign: Campaign

    @property
    def is_gm(self) -> bool:
        return self.caller.id in self.campaign.game_masters

    def require_gm(self, to: str, *, or_manager: bool = False) -> None:
        if not (self.is_gm or (or_manager and self.caller.manages_server)):
            nobody = "There is none yet: /campaign create makes you the GM."
            raise Refusal(f"Only the GM can {to}. {'Ask them to do it.' if self.campaign.game_masters else nobody}")

    async def ship(self, typed: str | int) -> FleetShip:
        """By its name, or by the id that a control carries."""
        if isinstance(typed, int):
            if found := await fleets.numbered(self.session, self.campaign.id, [typed]):
                return found[0]
            raise Refusal("That ship is no longer on record here.")
        if ship := await fleets.named(self.session, self.campaign.id, typed):
            return ship
        names = {row.name: row.name for row in await fleets.register(self.session, self.campaign.id)}
        onward = "/fleet list shows yours. A scenario's ship joins your fleet when you press Keep after its battle."
        return await self.ship(pick(typed, names, "ship in this campaign", onward))

    async def ship_to_change(self, typed: str | int, *, afloat: bool = True) -> FleetShip:
        ship = await self.ship(typed)
        if ship.owner.id != self.caller.id and not self.is_gm:
            raise Refusal(f"{ship.name} is {ship.owner.name}'s. Only they or the GM can change it.")
        if ship.fighting_in:
            raise Refusal(f"{ship.name} is in a battle. Try again when that is over.")
        if afloat and not ship.is_afloat:
            raise Refusal(f"{ship.name} is {ship.record.status}. /fleet list shows the ships in service.")
        return ship

    async def changed(self, text: str, *ships: FleetShip, announce: bool = False) -> Notice:
        """Saves the ships. What is done to another player's is announced, and goes in the history."""
        await fleets.save(self.session, self.campaign.id, ships)
        if announce or any(ship.owner.id != self.caller.id for ship in ships):
            return await self.announce(text)
        return Notice(f"You {text}")

    async def announce(self, text: str) -> Notice:
        """`text` says what the caller did, as in “retired Osprey.”"""
        told = f"{self.caller.name} {text}"
        return Notice(told, announced=True, entry=await campaigns.chronicle(self.session, self.campaign, told))


@asynccontextmanager
async def changing(caller: Caller) -> AsyncIterator[Visit]:
    """The first command that needs a campaign makes a casual one."""
    async with caller.write() as session:
        campaign = await find(session, caller)
        channel = caller.parent or caller.channel
        yield Visit(session, caller, campaign or await campaigns.create(session, caller.guild, channel, Charter()))


@asynccontextmanager
async def reading(caller: Caller) -> AsyncIterator[Visit]:
    """A channel with no campaign reads as an empty one."""
    async with caller.read() as session:
        yield Visit(session, caller, await find(session, caller) or Campaign(id=0))
