"""Every slash command, autocomplete and button, timed while battles are played through simcord.

A time runs until the bot is idle again, so it includes any report that the command causes.
"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import discord
import simcord
from PIL import Image
from simcord.actors import MemberActor
from simcord.builders import ChannelHandle
from sqlalchemy import text

from benchmarks.stopwatch import FLOOR, Stopwatch
from bot.app import Quarterdeck, create_bot
from bot.settings import Settings
from rules.library.stock import scenario_named

BATTLES = 3
ROUNDS = 6
DATA = Path(__file__).resolve().parent.parent / "data"
PILLOW = "(Pillow: encode a 1600x1200 map)"


class Table:
    """Two players in one channel, with a stopwatch on all that they do."""

    def __init__(self, env: simcord.Env, watch: Stopwatch) -> None:
        self._env, self._watch = env, watch
        guild = env.create_guild()
        self.channel: ChannelHandle = guild.create_text_channel("wargames")
        self.players: list[MemberActor] = [guild.add_member(env.create_user(name)) for name in ("Ann", "Ben")]

    async def slash(self, who: MemberActor, command: str, label: str = "", /, **options: Any) -> Any:
        with self._watch.timing(label or f"/{command}"):
            return (await who.slash(self.channel, command, **options)).response

    async def suggest(
        self, who: MemberActor, command: str, option: str, typed: str = "", /, **filled: str
    ) -> list[str]:
        with self._watch.timing(f"autocomplete /{command} {option}"):
            return [each["value"] for each in await who.autocomplete(self.channel, command, option, typed, **filled)]

    async def press(self, who: MemberActor, label: str) -> Any:
        message = self.last_with_buttons()
        with self._watch.timing(f"button {label}"):
            return (await who.click(message, label=label)).response

    async def ready(self, who: MemberActor) -> None:
        posts, start = self._reports(), perf_counter()
        await who.slash(self.channel, "ready")
        took = perf_counter() - start
        self._watch.add("/ready, which resolves a phase" if self._reports() > posts else "/ready", took)

    def last_with_buttons(self) -> discord.Message:
        return next(each for each in reversed(self.channel.history()) if each.components and not each.flags.ephemeral)

    def _reports(self) -> int:
        return sum(not each.is_ephemeral for each in self._env.backend.messages[self.channel.id].values())


async def time_commands(system: str, ships: int, battles: int = BATTLES, rounds: int = ROUNDS) -> dict[str, float]:
    # By default simcord polls for idleness every 50 ms, which would be most of every figure.
    settling = simcord.Env._settle_internal.__kwdefaults__
    assert settling
    settling["idle"] = 0.001
    watch = Stopwatch()
    with TemporaryDirectory() as folder:
        bot = create_bot(Settings(database_url=f"sqlite:///{folder}/benchmark.db"))
        _add_floor(bot)
        async with simcord.run(bot, settle_timeout=60) as env:
            async with bot.database.engine.begin() as connection:
                await connection.execute(text("create table floor as select 0 as n"))
            for _ in range(battles):
                table = Table(env, watch)
                await _muster(table, system, ships)
                for _ in range(rounds):
                    await _phase(table, "move", "order")
                    await _phase(table, "fire", "target")
                await _time_pillow(table, watch)
                await _finish(table, system)
        await bot.database.close()
    return watch.medians()


def _add_floor(bot: Quarterdeck) -> None:
    @bot.tree.command(name=FLOOR, description="A bare command with one read and one write")
    async def floor(interaction: discord.Interaction) -> None:
        async with bot.database.write() as session:
            found = await session.sql.scalar(text("select n from floor"))
            await session.sql.execute(text("update floor set n = :n"), {"n": found + 1})
        await interaction.response.send_message("Done", ephemeral=True)


async def _muster(table: Table, system: str, ships: int) -> None:
    ann, ben = table.players
    stock = min((DATA / system / "designs").iterdir()).read_bytes()
    await table.slash(ann, "campaign create", name="Benchmark")
    await table.slash(ann, "fleet import", file=("own.toml", stock.replace(b'\nname = "', b'\nname = "Own ')))
    await table.slash(ann, "fleet designs")
    await table.suggest(ann, "fleet add", "design")
    fleet = scenario_named(f"{system}/{'duel' if ships == 1 else 'fleet'}").fleet("A")
    for who in table.players:
        for number in range(ships):
            design = f"{system}/{fleet[number % len(fleet)].design['name']}"
            await table.slash(who, "fleet add", name=f"{who.name} {number}", design=design)
    await table.suggest(ann, "battle start", "scenario")
    await table.slash(ann, "battle start", system=system)
    await table.slash(ben, "battle join")
    await table.slash(ben, "battle leave")
    await table.press(ben, "Join")
    await table.press(ben, "Choose ships")
    await table.slash(ann, "battle begin")


async def _phase(table: Table, command: str, option: str) -> None:
    for who in table.players:
        await table.slash(who, FLOOR, FLOOR)
        for ship in (await table.suggest(who, command, "ship"))[-1:]:
            for value in (await table.suggest(who, command, option, ship=ship))[:1]:
                await table.suggest(who, command, option, value[:3], ship=ship)
                await table.slash(who, command, ship=ship, **{option: value})
                await table.slash(who, command, f"/{command} all", ship="all", **{option: value})
            for value in (await table.suggest(who, "act", "order", ship=ship))[:1]:
                await table.slash(who, "act", ship=ship, order=value)
        await table.slash(who, FLOOR, FLOOR)
    ann = table.players[0]
    for looked in ("help", "orders", "status", "map", "battle log", "fleet list", "campaign status"):
        await table.slash(ann, looked)
    await table.slash(ann, "status", "/status ship", ship="A1")
    await table.slash(ann, "map", "/map focus", focus="A1")
    await table.suggest(ann, "crew show", "ship")
    await table.slash(ann, "crew show", ship="Ann 0")
    await table.slash(ann, "roll", dice="4d6kh3+2")
    await table.slash(ann, "roll", "/roll 1000 dice", dice="1000d1000")
    for who in table.players:
        await table.ready(who)


async def _time_pillow(table: Table, watch: Stopwatch) -> None:
    drawn = await (await table.slash(table.players[0], "map")).attachments[0].read()
    picture = Image.open(BytesIO(drawn)).convert("RGB").resize((1600, 1200), Image.Resampling.NEAREST)
    with watch.timing(PILLOW):
        picture.save(BytesIO(), "PNG")


async def _finish(table: Table, system: str) -> None:
    ann = table.players[0]
    await table.slash(ann, "battle surrender")
    await table.slash(ann, "battle start", scenario=f"{system}/duel")
    await table.press(ann, "Play the bot")
    for label in ("Orders", "Map", "Ready"):
        await table.press(ann, label)
    await ann.slash(table.channel, "battle surrender")
    await table.press(ann, "Keep my ships")
