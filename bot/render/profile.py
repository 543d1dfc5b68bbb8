"""`/profile`."""

from discord import Embed

from bot.clocks.tzdb import local_time
from bot.profile import Overview
from bot.render.message import Message
from bot.render.text import NAVY, leading, plain


def profile(overview: Overview) -> Message:
    own = overview.profile
    embed = Embed(title="Your profile", colour=NAVY)
    local = f"{own.time_zone}, where it is {local_time(own.time_zone, overview.now)}"
    embed.add_field(name="Time zone", value=plain(local)).add_field(name="Quiet hours", value=own.quiet_hours)
    embed.add_field(name="Reminders", value="on" if own.reminders else "off")
    if overview.is_away:
        embed.add_field(name="Away", value=f"Until <t:{own.away_until}:f>. The autopilot stands in for you.")
    lines = [
        f"<#{each.channel}> {plain(each.title)}, round {each.round}"
        + (f", due <t:{each.due_at}:R>" if each.due_at else "")
        for each in sorted(overview.waiting, key=lambda each: each.due_at or float("inf"))
    ]
    embed.description = (
        "\n".join(["**Waiting for you**", *leading(lines, 3900)]) if lines else "No battle is waiting for you."
    )
    return Message(plain(overview.note), embeds=[embed])
