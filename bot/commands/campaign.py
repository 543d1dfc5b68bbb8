"""`/campaign`."""

import asyncio

import discord
from discord import app_commands

from bot.commands import campaign_suggestions as suggestions
from bot.commands.answering import Commands, Interaction, answers, caller, member
from bot.commands.archives import import_campaign
from bot.commands.autocomplete import Suggested
from bot.render import campaign as render
from bot.render import records as forms
from bot.render import routes
from bot.render.message import Message
from bot.render.text import clip
from bot.services import archives, campaigns, records, unrecording, wars
from rules.campaign.campaign import HouseRules, Member, Question
from rules.campaign.draft import Part

campaign = app_commands.Group(name="campaign", description="This channel's campaign")


@campaign.command(description="Name this channel's campaign, and become its GM")
@app_commands.describe(name="What to call it")
@answers
async def create(interaction: Interaction, name: str) -> Message:
    try:
        return render.notice(await campaigns.create(caller(interaction), name))
    except Question as asked:
        return render.thread_or_channel(asked)


@campaign.command(description="The month, the players' standings and the best crews")
@answers
async def status(interaction: Interaction) -> Message:
    player = caller(interaction)
    return render.status(await campaigns.status(player), await wars.public(player))


@campaign.command(description="Let months pass, for training, patrols and repairs (GM)")
@app_commands.describe(months="How many")
@answers
async def advance(interaction: Interaction, months: app_commands.Range[int, 1, 1200]) -> Message:
    return render.notice(await campaigns.advance(caller(interaction), months))


@campaign.command(description="See the campaign's settings, or change them (GM)")
@app_commands.describe(**{name: field.description or "" for name, field in HouseRules.model_fields.items()})
@answers
async def settings(
    interaction: Interaction,
    carried_damage: bool | None = None,
    crews_escape: bool | None = None,
    autopilot_counts: bool | None = None,
    approval: bool | None = None,
    research: bool | None = None,
) -> Message:
    if changes := dict(iter(interaction.namespace)):
        return render.notice(await campaigns.change_settings(caller(interaction), changes))
    return render.settings(await campaigns.current(caller(interaction)))


@campaign.command(description="Appoint another GM, or remove one (GM or Manage Server)")
@app_commands.describe(user="Who", remove="Remove them instead")
@answers
async def gm(interaction: Interaction, user: discord.User, remove: bool = False) -> Message:
    return await appoint(interaction, member(user), remove)


@campaign.command(name="history", description="Every battle and every act of a GM, newest first")
@answers
async def history_(interaction: Interaction) -> Message:
    return await history(interaction, 0)


@campaign.command(description="Enter a battle that was fought elsewhere")
@app_commands.describe(
    note="What to call it", date="When, such as July 1, yesterday or 2026-03-14. Today unless you say"
)
@answers
async def record(
    interaction: Interaction, note: app_commands.Range[str, 1, 100] | None = None, date: str | None = None
) -> Message:
    form, waiting = await records.begin(caller(interaction), note or "", date)
    return forms.form(form, Part.FLEETS, 0, waiting)


@campaign.command(description="Take a battle back, with its experience, losses and prizes (GM)")
@app_commands.describe(battle="Its number in /campaign history")
@app_commands.autocomplete(battle=suggestions.battle_in_history)
@answers
async def unrecord(interaction: Interaction, battle: Suggested) -> Message:
    return await take_back(interaction, battle)


@campaign.command(description="See a player's research, or grant some (GM)")
@app_commands.describe(player="You, unless you say", gain="What to grant, or all", revoke="Take it away instead")
@app_commands.autocomplete(gain=suggestions.research)
@answers
async def research(
    interaction: Interaction, player: discord.User | None = None, gain: str | None = None, revoke: bool = False
) -> Message:
    whose = member(player or interaction.user)
    if gain:
        return render.notice(await campaigns.grant_research(caller(interaction), whose, gain, revoke))
    return render.research(await campaigns.current(caller(interaction)), whose)


@campaign.command(description="Get the whole campaign as a file, and its crews as a spreadsheet")
@answers
async def export(interaction: Interaction) -> Message:
    return await asyncio.to_thread(render.exported, await archives.export(caller(interaction)))


@campaign.command(name="import", description="Restore an exported campaign in this channel")
@app_commands.describe(file="From /campaign export", replace="Overwrite the campaign that is here (GM)")
@answers
async def import_(interaction: Interaction, file: discord.Attachment, replace: bool = False) -> Message:
    return await import_campaign(interaction, file, replace)


@campaign.command(description="Delete the campaign, after handing over an export (GM or Manage Server)")
@answers
async def delete(interaction: Interaction) -> Message:
    return await asyncio.to_thread(render.confirm_deletion, await archives.before_deleting(caller(interaction)))


async def history(interaction: Interaction, page: int) -> Message:
    return render.history(*await campaigns.history(caller(interaction), page, render.HISTORY_LINES), page)


async def appoint(interaction: Interaction, who: Member, remove: bool, agreed_in: int | None = None) -> Message:
    try:
        return render.notice(await campaigns.appoint(caller(interaction), who, remove, agreed_in))
    except Question as asked:
        agree = routes.STEP_DOWN(asked.campaign, who.id, clip(who.name, 32))
        return render.question(asked, "Leave it with no GM", agree, routes.CANCEL_STEP_DOWN())


async def take_back(interaction: Interaction, battle: str, agreed_in: int | None = None) -> Message:
    try:
        return render.notice(await unrecording.take_back(caller(interaction), battle, agreed_in))
    except Question as asked:
        agree = routes.UNRECORD(asked.campaign, str(asked.subject))
        return render.question(asked, "Take it back", agree, routes.CANCEL_UNRECORD())


COMMANDS: Commands = (campaign,)
