"""A battle's map, as a picture with alt text."""

from discord import Embed

from bot.render.message import File, Message
from bot.render.pictures.map import draw_map
from bot.render.status import moment, verdict
from bot.render.text import ALT_TEXT, DESCRIPTION, NAVY, clip, plain
from rules.battle.board import Phase
from rules.battle.view import AnyView


def map_file(view: AnyView, focus: str | None = None, *, preview: bool = False) -> File:
    """With `preview`, the picture of the focused ship's move, if it has one and its system draws them."""
    places = "; ".join(
        f"{ship.code} {view.system.display.summary(view.sight, ship.code).place}" for ship in view.sight.afloat()
    )
    alt_text = clip(f"Map of round {view.round}. {places or 'No ship is left on it'}.", ALT_TEXT)
    planned = (
        view.system.chart.preview(view, focus, Phase.MOVE)
        if preview and focus and view.has_order(focus, Phase.MOVE)
        else None
    )
    return File("map.png", draw_map(planned or view.system.chart.scene(view, focus), focus), alt_text)


def plan_file(view: AnyView, code: str) -> File:
    """The private map of one of the reader's own ships."""
    return map_file(view, code, preview=True)


def battle_map(view: AnyView, focus: str | None) -> Message:
    code = view.ship(focus).code if focus else None
    picture = map_file(view, code)
    title = f"{plain(view.title)} · {verdict(view) if view.result else moment(view)}"
    places = (
        f"`{ship.code}`\u00a0{plain(view.system.display.summary(view.sight, ship.code).place)}"
        for ship in view.sight.afloat()
    )
    embed = Embed(title=title, description=clip(" · ".join(places), DESCRIPTION), colour=NAVY)
    return Message(embeds=[embed.set_image(url=picture.url)], files=[picture])
