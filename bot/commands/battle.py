"""`/battle`: opening a lobby, entering it, beginning, and giving up."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.commands import battle_suggestions as suggestions
from bot.commands import campaign_suggestions
from bot.commands.answering import Commands, Interaction, answers, caller
from bot.commands.autocomplete import value_of
from bot.render import lobby, orders, reports
from bot.render.message import Message
from bot.services import lobbies, play, watching
from rules.battle.muster import Pace
from rules.lobby import Lobby
from rules.names import listed
from rules.refusal import Refusal

battle = app_commands.Group(name="battle", description="Start, join and review battles")


@battle.command(description="Open a lobby for a new battle")
@app_commands.describe(
    scenario="A ready-made battle",
    system="With no scenario, players bring their own ships of this system",
    pace="How often the battle stops to ask",
    points="With your own ships: the most points that a side may bring",
)
@app_commands.autocomplete(scenario=suggestions.scenario, system=campaign_suggestions.system)
@app_commands.choices(
    pace=[app_commands.Choice(name=f"{pace}: {how}", value=pace.value) for pace, how in lobby.PACES.items()]
)
@answers
async def start(
    interaction: Interaction,
    scenario: str | None = None,
    system: str | None = None,
    pace: str = Pace.SWIFT.value,
    points: app_commands.Range[int, 1, 10**6] | None = None,
) -> Message:
    if scenario or system:
        return await open_lobby(
            interaction, lobbies.new_lobby(value_of(scenario), value_of(system), Pace(pace), points)
        )
    caller(interaction)
    return lobby.scenario_menu(Pace(pace), points, 0)


@battle.command(description="Take a side in the lobby")
@app_commands.describe(side="A to D. Without it, the side with the fewest players")
@app_commands.autocomplete(side=suggestions.side)
@answers
async def join(interaction: Interaction, side: str | None = None) -> Message:
    player = caller(interaction)
    return lobby.joined(await lobbies.join(player, value_of(side)), player.id)


@battle.command(description="Leave the lobby")
@answers
async def leave(interaction: Interaction) -> Message:
    return lobby.left(await lobbies.leave(caller(interaction)))


@battle.command(description="Begin the battle. Empty sides go to the autopilot")
@answers
async def begin(interaction: Interaction) -> Message:
    return lobby.begun(await lobbies.begin(caller(interaction)))


@battle.command(description="Give up all your ships in this battle")
@answers
async def surrender(interaction: Interaction) -> Message:
    return orders.surrendered((await play.surrender(caller(interaction))).before)


@battle.command(description="What has happened so far, with the dice")
@app_commands.describe(round="Only this round", ship="Only what concerns this ship")
@app_commands.autocomplete(ship=suggestions.any_ship)
@answers
async def log(
    interaction: Interaction, round: app_commands.Range[int, 0, 999] | None = None, ship: str | None = None
) -> Message:
    found = await watching.log(caller(interaction), round, value_of(ship))
    return await asyncio.to_thread(reports.log, found.view, found.reports, found.ship)


async def open_lobby(interaction: Interaction, wanted: Lobby) -> Message:
    player = caller(interaction)
    _require(interaction, "send_messages_in_threads" if player.parent else "send_messages")
    try:
        return lobby.joined(await lobbies.start(player, wanted), player.id)
    except lobbies.Busy as busy:
        return lobby.busy(str(busy), wanted)


async def open_lobby_in_thread(interaction: Interaction, wanted: Lobby) -> Message:
    player = caller(interaction)
    channel = interaction.client.get_channel(player.parent or player.channel)
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("A thread cannot be opened from here. Make a new post or thread, and use /battle start in it.")
    _require(interaction, "create_public_threads", "send_messages_in_threads")
    thread = await channel.create_thread(
        name=f"{wanted.system.name}: {wanted.title}", type=discord.ChannelType.public_thread
    )
    await lobbies.start(replace(player, channel=thread.id, parent=channel.id), wanted)
    return Message(f"Your lobby is open in {thread.mention}.")


def _require(interaction: Interaction, *more: str) -> None:
    """Reports are ordinary messages, so a missing permission would leave a battle running unseen."""
    needed = ("view_channel", "embed_links", "attach_files", *more)
    if missing := [name.replace("_", " ").title() for name in needed if not getattr(interaction.app_permissions, name)]:
        raise Refusal(f"To run a battle here the bot needs {listed(missing)}. Ask a server admin to allow it.")


COMMANDS: Commands = (battle,)
