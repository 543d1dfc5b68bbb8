"""The Briefing: what a battle is about, who has each side, and how it is won."""

from discord import Embed

from bot.render.message import Message
from bot.render.status import goal, side_name
from bot.render.text import BRASS, DESCRIPTION, clip, joined, names, paragraphs, plain
from rules.battle.board import Side
from rules.battle.mission import Mission
from rules.battle.view import AnyView


def briefing(view: AnyView) -> Message:
    mission = view.mission
    teams = {side: [player for player in view.players.values() if player.side == side] for side in view.scores}
    sides = joined(*(f"{side_heading(mission, side)} · {names(team)}" for side, team in teams.items()))
    text = paragraphs(plain(mission.about), sides, plain(goal(view)))
    return Message(
        embeds=[Embed(title=f"Briefing: {plain(view.title)}", description=clip(text, DESCRIPTION), colour=BRASS)]
    )


def side_heading(mission: Mission, side: Side) -> str:
    name = mission.side_names.get(side)
    return f"**{side_name(side)}: {plain(name)}**" if name else f"**{side_name(side)}**"
