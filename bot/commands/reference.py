"""Rules on demand: `/odds`, `/rules`, and a `/resolve-` command for each system, built from its procedures."""

import asyncio
from collections.abc import Iterable
from inspect import Parameter as Slot
from inspect import Signature
from typing import Any
from urllib.parse import parse_qsl

from discord import app_commands

from bot.commands import campaign_suggestions
from bot.commands.answering import Commands, Interaction, answers, anywhere, caller
from bot.commands.autocomplete import Suggested, Suggester, filled_in, matching, suggests
from bot.render import odds as odds_render
from bot.render import reference as render
from bot.render.message import Message
from bot.services import fleets
from rules.battle.parts import Choice
from rules.battle.system import AnySystem
from rules.dice.expression_odds import odds_of, reading_of
from rules.dice.parsing import parse
from rules.dice.source import SystemDice
from rules.library import rulebook
from rules.reference import resolving
from rules.reference.procedure import Crewed, Named, Procedure, Rolled
from rules.reference.resolving import Parameter
from rules.refusal import Refusal
from rules.systems import SYSTEMS, system_named


@app_commands.command(description="The exact chances of any dice")
@app_commands.rename(expression="dice")
@app_commands.describe(expression="Such as 2d6+3, 2d6 vs 8, 4d6kh3 or 8d10t7", private="Show it only to you")
@anywhere
@answers
async def odds(interaction: Interaction, expression: str, private: bool = False) -> Message:
    return await asyncio.to_thread(
        lambda: odds_render.odds(reading_of(expression), odds_of(expression), private, parse(expression).against)
    )


@suggests
async def _topic(interaction: Interaction, typed: str) -> Iterable[Choice]:
    return (
        Choice(rule.title, rule.section)
        for rule in rulebook.matches(system_named(filled_in(interaction, "system")), typed)
    )


@app_commands.command(description="Look up a rule, a weapon or a ship, and whether it is the source's or our ruling")
@app_commands.describe(system="Which game", topic="A loose name will do")
@app_commands.autocomplete(system=campaign_suggestions.system, topic=_topic)
@anywhere
@answers
async def rules(interaction: Interaction, system: Suggested, topic: Suggested) -> Message:
    named = system_named(system)
    return render.rule(named, rulebook.look_up(named, topic))


async def settle(system: AnySystem, procedure: Procedure, thrown: str | None = None, how: str = "") -> Message:
    done = await asyncio.to_thread(resolving.resolve, procedure, SystemDice(), thrown)
    return render.resolved(system, done, f"{how} With dice thrown by hand." if thrown else how)


async def roll_again_from_file(interaction: Interaction, system_id: str, name: str) -> Message:
    files = interaction.message.attachments if interaction.message else []
    file = next((each for each in files if each.filename == render.PARAMETERS_FILE), None)
    if not file:
        raise Refusal(f"That button cannot repeat its roll. Use /resolve-{system_id} {name} for one that can.")
    return await roll_again(interaction, system_id, name, (await file.read()).decode())


async def roll_again(interaction: Interaction, system_id: str, name: str, parameters: str) -> Message:
    """Discord shows who used a command, but not who pressed a button, and anyone may press this one."""
    system = system_named(system_id)
    if not (procedure := next((each for each in system.procedures if each.name == name), None)):
        raise Refusal(f"That procedure has gone. /resolve-{system.id} lists the ones that there are.")
    asked = resolving.read_procedure(procedure, dict(parse_qsl(parameters, keep_blank_values=True)))
    return await settle(system, asked, how=f"{interaction.user.display_name} rolled again.")


def _group(system: AnySystem) -> app_commands.Group:
    group = anywhere(
        app_commands.Group(name=f"resolve-{system.id}", description=f"Settle one rule of {system.name}, with no battle")
    )
    for procedure in system.procedures:
        group.add_command(_command(system, procedure))
    return group


def _command(system: AnySystem, procedure: type[Procedure]) -> app_commands.Command[Any, ..., None]:
    @answers
    async def callback(
        interaction: Interaction, /, ship: str | None = None, rolled: str | None = None, **given: object
    ) -> Message:
        asked, how = resolving.read_procedure(procedure, given), ""
        if ship and isinstance(asked, Crewed):
            tracked = await fleets.show(caller(interaction), ship)
            if tracked.system is not system:
                raise Refusal(
                    f"{tracked.name} is a {tracked.system.name} ship. Name one of {system.name}'s, or leave it out."
                )
            asked = asked.with_crew(tracked.rank, tracked.bonus)
            how = f"With {tracked.name}'s {tracked.rank.name} crew."
        return await settle(system, asked, rolled, how)

    parameters = resolving.parameters(procedure)
    extras = {"ship": "A ship of this campaign, whose crew's rank applies"} if issubclass(procedure, Crewed) else {}
    extras |= {"rolled": "Dice thrown by hand, in order, such as 4,6,2"} if issubclass(procedure, Rolled) else {}
    slots = [
        Slot("interaction", Slot.POSITIONAL_OR_KEYWORD, annotation=Interaction),
        *(
            Slot(each.name, Slot.KEYWORD_ONLY, annotation=_option(each), default=Slot.empty if each.required else None)
            for each in parameters
        ),
        *(Slot(name, Slot.KEYWORD_ONLY, annotation=str, default=None) for name in extras),
    ]
    # discord.py reads a command's options from its callback's signature, and its place from the qualified name.
    callback.__signature__ = Signature(slots)  # type: ignore[attr-defined]
    callback.__name__ = callback.__qualname__ = procedure.name
    app_commands.describe(**{each.name: each.about for each in parameters}, **extras)(callback)
    suggesters = {each.name: _names(each.names) for each in parameters if each.names}
    if "ship" in extras:
        suggesters["ship"] = campaign_suggestions.any_ship
    app_commands.autocomplete(**suggesters)(callback)
    return app_commands.Command(name=procedure.name, description=procedure.about, callback=callback)


def _option(parameter: Parameter) -> object:
    if parameter.type is bool:
        return bool
    least, most = (
        None if bound is None else (float if parameter.type is float else int)(bound)
        for bound in (parameter.least, parameter.most)
    )
    return app_commands.Range[parameter.type, least, most]


def _names(among: Named) -> Suggester:
    @suggests
    async def suggest(interaction: Interaction, typed: str) -> Iterable[Choice]:
        return matching(typed, [Choice(name) for name in among.names()])

    return suggest


COMMANDS: Commands = (odds, rules, *map(_group, SYSTEMS.values()))
