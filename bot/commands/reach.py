"""Whether the bot can post where a command came from. Answers always get through, but reports are ordinary posts."""

import discord

from bot.commands.answering import Interaction
from bot.commands.send_errors import NOT_IN_THREAD, NotInServer
from rules.names import listed
from rules.refusal import Refusal


async def require_posting(interaction: Interaction, *more: str) -> None:
    """Refuses what would leave a battle running unseen. `more` are the permissions needed to open a thread."""
    await _require_presence(interaction)
    in_thread = more or isinstance(interaction.channel, discord.Thread)
    sending = "send_messages_in_threads" if in_thread else "send_messages"
    needed = dict.fromkeys(("view_channel", "embed_links", "attach_files", *more, sending))
    if missing := [name.replace("_", " ").title() for name in needed if not getattr(interaction.app_permissions, name)]:
        raise Refusal(f"For that the bot needs {listed(missing)} here. Ask a server admin to allow it.")


async def _require_presence(interaction: Interaction) -> None:
    """Commands also come from servers and private threads that the bot is not in, with every permission set."""
    client, channel = interaction.client, interaction.channel
    assert channel
    assert interaction.guild_id
    is_in_server = client.get_guild(interaction.guild_id) is not None
    if is_in_server and channel.type is not discord.ChannelType.private_thread:
        return
    try:  # What the bot has been told can lag behind, so Discord has the last word.
        await client.fetch_channel(channel.id)
    except (discord.Forbidden, discord.NotFound):
        if not is_in_server:
            raise NotInServer(client.invite_link()) from None
        if interaction.app_permissions.view_channel:
            raise Refusal(NOT_IN_THREAD) from None
