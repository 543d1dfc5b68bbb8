"""`/battle`: opening a lobby, entering it, beginning, and giving up."""

import asyncio

import discord
from discord import app_commands

from bot.commands import battle_controls, campaign_suggestions, readiness
from bot.commands import battle_suggestions as suggestions
from bot.commands.answering import Commands, Interaction, answers, caller
from bot.commands.autocomplete import Suggested
from bot.render import ending, lobby, routes, start_menu
from bot.render.log import whole_log
from bot.render.message import Button, Message
from bot.services import helm, lobbies, umpiring, watching
from rules.battle.battle_setup import Pace
from rules.battle.pacing import read_length
from rules.documents import check_size
from rules.library.muster import Difficulty
from rules.lobby import Terms
from rules.names import key
from rules.refusal import Refusal

battle = app_commands.Group(name="battle", description="Start, join and review battles")


@battle.command(description="Open a lobby for a new battle")
@app_commands.describe(
    scenario="A ready-made battle, or a mission",
    system="With no scenario, players bring their own ships of this system",
    file="A scenario of your own, as TOML or JSON",
    deadline="For each phase, such as 24h or 2 days, or none. 48 hours if two people play",
    referee="Run it as its GM, without taking a side. It lasts until you end it",
    pace="How often the battle stops to ask",
    points="In a mission, or with your own ships: the most points that a side may bring",
    difficulty="In a mission, or with your own ships: how strong the autopilot's fleet is",
)
@app_commands.autocomplete(scenario=suggestions.scenario, system=campaign_suggestions.system)
@app_commands.choices(
    pace=[app_commands.Choice(name=f"{pace}: {how}", value=pace.value) for pace, how in lobby.PACES.items()],
    difficulty=[
        app_commands.Choice(name=f"{each}: {how}", value=each.value) for each, how in lobby.DIFFICULTIES.items()
    ],
)
@answers
async def start(
    interaction: Interaction,
    scenario: Suggested = "",
    system: Suggested = "",
    file: discord.Attachment | None = None,
    pace: str = Pace.SWIFT.value,
    deadline: str | None = None,
    points: app_commands.Range[int, 1, 10**6] | None = None,
    referee: bool = False,
    difficulty: str = Difficulty.EVEN.value,
) -> Message:
    player = caller(interaction)
    length = read_length(deadline) if deadline else "usual"
    terms = Terms(pace=pace, points=points, deadline=length, refereed=referee, difficulty=difficulty)
    if file and scenario:
        raise Refusal("Give a scenario or a file, not both.")
    if file:
        check_size(file.size)
        wanted = await lobbies.lobby_from_file(player, file.filename, await file.read(), terms)
    elif not system and key(scenario) in start_menu.missions():
        return start_menu.systems_for(key(scenario), terms)
    elif scenario or system:
        wanted = lobbies.new_lobby(scenario, system, terms)
    else:
        return start_menu.battles(terms, 0)
    return await battle_controls.open_lobby(interaction, wanted)


@battle.command(description="Take a side in the lobby")
@app_commands.describe(side="A to D. Without it, your shipmates' side, or the one with the fewest players")
@app_commands.autocomplete(side=suggestions.side)
@answers
async def join(interaction: Interaction, side: Suggested = "") -> Message:
    player = caller(interaction)
    return lobby.joined(await lobbies.join(player, side), player.id)


@battle.command(description="Leave the lobby")
@answers
async def leave(interaction: Interaction) -> Message:
    return lobby.left(await lobbies.leave(caller(interaction)))


@battle.command(description="Begin the battle. Empty sides go to the autopilot")
@answers
async def begin(interaction: Interaction) -> Message:
    return await battle_controls.begin(interaction)


@battle.command(description="Give up your ships, or break off and take your side home")
@answers
async def surrender(interaction: Interaction) -> Message:
    return await readiness.surrender(caller(interaction))


@battle.command(description="What has happened so far, with the dice")
@app_commands.describe(round="Only this round", ship="Only what concerns this ship")
@app_commands.autocomplete(ship=suggestions.any_ship)
@answers
async def log(
    interaction: Interaction, round: app_commands.Range[int, 0, 999] | None = None, ship: Suggested = ""
) -> Message:
    found = await watching.log(caller(interaction), round, ship)
    return await asyncio.to_thread(whole_log, found.view, found.reports, found.standing, found.ship)


@battle.command(description="The finished battle as a file that anyone can check")
@answers
async def export(interaction: Interaction) -> Message:
    id, found = await watching.export(caller(interaction))
    return Message(
        "`quarterdeck verify` checks this against the posted seed and digest.", files=[ending.export_file(found, id)]
    )


@battle.command(description="Let the autopilot play for you, or take the helm again")
@app_commands.describe(on="Without this, it changes over")
@answers
async def autopilot(interaction: Interaction, on: bool | None = None) -> Message:
    now = await helm.set_autopilot(caller(interaction), on)
    if now.on_autopilot:
        return Message("The autopilot has your ships, and follows any orders that you leave.")
    told = ["You have the helm."]
    if now.withdrawn:
        told.append("The autopilot's orders and Ready are taken back, so give your own.")
    if now.is_away:
        told.append("In other battles you are still away, until `/profile away_until:none`.")
    return Message(" ".join(told), controls=[Button("Orders", routes.ORDERS())] if now.withdrawn else ())


@battle.command(description="Change the time allowed for each phase (GM, or every side agrees)")
@app_commands.describe(length="Such as 24h or 2 days, or none")
@answers
async def deadline(interaction: Interaction, length: str) -> Message:
    return Message(await umpiring.set_deadline(caller(interaction), read_length(length)))


@battle.command(description="Stop the battle and its clock (GM, or every side agrees)")
@answers
async def pause(interaction: Interaction) -> Message:
    return Message(await umpiring.pause(caller(interaction)))


@battle.command(description="Carry on with a paused battle")
@answers
async def resume(interaction: Interaction) -> Message:
    return Message(await umpiring.resume(caller(interaction)))


@battle.command(description="Go back a phase, with everyone's orders handed back (GM, or every side agrees)")
@app_commands.describe(phases="How many. 0 takes back only the GM's latest edit or placed ship")
@answers
async def undo(interaction: Interaction, phases: app_commands.Range[int, 0, 999] = 1) -> Message:
    return Message(await umpiring.undo(caller(interaction), phases))


COMMANDS: Commands = (battle,)
