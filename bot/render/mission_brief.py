"""The Briefing: what a battle is about, who has each side, how it is won, and the ground that it is fought on."""

from collections.abc import Iterator

from discord import Embed

from bot.render.maps import map_file
from bot.render.message import Message
from bot.render.status import goal, side_name
from bot.render.text import BRASS, DESCRIPTION, clip, joined, names, paragraphs, plain
from rules.battle.board import Side
from rules.battle.mission import Mission
from rules.battle.view import AnyView
from rules.library.rulebook import rulebook


def briefing(view: AnyView) -> Message:
    mission = view.mission
    teams = {side: [player for player in view.players.values() if player.side == side] for side in view.scores}
    sides = joined(*(f"{side_heading(mission, side)} · {names(team)}" for side, team in teams.items()))
    text = paragraphs(plain(mission.about), sides, plain(goal(view)), joined(*_terrain(view)))
    embed = Embed(title=f"Briefing: {plain(view.title)}", description=clip(text, DESCRIPTION), colour=BRASS)
    picture = map_file(view)
    return Message(embeds=[embed.set_image(url=picture.url)], files=[picture])


def _terrain(view: AnyView) -> Iterator[str]:
    on_the_map = {each.type for each in view.sight.terrain}
    for kind, rule in rulebook(view.system).terrain_in_brief.items():
        if kind in on_the_map:
            yield f"**{view.sight.ground.terrain_names[kind].capitalize()}:** {plain(rule)}"


def side_heading(mission: Mission, side: Side) -> str:
    name = mission.side_names.get(side)
    return f"**{side_name(side)}: {plain(name)}**" if name else f"**{side_name(side)}**"
