"""Wires the parts together."""

import asyncio

import discord
from discord import app_commands

from bot.allowance import Allowance
from bot.commands import battle, campaign, crew, fleet, general, gm, orders, reference
from bot.commands.answering import Client
from bot.commands.controls import Control, submitted
from bot.courier import Courier
from bot.settings import Settings
from bot.store.database import Database

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    create_private_threads=True,
    embed_links=True,
    attach_files=True,
)


class Quarterdeck(Client):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=1,
        )
        # Looked up on each call, because a simulated Discord replaces this clock with its own.
        self.database = Database(settings.database_url, clock=lambda: discord.utils.utcnow())
        self.allowance, self.under_way = Allowance(), set()
        self.courier = Courier(self, self.database)
        self.tree = app_commands.CommandTree(
            self, allowed_installs=app_commands.AppInstallationType(guild=True, user=False)
        )
        for module in (general, battle, orders, gm, campaign, fleet, crew, reference):
            for command in module.COMMANDS:
                self.tree.add_command(command)
        self.add_dynamic_items(Control)

    async def setup_hook(self) -> None:
        await self.database.open()
        await self.tree.sync()
        await self.courier.reconnected()
        self.courier.sweep.start()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await submitted(interaction)

    async def on_disconnect(self) -> None:
        self.courier.is_connected = False

    async def on_resumed(self) -> None:
        await self.courier.reconnected()

    async def on_ready(self) -> None:
        await self.courier.reconnected()

    async def close(self) -> None:
        if self.under_way:
            await asyncio.wait(self.under_way, timeout=4)
        await self.courier.stop()
        await super().close()
        await self.database.close()

    def invite_link(self) -> str:
        assert self.application_id, "known once the bot has logged in"
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)


def create_bot(settings: Settings | None = None) -> Quarterdeck:
    # Quarterdeck has no use for voice, so discord.py need not warn that its libraries are missing.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    return Quarterdeck(settings or Settings())
