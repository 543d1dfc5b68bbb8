"""The designs that a campaign's ships can be built to: the stock ones and its own."""

import asyncio
from collections.abc import Sequence

from bot.services import campaigns
from bot.services.caller import Caller
from bot.store import campaigns as stored
from bot.store.database import Session
from rules.campaign.fleet import Campaign
from rules.library.designs import Blueprint, inspect_file
from rules.library.documents import read_document
from rules.library.stock import stock_designs
from rules.names import key, listed, pick
from rules.refusal import Refusal
from rules.systems import SYSTEMS, system_named

MOST_DESIGNS = 500


async def available(caller: Caller, system: str | None) -> list[Blueprint]:
    async with caller.read() as session:
        return await in_campaign(session, await campaigns.find(session, caller), system)


async def in_campaign(session: Session, campaign: Campaign | None, system: str | None) -> list[Blueprint]:
    systems = [system_named(system).id] if system else list(SYSTEMS)
    own = await stored.own_designs(session, campaign.id) if campaign else []
    stock = [blueprint for each in systems for blueprint in stock_designs(each)]
    return stock + [blueprint for blueprint, _ in own if blueprint.system.id in systems]


def design_named(typed: str, among: Sequence[Blueprint]) -> Blueprint:
    """By `system/name`, or by its name alone where only one system has it."""
    found = [each for each in among if key(typed) == key(each.id)]
    found = found or [each for each in among if key(typed) == key(each.design.name)]
    if len({each.system for each in found}) > 1:
        raise Refusal(f"More than one system has that design. Say {listed((each.id for each in found), 'or')}.")
    if found:
        return found[-1]
    return pick(typed, {each.design.name: each for each in among}, "design", "/fleet designs lists them.")


async def import_file(caller: Caller, filename: str, content: bytes) -> list[Blueprint]:
    """Takes the whole file or none of it. Ships already built keep the design that they were built to."""
    blueprints = await asyncio.to_thread(lambda: inspect_file(read_document(content, filename)).blueprints())
    async with caller.write() as session:
        campaign = await campaigns.ensure(session, caller)
        authors = {key(each.id): author for each, author in await stored.own_designs(session, campaign.id)}
        for each in blueprints:
            name = each.design.name
            if any(key(stock.id) == key(each.id) for stock in stock_designs(each.system.id)):
                raise Refusal(f"{name} is the name of a stock design. Give yours another, and import it again.")
            if authors.setdefault(key(each.id), caller.id) != caller.id:
                campaigns.require_gm(campaign, caller, f"replace {name}, which is another player's design")
        if len(authors) > MOST_DESIGNS:
            raise Refusal(f"That would give this campaign {len(authors)} designs, and the most is {MOST_DESIGNS}.")
        await stored.put_designs(session, campaign.id, caller.id, blueprints)
    return blueprints
