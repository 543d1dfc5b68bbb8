"""The post that ends a war. Drawing it is not for the event loop."""

from discord import Embed

from bot.render import war_words as words
from bot.render.links import thread_url
from bot.render.message import Message
from bot.render.text import BRASS, clip, joined, paragraphs, plain
from bot.render.war_maps import chronicle_file
from bot.war_status import WarStatus
from rules.campaign.fleet import FleetShip
from rules.names import counted
from rules.war.state import Clash

_BEST = 3
_LONGEST_TEAM = 40


def chronicle(status: WarStatus) -> Message:
    view = status.view
    if not view.history:
        return Message(f"{words.verdict(view)}.")
    places = (
        f"**{words.marked(view, each)} {view.scores[each]}** · {plain(clip(words.players(view, each), _LONGEST_TEAM))}"
        for each in words.ranking(view)
    )
    fought = [clash for turn in view.history for clash in turn.clashes if not clash.is_walkover]
    lost = sum(len(clash.result.lost) for clash in fought if clash.result)
    totals = f"-# {counted(len(view.history), 'turn')}, {counted(len(fought), 'battle')}, {counted(lost, 'ship')} lost"
    decisive = sorted(sorted(fought, key=lambda clash: -clash.points_lost)[:_BEST], key=lambda clash: clash.turn)
    battles = [f"{battle_line(status, clash)} (turn {clash.turn})" for clash in decisive]
    best = sorted(status.veterans, key=lambda ship: (-ship.kills, -ship.battles))[:_BEST]
    text = paragraphs(
        joined(*places, totals),
        joined("**Decisive battles**", *battles) if battles else "",
        joined("**Best crews**", *map(_crew, best)) if best and fought else "",
    )
    picture = chronicle_file(view)
    embed = Embed(title=f"🏆 {words.verdict(view)}", description=text, colour=BRASS).set_image(url=picture.url)
    embed.set_footer(text="Ships and crews stay in the campaign. /war start begins another war.")
    return Message(embeds=[embed], files=[picture])


def battle_line(status: WarStatus, clash: Clash) -> str:
    """Its place is a link, if it has a thread."""
    place = plain(status.view.map.name(clash.world))
    for front in status.fronts:
        if (front.turn, front.world) == (clash.turn, clash.world) and front.channel:
            place = f"[{place}]({thread_url(status.guild, front.channel)})"
    return f"⚔ {place}: {words.outcome(status.view, clash)}"


def _crew(ship: FleetShip) -> str:
    captain = f", Capt. {plain(ship.crew.captain)}" if ship.crew.captain else ""
    return (
        f"**{plain(ship.name)}**{captain} · {ship.rank.name}, {counted(ship.kills, 'kill')} · {plain(ship.owner.name)}"
    )
