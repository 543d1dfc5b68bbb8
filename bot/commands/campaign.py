"""`/campaign`, `/fleet` and `/crew`."""

import discord
from discord import app_commands

from bot.commands import suggestions
from bot.commands.answering import Commands, Interaction, answers, caller
from bot.commands.suggestions import value_of
from bot.render import campaign as render
from bot.render.message import Message
from bot.services import campaigns, designs, fleets
from rules.campaign.fleet import Member
from rules.library.documents import check_size

campaign = app_commands.Group(name="campaign", description="This channel's campaign")
fleet = app_commands.Group(name="fleet", description="Your ships in this channel's campaign")
crew = app_commands.Group(name="crew", description="Crews, their ranks and their records")


@campaign.command(description="Name this channel's campaign, and become its GM")
@app_commands.describe(name="What to call it")
@answers
async def create(interaction: Interaction, name: str) -> Message:
    return render.created(await campaigns.create(caller(interaction), name))


@campaign.command(description="The campaign's GM, battles and best crews")
@answers
async def status(interaction: Interaction) -> Message:
    return render.status(await campaigns.status(caller(interaction)))


@fleet.command(description="Add a ship to your fleet")
@app_commands.describe(
    name="The ship's name",
    design="One of /fleet designs",
    system="Needed only for a ship with no design",
    rank="Regular unless you say. A higher rank takes the GM",
    battles="A total carried over from older records (GM only)",
    owner="Whose ship it is (GM only)",
)
@app_commands.autocomplete(design=suggestions.design, system=suggestions.system, rank=suggestions.rank)
@answers
async def add(
    interaction: Interaction,
    name: str,
    design: str | None = None,
    system: str | None = None,
    rank: str | None = None,
    battles: app_commands.Range[int, 0, 9999] | None = None,
    owner: discord.User | None = None,
) -> Message:
    whose = Member(str(owner.id), owner.display_name) if owner else None
    ship = await fleets.add_ship(
        caller(interaction), name, value_of(design or ""), value_of(system or ""), rank, battles, whose
    )
    return render.added(ship)


@fleet.command(name="list", description="A player's ships")
@app_commands.describe(owner="Someone other than you")
@answers
async def list_(interaction: Interaction, owner: discord.User | None = None) -> Message:
    whose = str((owner or interaction.user).id)
    return render.fleet(whose, await fleets.fleet_of(caller(interaction), whose))


@fleet.command(name="designs", description="The designs that ships can be built to")
@app_commands.describe(system="Only this system's")
@app_commands.autocomplete(system=suggestions.system)
@answers
async def designs_(interaction: Interaction, system: str | None = None) -> Message:
    return render.designs("Designs", await designs.available(caller(interaction), value_of(system or "")))


@fleet.command(name="import", description="Add your own designs to this campaign")
@app_commands.describe(file="A TOML or JSON design file")
@answers
async def import_(interaction: Interaction, file: discord.Attachment) -> Message:
    player = caller(interaction)
    check_size(file.size)
    return render.designs("Imported", await designs.import_file(player, file.filename, await file.read()))


@crew.command(description="A crew's rank, progress and service record")
@app_commands.describe(ship="A ship of this campaign")
@app_commands.autocomplete(ship=suggestions.fleet_ship)
@answers
async def show(interaction: Interaction, ship: str) -> Message:
    return render.crew(*await fleets.crew(caller(interaction), ship))


COMMANDS: Commands = (campaign, fleet, crew)
