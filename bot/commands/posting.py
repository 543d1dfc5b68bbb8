"""Posts and edits that answer no command, where one that can never succeed must not hold up the rest."""

import logging
from typing import Any

import discord

from bot.commands import send_errors
from bot.commands.sending import sendable
from bot.render.message import Message

log = logging.getLogger(__name__)

_TURNED_DOWN = Message("Discord would not take a post of this battle. `/battle log` and `/status` show what it told.")


async def post(channel: discord.PartialMessageable, message: Message, nonce: str) -> int:
    try:
        return (await channel.send(**sendable(message), nonce=nonce)).id
    except discord.HTTPException as error:
        if send_errors.remedy(error) or not send_errors.is_hopeless(error):
            raise
        log.warning("Discord would not take a post for channel %s: %s", channel.id, error)
        return (await channel.send(**sendable(_TURNED_DOWN), nonce=nonce)).id


async def edit(message: discord.PartialMessage, **parts: Any) -> bool:
    """False if the message has been deleted, or is in an archived thread, which only a new post opens again."""
    try:
        await message.edit(**parts)
    except discord.HTTPException as error:
        if send_errors.is_hopeless(error):
            return False
        raise
    return True
