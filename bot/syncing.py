"""Gives Discord the commands, but only when they have changed: it allows few such updates."""

import hashlib
import json
import logging
from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import app_commands

from bot.store import syncs
from bot.store.database import Database

log = logging.getLogger(__name__)


async def sync_if_changed(tree: app_commands.CommandTree, database: Database) -> None:
    if last := await syncs.last(database):
        with suppress(discord.HTTPException):  # If there is no telling, syncing is the safe course.
            if _digest(tree, await tree.fetch_commands()) == last:
                return
    await syncs.note(database, _digest(tree, await tree.sync()))
    log.info("Gave Discord the commands")


def _digest(tree: app_commands.CommandTree, held: Sequence[app_commands.AppCommand]) -> str:
    """Covers what Discord holds too, which another copy of the bot with the same token may have replaced."""
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    theirs = [command.to_dict() for command in sorted(held, key=lambda command: command.name)]
    return hashlib.sha256(json.dumps([ours, theirs], sort_keys=True).encode()).hexdigest()
