"""The buttons and menus of a war's lobby, its proposals and its battles."""

from dataclasses import replace

from discord import ButtonStyle

from bot.commands import war_panel
from bot.commands.answering import Interaction, caller
from bot.commands.inputs import picked
from bot.commands.reach import require_posting
from bot.render import records, routes
from bot.render.message import Button, Message
from bot.render.text import plain
from bot.services import front_choices, war_consent, war_lobbies
from bot.war_status import WarStatus
from rules.campaign.draft import Part


def joined(status: WarStatus, player: str) -> Message:
    name = next(faction.name for faction in status.view.factions.values() if faction.has(player))
    return Message(f"You are in the {plain(name)}. Once everyone has joined, press **Begin** in the lobby.")


async def join(interaction: Interaction, war: int | None, faction: str | None = None) -> Message:
    player = caller(interaction)
    return joined(await war_lobbies.join(player, war, faction), player.id)


async def pick_faction(interaction: Interaction, war: int) -> Message:
    return await join(interaction, war, picked(interaction)[0])


async def leave(interaction: Interaction, war: int | None) -> Message:
    await war_lobbies.leave(caller(interaction), war)
    return Message("You have left the war's lobby.")


async def begin(interaction: Interaction, war: int, against_bot: bool = False) -> Message:
    await require_posting(interaction)
    player = caller(interaction)
    status = await war_lobbies.begin(player, war, against_bot=against_bot)
    return await war_panel.show(interaction) if player.id in status.people else Message("The war has begun.")


async def play_bot(interaction: Interaction, war: int) -> Message:
    return await begin(interaction, war, against_bot=True)


async def answer_proposal(interaction: Interaction, war: int, proposal: int, answer: str) -> Message:
    if answer == "withdraw":
        return Message(await war_consent.withdraw(caller(interaction), war, proposal))
    return Message(await war_consent.answer(caller(interaction), war, proposal, answer == "yes"))


async def choose(interaction: Interaction, front: int, choice: str) -> Message:
    player = caller(interaction)
    if choice == "chat":
        return Message(f"The battle has begun {_where(interaction, await front_choices.fight_by_chat(player, front))}.")
    if choice == "table":
        return replace(
            records.form(await front_choices.enter_from_table(player, front), Part.FLEETS, 0), in_place=False
        )
    if choice == "withdraw":
        world = await front_choices.ask_to_withdraw(player, front)
        button = Button(f"Give up {world}", routes.GIVE_UP_FRONT(front), ButtonStyle.danger)
        return Message(
            f"Your ships would leave {plain(world)} without a fight. That cannot be taken back.", controls=[button]
        )
    is_agreed, world, channel = await front_choices.leave_to_autopilot(player, front)
    when = "now" if is_agreed else "once the other sides agree, or if the deadline passes first"
    result = f"The result will be {_where(interaction, channel)}."
    return Message(f"The autopilot fights the battle at {plain(world)} {when}. {result}")


async def withdraw(interaction: Interaction, front: int) -> Message:
    await front_choices.withdraw(caller(interaction), front)
    return Message("Your ships withdraw.", in_place=True)


def _where(interaction: Interaction, channel: int) -> str:
    return "here" if channel == interaction.channel_id else f"in <#{channel}>"
