"""The designs that a player may build in a war."""

import asyncio
from collections.abc import Sequence
from functools import cache

from bot.services.access import reading
from bot.services.caller import Caller
from rules.battle.board import Design
from rules.battle.shipyard import Fields
from rules.battle.system import AnySystem
from rules.campaign.archive import DESIGN
from rules.campaign.fleet import missing_research
from rules.library.fitness import is_warship
from rules.library.stock_designs import stock_designs
from rules.war.money import catalogue


async def buildable(caller: Caller, system: AnySystem) -> list[Design]:
    """The campaign's warships, then the stock ones. Where a GM approves ships, a player's design needs a GM's hand."""
    async with reading(caller) as context:
        campaign, own = context.campaign, await context.designs.of(system.id)
    needs_approval = campaign.settings.approval and campaign.game_masters
    allowed = [
        each.content
        for each in own
        if each.kind == DESIGN and (not needs_approval or each.author in campaign.game_masters)
    ]
    designs = await asyncio.to_thread(_warships, system, allowed)
    # What Suggest would buy needs no research.
    usual = catalogue(system)
    return [each for each in designs if each in usual or not missing_research(campaign, caller.id, system, each)]


def _warships(system: AnySystem, own: Sequence[Fields]) -> list[Design]:
    designs = map(system.shipyard.design_model.model_validate, own)
    return [*(design for design in designs if is_warship(system, design)), *_stock(system)]


@cache
def _stock(system: AnySystem) -> tuple[Design, ...]:
    """The usual navy's come first."""
    usual, designs = catalogue(system), (each.design for each in stock_designs(system.id))
    return *usual, *(design for design in designs if design not in usual and is_warship(system, design))
