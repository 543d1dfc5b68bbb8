"""The buttons and menus of lobbies and proposals."""

from dataclasses import replace

import discord

from bot.commands.answering import Interaction, caller
from bot.commands.inputs import offered, picked
from bot.commands.reach import require_posting
from bot.commands.team_threads import LONGEST_IDLE
from bot.render import lobby, start_menu
from bot.render.message import Message
from bot.services import consent, lobbies, next_missions
from rules.library.muster import Difficulty
from rules.lobby import Lobby, Terms
from rules.names import pick
from rules.refusal import Refusal


async def scenario_page(interaction: Interaction, terms: Terms, page: int) -> Message:
    return start_menu.battles(terms, page)


async def pick_mission(interaction: Interaction, terms: Terms) -> Message:
    return start_menu.systems_for(picked(interaction)[0], terms)


async def start(interaction: Interaction, terms: Terms, page: int = 0) -> Message:
    return await open_lobby(interaction, _lobby_for(picked(interaction)[0], terms))


async def open_lobby(interaction: Interaction, wanted: Lobby) -> Message:
    player = caller(interaction)
    await require_posting(interaction)
    try:
        return lobby.joined(await lobbies.start(player, wanted), player.id)
    except lobbies.Busy as busy:
        return lobby.busy(str(busy), wanted)


async def start_in_thread(interaction: Interaction, id: str, terms: Terms) -> Message:
    wanted, player = _lobby_for(id, terms), caller(interaction)
    await require_posting(interaction, "create_public_threads")
    channel = interaction.client.get_channel(player.parent or player.channel)
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("A thread cannot be opened from here. Make a new post or thread, and use /battle start in it.")
    thread = await channel.create_thread(
        name=f"{wanted.system.name}: {wanted.title}",
        type=discord.ChannelType.public_thread,
        auto_archive_duration=LONGEST_IDLE,
    )
    await lobbies.start(replace(player, channel=thread.id, parent=channel.id), wanted)
    return Message(f"Your lobby is open in {thread.mention}.")


async def join(interaction: Interaction, battle: int) -> Message:
    player = caller(interaction)
    return lobby.joined(await lobbies.join(player, battle=battle), player.id)


async def leave(interaction: Interaction, battle: int) -> Message:
    return lobby.left(await lobbies.leave(caller(interaction), battle))


async def ship_page(interaction: Interaction, battle: int, page: int) -> Message:
    return lobby.ship_menu(battle, await lobbies.ships_to_choose(caller(interaction), battle), page)


async def pick_ships(interaction: Interaction, battle: int, page: int) -> Message:
    shown, ticked = set(map(int, offered(interaction))), set(map(int, picked(interaction)))
    return lobby.ship_menu(battle, await lobbies.choose_ships(caller(interaction), battle, shown, ticked), page)


async def borrow(interaction: Interaction, battle: int) -> Message:
    return lobby.ship_menu(battle, await lobbies.borrow(caller(interaction), battle), 0)


async def pick_side(interaction: Interaction, battle: int) -> Message:
    player = caller(interaction)
    return lobby.joined(await lobbies.join(player, picked(interaction)[0], battle), player.id)


async def pick_difficulty(interaction: Interaction, battle: int) -> Message:
    difficulty = pick(picked(interaction)[0], {each.value: each for each in Difficulty}, "difficulty")
    return lobby.difficulty_chosen(await lobbies.choose_difficulty(caller(interaction), battle, difficulty))


async def pick_rules(interaction: Interaction, battle: int) -> Message:
    shown, ticked = offered(interaction), picked(interaction)
    return lobby.rules_chosen(await lobbies.choose_rules(caller(interaction), battle, shown, ticked))


async def begin(interaction: Interaction, battle: int | None = None, against_bot: bool = False) -> Message:
    player = caller(interaction)
    await require_posting(interaction)
    return lobby.begun(*await lobbies.begin(player, battle, against_bot=against_bot))


async def play_bot(interaction: Interaction, battle: int) -> Message:
    return await begin(interaction, battle, against_bot=True)


async def next_mission(interaction: Interaction, battle: int) -> Message:
    player = caller(interaction)
    await require_posting(interaction)
    return lobby.next_mission(await next_missions.enter(player, battle), player.id)


async def answer_proposal(interaction: Interaction, battle: int, proposal: int, answer: str) -> Message:
    if answer == "withdraw":
        return Message(await consent.withdraw(caller(interaction), battle, proposal))
    return Message(await consent.answer(caller(interaction), battle, proposal, answer == "yes"))


def _lobby_for(wanted: str, terms: Terms) -> Lobby:
    """`wanted` is a scenario's id, or a system's for a battle of players' own ships."""
    system, _, scenario = wanted.partition("/")
    return lobbies.new_lobby(scenario, system, terms)
