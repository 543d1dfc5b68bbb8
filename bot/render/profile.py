"""`/profile`."""

from collections.abc import Sequence
from math import inf

from discord import Embed

from bot.clocks.tzdb import local_time
from bot.profile import Overview, Waiting
from bot.render.links import post_url
from bot.render.message import Message
from bot.render.text import DESCRIPTION, NAVY, leading, plain


def profile(overview: Overview) -> Message:
    own = overview.profile
    embed = Embed(title="Your profile", colour=NAVY)
    local = f"{own.time_zone}, where it is {local_time(own.time_zone, overview.now)}"
    embed.add_field(name="Time zone", value=plain(local)).add_field(name="Quiet hours", value=own.quiet_hours)
    embed.add_field(name="Reminders", value="on" if own.reminders else "off")
    if overview.is_away:
        embed.add_field(name="Away", value=f"Until <t:{own.away_until}:f>. The autopilot stands in for you.")
    embed.description = _battles(overview.waiting) if overview.waiting else "No battle is waiting for you."
    return Message(plain(overview.note), embeds=[embed])


def _battles(waiting: Sequence[Waiting]) -> str:
    most_pressing = sorted(waiting, key=lambda each: (each.paused, each.due_at or inf))
    shown = leading(map(_battle, most_pressing), DESCRIPTION - 100)
    if more := len(waiting) - len(shown):
        shown.append(f"…and {more} more.")
    return "\n".join(["**Waiting for you**", *shown])


def _battle(waiting: Waiting) -> str:
    moment = waiting.moment
    if waiting.report:
        moment = f"[{moment}]({post_url(waiting.guild, waiting.channel, waiting.report)})"
    due = f"due <t:{waiting.due_at}:R>" if waiting.due_at else "no deadline"
    return f"<#{waiting.channel}> {plain(waiting.title)}\n{moment} · {'paused' if waiting.paused else due}"
