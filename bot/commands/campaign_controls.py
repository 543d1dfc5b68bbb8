"""The buttons and menus of campaigns, fleets and crews."""

from dataclasses import replace

from bot.commands import campaign, fleet
from bot.commands.answering import Interaction, caller
from bot.commands.inputs import picked
from bot.render.campaign import notice
from bot.render.fleets import kept
from bot.render.message import Message
from bot.services import aftermath, campaigns, crews
from rules.campaign.campaign import Member


async def keep_ships(interaction: Interaction, battle: int) -> Message:
    player = caller(interaction)
    return kept(await aftermath.keep_survivors(player, battle), (await campaigns.current(player)).game_masters)


async def pick_bonus(interaction: Interaction, ship: int, page: int) -> Message:
    return notice(await crews.set_bonus(caller(interaction), ship, picked(interaction)[0]))


async def found(interaction: Interaction, apart: bool, name: str) -> Message:
    return replace(notice(await campaigns.create(caller(interaction), name, apart)), settles=True)


async def step_down(interaction: Interaction, agreed_in: int, user: str, name: str) -> Message:
    return replace(await campaign.appoint(interaction, Member(user, name), True, agreed_in), settles=True)


async def unrecord(interaction: Interaction, agreed_in: int, battle: str) -> Message:
    return replace(await campaign.take_back(interaction, battle, agreed_in), settles=True)


async def delete_ship(interaction: Interaction, agreed_in: int, ship: int) -> Message:
    return replace(await fleet.delete_ship(interaction, ship, agreed_in), settles=True)


async def cancel(interaction: Interaction) -> Message:
    return Message("Nothing was changed.", in_place=True)
