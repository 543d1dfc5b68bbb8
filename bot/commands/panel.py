"""The controls of the private order panel."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.commands.answering import Interaction, caller
from bot.commands.reach import require_posting
from bot.render import orders
from bot.render import panel as render
from bot.render.message import Action, Message
from bot.render.panel import MORE, Place
from bot.services import play
from rules.battle import shortcuts
from rules.battle.orders import Receipt
from rules.battle.view import Played
from rules.refusal import Refusal


async def show(interaction: Interaction, place: Place | None = None, given: Receipt | None = None) -> Message:
    return await asyncio.to_thread(render.panel, await play.panel(caller(interaction)), place or Place(), given)


async def used(interaction: Interaction, route: Sequence[str], values: Sequence[str]) -> Message | None:
    player = caller(interaction)
    match route, values:
        case [Action.ORDERS], _:
            return await show(interaction)
        case [Action.PANEL, _, _, ship, menu], [value] if value.startswith(MORE):
            return await show(interaction, Place(ship, menu, int(value.removeprefix(MORE))))
        case [Action.PANEL, _, _, _, "ship"], [ship]:
            return await show(interaction, Place(ship))
        case [Action.PANEL, battle, wait, ship, _], [line]:
            return await _after(interaction, *await play.order(player, ship, line, pressed=(int(battle), int(wait))))
        case [Action.SUGGEST, battle, wait], _:
            return await _after(interaction, *await play.take_suggestion(player, (int(battle), int(wait))))
        case [Action.REPEAT, battle, wait], _:
            return await _after(
                interaction, *await play.give(player, shortcuts.as_last_round, (int(battle), int(wait)))
            )
        case [Action.PASTE], _:
            return render.paste_form(await play.panel(player))
        case [Action.PASTE, battle, wait], [block]:
            given = await play.give(player, lambda view: shortcuts.pasted(view, block), (int(battle), int(wait)))
            return await _after(interaction, *given)
        case [Action.TEAM], _:
            return await _team_thread(interaction)
    return None


async def _after(interaction: Interaction, given: Receipt, played: Played) -> Message:
    try:
        return await show(interaction, given=given)
    except Refusal:  # The orders were taken, and have ended the battle.
        return orders.receipt(given, played)


async def _team_thread(interaction: Interaction) -> Message:
    player = caller(interaction)
    view, known = await play.team(player)
    thread = None
    if known:
        with suppress(discord.NotFound):
            thread = await interaction.client.fetch_channel(known)
    if not isinstance(thread, discord.Thread):
        await require_posting(interaction, "create_private_threads")
        channel = interaction.client.get_channel(player.parent or player.channel)
        if not isinstance(channel, discord.TextChannel):
            raise Refusal("Private threads cannot be opened here. Your side still sees each other's orders in /orders.")
        thread = await channel.create_thread(name=f"Side {view.viewer}: {view.title}", invitable=False)
        await play.adopt_team_thread(player, thread.id)
    for mate in view.players.values():
        if mate.side == view.viewer and not mate.pilot:
            with suppress(discord.NotFound, discord.Forbidden):
                await thread.add_user(discord.Object(int(mate.id)))
    return Message(
        f"Your side's thread is {thread.mention}, and commands there reach this battle. Moderators can read it."
    )
