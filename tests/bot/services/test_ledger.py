"""No sequence of finishing, undoing, recording, taking back and retrying doubles or loses an award."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.services import (
    aftermath,
    campaigns,
    consent,
    crews,
    engagements,
    fleets,
    lobbies,
    play,
    records,
    umpiring,
    unrecording,
)
from bot.services.caller import Caller
from bot.store.database import Database, Repeated
from rules.battle.state import Readiness
from rules.campaign.draft import Part
from rules.lobby import Terms
from rules.refusal import Refusal
from tests import postgres

SHIPS = ("Osprey", "Tern")

steps = st.lists(
    st.tuples(
        st.sampled_from(["fight", "scenario", "record", "take_back", "undo", "retry", "retry"]), st.integers(0, 50)
    ),
    max_size=9,
)


class Campaign:
    """Drives the services, and keeps its own count of what each crew is owed."""

    def __init__(self, database):
        ids = count(1)
        self.person = lambda id: Caller(id, f"Player {id}", database, next(ids), guild=1, channel=1)
        self.owed = {}
        self.done = []

    async def do(self, service, player, *arguments):
        caller = self.person(player)
        self.done.append((service, caller, arguments))
        return await service(caller, *arguments)

    async def battle(self, scenario):
        await lobbies.start(self.person("1"), lobbies.new_lobby(scenario, "univer6", Terms()))
        await lobbies.join(self.person("2"))
        await lobbies.begin(self.person("1"))
        for player in "12":
            await play.order(self.person(player), "all", "close nearest; fire best")
            await play.set_ready(self.person(player), Readiness.ROUND)
        return await self.do(play.surrender, "2")

    async def latest(self):
        return (await engagements.recent(self.person("1")))[0].number

    async def fight(self, _):
        await self.battle(None)
        self.owed[await self.latest()] = SHIPS

    async def scenario(self, _):
        kept = await self.do(aftermath.keep_survivors, "1", (await self.battle("duel")).battle)
        self.owed[await self.latest()] = [ship.name for ship in kept]
        await fleets.retire(self.person("1"), kept[0].name, undo=False)

    async def record(self, number):
        author = "12"[number % 2]
        form, _ = await records.begin(self.person(author), "", None)
        await records.choose(self.person(author), form.id, Part.FLEETS, "12", [author])
        await self.do(records.save, author, form.id)
        if author == "2":
            await self.do(records.save, "1", form.id)
        self.owed[await self.latest()] = [SHIPS[number % 2]]

    async def take_back(self, number):
        if self.owed:
            battle = sorted(self.owed)[number % len(self.owed)]
            await self.do(unrecording.take_back, "1", str(battle))
            del self.owed[battle]

    async def undo(self, _):
        """A battle is finished, its end is undone by agreement, and it is finished again."""
        battle = (await self.battle(None)).battle
        await umpiring.undo(self.person("1"), 1)
        await self.do(consent.answer, "2", battle, 1, True)
        await self.check()
        await play.surrender(self.person("1"))
        self.owed[await self.latest()] = SHIPS

    async def check(self):
        held = Counter({ship.name: ship.battles for ship in await crews.league(self.person("1"), "")})
        assert held == Counter(name for names in self.owed.values() for name in names)

    async def retry(self, number):
        """Discord delivers an interaction again, or someone presses the button again."""
        if self.done:
            service, caller, arguments = self.done[number % len(self.done)]
            for again in (caller, replace(caller, interaction=None)):
                with suppress(Repeated, Refusal):
                    await service(again, *arguments)


async def run(steps, url):
    database = Database(url, datetime.now)
    await database.open()
    try:
        campaign = Campaign(database)
        await campaigns.create(campaign.person("1"), "War")
        await campaigns.change_settings(campaign.person("1"), {"carried_damage": False})
        for player, name in zip("12", SHIPS, strict=True):
            await fleets.add_ships(
                campaign.person(player), fleets.NewShips(name, rank="Recruit"), "univer6/Lance", None
            )
        for step, number in steps:
            await getattr(campaign, step)(number)
            await campaign.check()
    finally:
        await database.close()


@settings(max_examples=40)
@given(steps)
def test_every_crew_holds_exactly_the_battles_that_stand(steps):
    asyncio.run(run(steps, postgres.empty_database() if postgres.SERVER else "sqlite://"))
