"""`/crew`."""

import asyncio
from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.commands import campaign_suggestions as suggestions
from bot.commands.answering import Commands, Interaction, answers, caller, member
from bot.commands.autocomplete import Suggested
from bot.commands.fleet import ONE_OR_ALL, owner_given
from bot.render import crews as render
from bot.render.campaign import notice
from bot.render.message import Message
from bot.services import crews, honours
from rules.campaign.fleet import Duty
from rules.refusal import Refusal
from rules.systems import system_named

crew = app_commands.Group(name="crew", description="Crews, their ranks and their records")


@crew.command(description="A crew's card: its captain, rank and honours, with its service record")
@app_commands.describe(ship="A ship of this campaign")
@app_commands.autocomplete(ship=suggestions.any_ship)
@answers
async def show(interaction: Interaction, ship: str) -> Message:
    return await record_page(interaction, ship, 0)


@crew.command(name="list", description="The league table and the roll of honour")
@app_commands.describe(system="Only this system's crews")
@app_commands.autocomplete(system=suggestions.system)
@answers
async def list_(interaction: Interaction, system: Suggested = "") -> Message:
    return await league_page(interaction, system_named(system).id if system else "", 0)


@crew.command(description="What a crew does while the calendar advances")
@app_commands.describe(
    duty="Training earns a battle a month, patrol one in three; a month in dock repairs", **ONE_OR_ALL
)
@app_commands.autocomplete(ship=suggestions.own_ships, guest=suggestions.guest)
@answers
async def duty(
    interaction: Interaction,
    ship: str,
    duty: Literal["training", "patrol", "dock"],
    owner: discord.User | None = None,
    guest: str | None = None,
) -> Message:
    return notice(await crews.set_duty(caller(interaction), ship, Duty(duty), owner_given(owner, guest)))


@crew.command(description="Spend the points that a crew's rank gives it, in systems that have them")
@app_commands.describe(ship="One of yours")
@app_commands.autocomplete(ship=suggestions.own_ship)
@answers
async def bonus(interaction: Interaction, ship: str) -> Message:
    return await bonus_page(interaction, ship, 0)


@crew.command(description="Move a crew, with its record, to another of your ships")
@app_commands.describe(ship="Where the crew is now", to="Its new ship, whose own crew takes its place")
@app_commands.autocomplete(ship=suggestions.own_ship_or_crew, to=suggestions.own_ship)
@answers
async def move(interaction: Interaction, ship: str, to: str) -> Message:
    return notice(await crews.move(caller(interaction), ship, to))


@crew.command(description="Share a ship with your party: the pilot moves it and the gunner fires")
@app_commands.describe(
    ship="One of yours",
    station="Which station",
    user="Who holds it. Leave out both this and the figure to clear it",
    figure="Their character's own figure, in place of the crew's",
)
@app_commands.autocomplete(ship=suggestions.own_ship)
@answers
async def station(
    interaction: Interaction,
    ship: str,
    station: Literal["pilot", "gunner"],
    user: discord.User | None = None,
    figure: int | None = None,
) -> Message:
    return notice(await crews.set_station(caller(interaction), ship, station, member(user) if user else None, figure))


@crew.command(description="Give a crew an honour, battles or kills, or take them away (GM)")
@app_commands.describe(
    ship="Whose crew",
    battles="Negative to take away",
    kills="Negative to take away",
    reason="It goes in the service record",
    honour="One from the list, or a title of your own",
    withdraw="Take that honour away instead",
)
@app_commands.autocomplete(ship=suggestions.any_ship, honour=suggestions.honour)
@answers
async def award(
    interaction: Interaction,
    ship: str,
    reason: app_commands.Range[str, 1, 200],
    battles: app_commands.Range[int, -9999, 9999] = 0,
    kills: app_commands.Range[int, -9999, 9999] = 0,
    honour: str = "",
    withdraw: bool = False,
) -> Message:
    if honour and (battles or kills):
        raise Refusal("Award the honour by itself, and the battles or kills with a second command.")
    if honour:
        return notice(await honours.award(caller(interaction), ship, honour, reason, withdraw))
    if withdraw:
        raise Refusal("Name the honour to withdraw. To take away battles or kills, give a negative number.")
    return notice(await crews.award(caller(interaction), ship, battles, reason, kills))


async def record_page(interaction: Interaction, ship: str | int, page: int) -> Message:
    found, held, deeds, is_public = await crews.record(caller(interaction), ship, render.deeds_needed(page))
    return replace(await asyncio.to_thread(render.crew, found, held, deeds, page), public=is_public)


async def bonus_page(interaction: Interaction, ship: str | int, page: int) -> Message:
    return render.bonus_menu(await crews.bonuses(caller(interaction), ship), page)


async def league_page(interaction: Interaction, system: str, page: int) -> Message:
    return render.league(await crews.league(caller(interaction), system), system, page)


COMMANDS: Commands = (crew,)
