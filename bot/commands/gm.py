"""`/gm`."""

import asyncio

import discord
from discord import app_commands

from bot.commands import battle_suggestions as suggestions
from bot.commands.answering import Commands, Interaction, answers, caller, member
from bot.commands.autocomplete import Suggested
from bot.render import orders
from bot.render.message import Message
from bot.services import umpiring

gm = app_commands.Group(name="gm", description="The game master's tools for this channel's battle")

Reason = app_commands.Range[str, 1, 200]


@gm.command(description="Resolve the phase now, with the orders that are in")
@answers
async def force(interaction: Interaction) -> Message:
    return Message(await umpiring.force(caller(interaction)))


@gm.command(description="Correct one of a ship's figures")
@app_commands.describe(
    ship="A code or a name", figure="What to correct", value="Its new value", reason="It is announced"
)
@app_commands.autocomplete(ship=suggestions.any_ship, figure=suggestions.figure)
@answers
async def edit(
    interaction: Interaction,
    ship: Suggested,
    figure: Suggested,
    value: app_commands.Range[str, 1, 1000],
    reason: Reason,
) -> Message:
    return Message(await umpiring.edit(caller(interaction), ship, figure, value, reason))


@gm.command(description="Bring a new ship into the battle")
@app_commands.describe(
    design="One of /fleet designs",
    side="Whose it is",
    at="Where, such as 3, -2",
    name="Its name",
    rank="Regular unless you say",
)
@app_commands.autocomplete(design=suggestions.design, side=suggestions.fighting_side)
@answers
async def place(
    interaction: Interaction,
    design: Suggested,
    side: Suggested,
    at: app_commands.Range[str, 1, 40],
    name: str | None = None,
    rank: str | None = None,
) -> Message:
    return Message(await umpiring.place(caller(interaction), design, side, at, name, rank))


@gm.command(description="Hand a player's ships to someone else, or to the autopilot")
@app_commands.describe(player="Who is giving them up", to="Who takes over, if they agree. Without this, the autopilot")
@app_commands.autocomplete(player=suggestions.player)
@answers
async def replace(interaction: Interaction, player: Suggested, to: discord.User | None = None) -> Message:
    async def has_left(user: str) -> bool:
        assert interaction.guild
        try:
            await interaction.guild.fetch_member(int(user))
        except discord.HTTPException as error:
            return isinstance(error, discord.NotFound)
        return False

    typed = player.strip("<@!> ")
    return Message(await umpiring.replace(caller(interaction), typed, member(to) if to else None, has_left))


@gm.command(description="Call the result, or call the battle off")
@app_commands.describe(
    result="The winning side, draw, or called off, which counts for nobody", reason="It is announced"
)
@app_commands.autocomplete(result=suggestions.result)
@answers
async def end(interaction: Interaction, result: Suggested, reason: Reason | None = None) -> Message:
    return Message(await umpiring.end(caller(interaction), result, reason))


@gm.command(description="See every side's secrets. You can then never take a side in this battle")
@answers
async def view(interaction: Interaction) -> Message:
    return await asyncio.to_thread(orders.everything, (await umpiring.see_all(caller(interaction))).view)


COMMANDS: Commands = (gm,)
