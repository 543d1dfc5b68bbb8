"""Two people in a channel of the stand-in, who know only what Discord shows them."""

import asyncio
from collections.abc import Callable
from random import Random
from typing import Any

from discord import InteractionType

from rules.library.stock import scenario_named
from tools.soak import payloads
from tools.soak.channels import Channel
from tools.soak.payloads import Json
from tools.soak.standin import Exchange, StandIn

NO_BATTLE = "No battle is under way"


class Party:
    def __init__(self, discord: StandIn, channel: Channel | None = None) -> None:
        self.discord, self.channel = discord, channel or discord.channel()
        self.players = self.ann, self.ben = next(discord.ids), next(discord.ids)
        self.exchanges: list[Exchange] = []
        self.is_doubled: Callable[[], bool] = lambda: False
        """Whether Discord delivers the next interaction twice."""

    async def slash(self, who: int, command: str, /, **options: Any) -> Exchange:
        return await self._ask(InteractionType.application_command, who, payloads.command(command, options))

    async def insist(self, who: int, command: str, /, **options: Any) -> Exchange:
        """Tries again, as a person would, for as long as Discord says that the bot did not respond."""
        for _ in range(100):
            if (exchange := await self.slash(who, command, **options)).answer:
                return exchange
        raise RuntimeError(f"/{command} was never answered")

    async def suggestions(self, who: int, command: str, option: str, /, **filled: str) -> list[str]:
        typing = payloads.command(command, {**filled, option: ""}, focused=option)
        exchange = await self._ask(InteractionType.autocomplete, who, typing)
        return [choice["value"] for choice in (exchange.answer or {}).get("choices", ())]

    async def press(self, who: int, label: str, message: Json) -> Exchange:
        controls = (each for row in message["components"] for each in row["components"])
        data = {"custom_id": next(each["custom_id"] for each in controls if each.get("label") == label)}
        shown = payloads.message(int(message.get("id", 1)), self.channel.id, message)
        return await self._ask(InteractionType.component, who, {**data, "component_type": 2}, message=shown)

    async def surrender(self, who: int) -> None:
        """Confirms it for as long as they are asked, since a press can be lost, or come after the phase has ended."""
        while (asked := (await self.insist(who, "battle surrender")).answer) and asked.get("components"):
            await self.press(who, "Surrender", asked)

    async def begin(self, scenario: str, *, against_bot: bool = False, refereed: bool = False) -> None:
        opener = next(self.discord.ids) if refereed else self.ann
        await self.insist(opener, "battle start", scenario=scenario, referee=refereed)
        if refereed:
            await self.insist(self.ann, "battle join")
        await self._launch(against_bot)

    async def begin_battle(self, system: str, ships: int, *, against_bot: bool = False) -> None:
        """Begins a battle between ships of their own, built to the designs of the system's fleet action."""
        fleet = scenario_named(f"{system}/fleet").fleet("A")
        for who in self.players:
            for number in range(ships):
                design = f"{system}/{fleet[number % len(fleet)].design['name']}"
                await self.insist(who, "fleet add", name=f"Ship {who} {number}", design=design)
        await self.insist(self.ann, "battle start", system=system)
        await self._launch(against_bot)

    async def order(self, who: int, random: Random) -> Exchange:
        """One of the orders that autocomplete offers, for one of their ships."""
        ships = [ship for ship in await self.suggestions(who, "act", "ship") if ship != "all"]
        ship = random.choice(ships or ["all"])
        offered = await self.suggestions(who, "act", "order", ship=ship)
        return await self.slash(who, "act", ship=ship, order=random.choice(offered or ["cancel"]))

    def asked(self) -> list[int]:
        return [who for who in self.players if f"<@{who}>" in self.channel.asking]

    async def reported(self, reports: int) -> None:
        await self.discord.until(lambda: len(self.channel.reports) >= reports)

    async def _launch(self, against_bot: bool) -> None:
        if not against_bot:
            await self.insist(self.ben, "battle join")
        await self.insist(self.ann, "battle begin")

    async def _ask(self, kind: InteractionType, who: int, data: Json, **more: Json) -> Exchange:
        payload = payloads.interaction(next(self.discord.ids), kind, who, self.channel.id, self.channel.parent, data)
        async with asyncio.timeout(120):
            exchange = await self.discord.deliver(payload | more)
            self.exchanges.append(exchange)
            if kind is not InteractionType.autocomplete and self.is_doubled():
                await self.discord.deliver(exchange.payload)
            await exchange.settled.wait()
        return exchange
