"""Commands that work anywhere, including in a DM."""

from discord import app_commands

from bot.commands import battle_suggestions as suggestions
from bot.commands.answering import Commands, Interaction, answers, caller
from bot.render import dice, help
from bot.render.message import Message
from bot.services import watching
from rules.dice import rolling
from rules.dice.source import SystemDice


@app_commands.command(name="help", description="What to do next, here and now")
@app_commands.describe(topic="Something to read about")
@app_commands.autocomplete(topic=suggestions.topic)
@answers
async def help_(interaction: Interaction, topic: str | None = None) -> Message:
    if topic:
        return help.topic(topic)
    here = await watching.here(caller(interaction)) if interaction.guild_id else None
    return help.next_step(here, str(interaction.user.id))


@app_commands.command(description="Roll any dice")
@app_commands.rename(expression="dice")
@app_commands.describe(
    expression="Such as 2d6+3, 4d6kh3, 8d10t7 or 6x 3d6!", label="What the roll is for", private="Show it only to you"
)
@answers
async def roll(
    interaction: Interaction,
    expression: str,
    label: app_commands.Range[str, 1, 200] | None = None,
    private: bool = False,
) -> Message:
    return dice.rolled(rolling.roll(expression, SystemDice()), label, private)


COMMANDS: Commands = (help_, roll)
