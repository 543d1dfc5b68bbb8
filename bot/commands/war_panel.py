"""A war's orders panel."""

from bot.commands.answering import Interaction, caller
from bot.render import war_posts
from bot.render.message import Message
from bot.services import wars


async def show(interaction: Interaction) -> Message:
    return war_posts.status(await wars.look(caller(interaction)))
