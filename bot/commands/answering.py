"""The one way in which an interaction is answered: in time, and privately if anything went wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands

from bot.commands.sending import as_edit, sendable
from bot.render.message import Message
from bot.render.text import CONTENT, clip, plain
from bot.services.caller import Caller
from bot.store.database import Database, Repeated
from rules.campaign.campaign import Member
from rules.refusal import Refusal

log = logging.getLogger(__name__)
P = ParamSpec("P")

# Discord allows 3 seconds. Deferring every time would cost each command a second request.
PATIENCE = 1.5


class Client(discord.Client):
    database: Database


Interaction = discord.Interaction[Client]
Commands = tuple[app_commands.Command[Any, ..., None] | app_commands.Group, ...]


def caller(interaction: Interaction) -> Caller:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal(
            "Battles and campaigns live in a server's channels, so use this there. /roll and /help work here."
        )
    channel = interaction.channel
    return Caller(
        database=interaction.client.database,
        interaction=interaction.id,
        id=str(interaction.user.id),
        name=interaction.user.display_name,
        guild=interaction.guild_id,
        channel=interaction.channel_id,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        manages_server=interaction.permissions.manage_guild,
    )


def member(user: discord.User | discord.Member) -> Member:
    return Member(str(user.id), user.display_name)


def answers(
    command: Callable[Concatenate[Interaction, P], Awaitable[Message]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    """Lets a command return its message, or raise a refusal."""

    @wraps(command)
    async def answered(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        await answer(interaction, command(interaction, *args, **kwargs))

    return answered


async def answer(interaction: Interaction, work: Awaitable[Message]) -> None:
    deferrals: list[asyncio.Task[Any]] = []

    def defer() -> None:
        # Whether the answer is a refusal is not known yet, so the acknowledgement must be private.
        deferrals.append(asyncio.create_task(interaction.response.defer(ephemeral=True, thinking=True)))

    timer = asyncio.get_running_loop().call_later(PATIENCE, defer)
    try:
        message = await work
    except Repeated:
        return
    except Exception as error:
        message = explain(interaction, error)
    finally:
        timer.cancel()

    source = interaction.message if message.in_place else None
    public = message.public and source is None
    if deferrals:
        await deferrals[0]
        await interaction.edit_original_response(**as_edit(Message("Done.") if public else message))
        if public:
            await interaction.followup.send(**sendable(message))
    elif source and source.flags.ephemeral:
        await interaction.response.edit_message(**as_edit(message))
    else:
        await interaction.response.send_message(**sendable(message), ephemeral=not public)


def explain(interaction: Interaction, error: Exception) -> Message:
    if isinstance(error, Refusal):
        return Message(clip(plain(str(error)), CONTENT))
    log.error("Interaction %s failed", interaction.id, exc_info=error)
    return Message(
        f"That went wrong on our side. If it keeps happening, give the bot's host this reference: {interaction.id}"
    )
