"""`quarterdeck demo`: the real bot on a simulated Discord, with a database that is thrown away."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from simcord.preview import Preview

from bot.app import create_bot
from bot.settings import Settings
from rules.library.stock import scenario_ids, scenario_named
from rules.refusal import Refusal


def run_demo(scenario: str | None, port: int, browser: bool) -> None:
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(scenario_named(scenario or scenario_ids()[0]).id, port, browser))


@asynccontextmanager
async def demo(scenario: str, port: int = 0) -> AsyncIterator[Preview]:
    """A channel in which Blue and Orange have just begun a battle.

    The preview redraws once the work that a command caused has settled. That work includes the courier's, so
    reports appear by themselves.
    """
    with TemporaryDirectory() as folder:
        bot = create_bot(Settings(database_url=f"sqlite:///{Path(folder) / 'demo.db'}"))
        try:
            async with simcord.run(bot, settle_timeout=60) as discord:
                discord.backend.bot_user.name = "Quarterdeck"
                guild = discord.create_guild("Quarterdeck demo")
                channel = guild.create_text_channel("wargames")
                blue, orange = (guild.add_member(discord.create_user(name)) for name in ("Blue", "Orange"))
                await blue.slash(channel, "battle start", scenario=scenario)
                await orange.slash(channel, "battle join")
                await blue.slash(channel, "battle begin")
                async with discord.preview(channel, viewers=[blue, orange], layout="channel", port=port) as preview:
                    yield preview
        finally:
            await bot.database.close()


async def _serve(scenario: str, port: int, browser: bool) -> None:
    try:
        async with demo(scenario, port) as preview:
            print(f"Open {preview.url}")
            print("Type /help in the message box. Switch between Blue and Orange to play both sides.")
            print("Press Ctrl+C to stop. Nothing is kept.", flush=True)
            if browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()
    except OSError as error:
        raise Refusal(f"Cannot serve the demo: {error.strerror}. Try another --port.") from None
