"""Which control a user used, and what they chose or typed in it."""

from typing import Any

import discord

from bot.commands.answering import Interaction


def control_id(interaction: Interaction) -> str:
    data: Any = interaction.data
    return str(data["custom_id"])


def picked(interaction: Interaction) -> list[str]:
    data: Any = interaction.data
    return list(data["values"])


def offered(interaction: Interaction) -> list[str]:
    """Every value of the menu that was used, picked or not."""
    assert interaction.message
    id = control_id(interaction)
    rows = (row for row in interaction.message.components if isinstance(row, discord.ActionRow))
    menus = (each for row in rows for each in row.children if isinstance(each, discord.SelectMenu))
    return [option.value for menu in menus if menu.custom_id == id for option in menu.options]


def typed_in(interaction: Interaction, box: str = "text") -> str:
    data: Any = interaction.data
    boxes = (each["component"] for each in data["components"])
    return str(next(each.get("value") or "" for each in boxes if each["custom_id"] == box))
