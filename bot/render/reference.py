"""A resolved procedure, and a rule that was looked up."""

from collections.abc import Sequence
from urllib.parse import urlencode

from discord import Embed

from bot.render import routes
from bot.render.message import Button, Message
from bot.render.text import BRASS, CONTROL_ID, DESCRIPTION, clip, leading, plain, text_file
from rules.battle.system import AnySystem
from rules.dice.odds_text import brief
from rules.library.rulebook import UNOFFICIAL, rulebook
from rules.names import listed
from rules.reference.procedure import Procedure, Rolled
from rules.reference.resolving import Resolved
from rules.reference.rule import Rule

PARAMETERS_FILE = "roll-again.txt"


def resolved(system: AnySystem, done: Resolved, how: str = "") -> Message:
    procedure, resolution = done.procedure, done.resolution
    lines = leading(map(plain, resolution.working), DESCRIPTION - 600)
    files = []
    if len(lines) < len(resolution.working):
        lines.append("*The attached file has the rest.*")
        files.append(text_file("working.txt", resolution.working))
    lines.append(f"**{clip(plain(resolution.verdict), 500)}**")
    embed = Embed(title=f"{system.name}: {procedure.name}", description="\n".join(lines), colour=BRASS)
    if isinstance(procedure, Rolled) and done.odds and isinstance(resolution.result, int):
        embed.add_field(name="The odds", value=plain(brief(done.odds, resolution.result, procedure.measure)))
    given = (
        f"{name}: {' '.join(str(value).split())}"
        for name, value in procedure
        if _is_worth_showing(procedure, name, value)
    )
    embed.set_footer(text="  ·  ".join(given))
    if not isinstance(procedure, Rolled):
        return Message(plain(how), [embed], files, public=True)
    parameters = urlencode(procedure.model_dump(exclude_defaults=True, exclude_none=True))
    again = routes.ROLL_AGAIN(system.id, procedure.name, parameters)
    if len(again) > CONTROL_ID:  # Such as a whole broadside.
        again = routes.ROLL_AGAIN_FROM_FILE(system.id, procedure.name)
        files.append(text_file(PARAMETERS_FILE, [parameters]))
    return Message(plain(how), [embed], files, [Button("Roll again", again)], public=True)


def rule(system: AnySystem, found: Sequence[Rule]) -> Message:
    first, *others = found
    text = "\n\n".join(f"**{heading}**\n{plain(passage)}" for heading, passage in first.passages())
    embed = Embed(title=f"{system.name}: {plain(first.title)}", description=text, colour=BRASS)
    if others:
        embed.add_field(name="See also", value=plain(listed(each.title for each in others[:5])))
    return Message(embeds=[embed.set_footer(text=f"{rulebook(system).credit} {UNOFFICIAL}")], public=True)


def _is_worth_showing(procedure: Procedure, name: str, value: object) -> bool:
    """A default that is off, nought or blank says nothing."""
    return bool(value) or value != type(procedure).model_fields[name].default
