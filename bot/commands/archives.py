"""Importing and deleting a campaign. Nothing is erased until its export has reached Discord."""

import asyncio
from functools import partial

import discord

from bot.commands.answering import Interaction, caller, reply_to
from bot.commands.send_errors import SEND_FAILURES
from bot.render import campaign as render
from bot.render.message import Message
from bot.services import archives
from rules.campaign.archive import Export, check_size
from rules.refusal import Refusal


async def import_campaign(interaction: Interaction, file: discord.Attachment, replace: bool) -> Message:
    player = caller(interaction)
    check_size(file.size)
    hand_over = partial(_hand_over, interaction) if replace else None
    done = await archives.restore(player, file.filename, await file.read(), hand_over)
    return await asyncio.to_thread(render.notice_with, *done)


async def delete_campaign(interaction: Interaction, campaign: int) -> Message:
    done = await archives.delete(caller(interaction), campaign, partial(_hand_over, interaction))
    return await asyncio.to_thread(render.notice_with, *done)


async def _hand_over(interaction: Interaction, export: Export) -> None:
    message = await asyncio.to_thread(render.exported, export)
    reply = reply_to(interaction)
    reply.play_for_time()  # So that a failure can still be told.
    try:
        await reply.send(message)
    except SEND_FAILURES:
        raise Refusal(
            "The campaign's export did not get through to Discord, so nothing was changed. Try again."
        ) from None
