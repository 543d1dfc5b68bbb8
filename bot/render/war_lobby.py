"""The lobby of a war."""

from discord import ButtonStyle, Embed, SelectOption

from bot.render import routes
from bot.render import war_words as words
from bot.render.message import Button, Menu, Message
from bot.render.text import BRASS, clip, joined, paragraphs, plain
from bot.render.war_maps import map_file
from bot.war_status import WarStatus
from rules.battle.pacing import spell_length

_LONGEST_TEAM = 110


def lobby(status: WarStatus) -> Message:
    view, war, pacing = status.view, status.id, status.pacing
    if not status.is_open:
        return Message("The lobby for this war has closed.")
    about = (
        f"Take {view.map.noun}s and hold them: each scores its value every turn. "
        f"The highest total after {view.turns} turns wins."
    )
    seats = (
        f"**{words.full_name(view, letter)}** · "
        + (plain(clip(words.players(view, letter), _LONGEST_TEAM)) if faction.players else "*Open*")
        for letter, faction in view.factions.items()
    )
    deadline = "48 hours once two people play" if pacing.is_usual else spell_length(pacing.deadline)
    terms = f"**Budget:** {words.points(view.budget)} points each.\n**Deadline:** {deadline}."
    picture = map_file(view)
    embed = Embed(
        title=f"A war · {view.system.name}", description=paragraphs(about, joined(*seats), terms), colour=BRASS
    )
    embed.set_image(url=picture.url)
    is_open = not all(faction.players for faction in view.factions.values())
    factions = [SelectOption(label=words.full_name(view, letter), value=letter) for letter in view.factions]
    controls: list[Button | Menu] = [
        Button("Join", routes.WAR_JOIN(war), ButtonStyle.primary),
        *([Button("Play the bot", routes.WAR_PLAY_BOT(war))] if is_open else []),
        Button("Begin", routes.WAR_BEGIN(war), ButtonStyle.success),
        Button("Leave", routes.WAR_LEAVE(war)),
        Menu("Choose a faction", routes.WAR_PICK_FACTION(war), factions),
    ]
    # Outside the embed, so that it is cleared with the buttons when the war begins.
    advice = "Any player can begin. Open factions go to the autopilot."
    return Message(advice, embeds=[embed], files=[picture], controls=controls)
