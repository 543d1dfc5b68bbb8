"""`/war`: starting one, entering and leaving it, its orders, and its clock."""

import asyncio

from discord import app_commands

from bot.commands import campaign_suggestions, war_controls, war_panel, war_suggestions
from bot.commands.answering import Commands, Interaction, answers, caller
from bot.commands.autocomplete import Suggested
from bot.commands.reach import require_posting
from bot.render import war_posts
from bot.render.message import Message
from bot.services import war_consent, war_lobbies, wars
from rules.battle.pacing import read_length
from rules.names import key, pick
from rules.war.seats import USUAL_TURNS
from rules.war.view import PublicView

war = app_commands.Group(name="war", description="Fight a whole season on a map")


@war.command(description="Open the lobby of a war, for a club or against the bot")
@app_commands.describe(
    system="The rules that its battles are fought by",
    factions="2 to 4. The autopilot plays any that nobody joins",
    turns=f"How long it lasts. {USUAL_TURNS} unless you say",
    budget="Each faction's starting points. About six ships unless you say",
    deadline="For each turn, such as 24h or 2 days, or none. 48 hours if two people play",
)
@app_commands.autocomplete(system=campaign_suggestions.system)
@answers
async def start(
    interaction: Interaction,
    system: Suggested,
    factions: app_commands.Range[int, 2, 4] = 2,
    turns: app_commands.Range[int, 3, 24] = USUAL_TURNS,
    budget: app_commands.Range[int, 1, 10**7] | None = None,
    deadline: str | None = None,
) -> Message:
    player = caller(interaction)
    await require_posting(interaction)
    status = await war_lobbies.start(
        player, system, factions, turns, budget, read_length(deadline) if deadline else "usual"
    )
    return war_controls.joined(status, player.id)


@war.command(description="Join a faction, or take one over from the autopilot")
@app_commands.describe(faction="Its name or letter. Without it, the one with the fewest players")
@answers
async def join(interaction: Interaction, faction: str = "") -> Message:
    player = caller(interaction)
    status = await wars.look(player)
    letter = _faction_called(faction, status.view) if faction else None
    if status.view.wait:
        return Message(await war_consent.join(player, letter))
    return await war_controls.join(interaction, status.id, letter)


@war.command(description="Leave the war. Your ships stay in it, under your team-mates or the autopilot")
@answers
async def leave(interaction: Interaction) -> Message:
    player = caller(interaction)
    status = await wars.look(player)
    if not status.view.wait:
        return await war_controls.leave(interaction, status.id)
    await war_consent.leave(player)
    return Message("You have left the war. `/war join` asks for your place back.")


@war.command(description="The map, the standings, and who the war is waiting for")
@answers
async def status(interaction: Interaction) -> Message:
    return await asyncio.to_thread(war_posts.status, await wars.look(caller(interaction)))


@war.command(description="Give your faction's orders for this turn")
@answers
async def orders(interaction: Interaction) -> Message:
    return await war_panel.show(interaction)


@war.command(description="Change the time allowed for each turn (GM, or every faction agrees)")
@app_commands.describe(length="Such as 24h or 2 days, or none")
@answers
async def deadline(interaction: Interaction, length: str) -> Message:
    return Message(await war_consent.set_deadline(caller(interaction), read_length(length)))


@war.command(description="Stop the war and its clock (GM, or every faction agrees)")
@answers
async def pause(interaction: Interaction) -> Message:
    return Message(await war_consent.pause(caller(interaction)))


@war.command(description="Carry on with a paused war")
@answers
async def resume(interaction: Interaction) -> Message:
    return Message(await war_consent.resume(caller(interaction)))


@war.command(description="End the war now, with the scores as they stand (GM, or every faction agrees)")
@answers
async def end(interaction: Interaction) -> Message:
    return Message(await war_consent.end(caller(interaction)))


@war.command(description="Correct a faction's treasury, who holds a world, or where its ships are (GM)")
@app_commands.describe(
    faction="Whose. With a world, nobody makes it neutral",
    reason="It is announced",
    points="To add to its treasury. Negative to take away",
    world="The world that it should hold, or that its ships should leave",
    to="Where its ships at that world should be",
)
@app_commands.autocomplete(faction=war_suggestions.faction, world=war_suggestions.world, to=war_suggestions.world)
@answers
async def correct(
    interaction: Interaction,
    faction: str,
    reason: app_commands.Range[str, 1, 200],
    points: float | None = None,
    world: str = "",
    to: str = "",
) -> Message:
    return Message(await war_consent.correct(caller(interaction), reason, faction, points, world, to))


def _faction_called(typed: str, view: PublicView) -> str:
    letters = {key(letter): letter for letter in view.factions}
    return letters.get(key(typed)) or pick(
        typed, {each.name: each.letter for each in view.factions.values()}, "faction"
    )


COMMANDS: Commands = (war,)
