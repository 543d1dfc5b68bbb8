"""One ship's sheet: a picture, and in words whatever the picture does not say."""

from discord import Embed

from bot.render.message import File, Message
from bot.render.pictures.sheets.page import Heading, draw_sheet
from bot.render.pictures.sheets.paper import is_legible
from bot.render.status import side_name
from bot.render.text import ALL_EMBEDS, ALT_TEXT, DESCRIPTION, NAVY, clip, names, plain
from rules.battle.board import Ship
from rules.battle.sheet import Sheet
from rules.battle.view import AnyView


def ship_sheet(view: AnyView, ship: Ship) -> Message:
    commander = f" · {names([view.players[ship.commander]])}" if ship.commander else ""
    side = side_name(ship.side) + commander
    embed = Embed(title=f"{ship.code} {plain(ship.name)}".strip(), description=side, colour=NAVY)
    heading = Heading(ship.name, ship.code, ship.side, ship.fate or "")
    return with_sheet(embed, view.system.display.sheet(view.sight, ship.code), heading)


def with_sheet(embed: Embed, sheet: Sheet, heading: Heading) -> Message:
    """Whatever is in a script that the picture's font lacks is given as text."""
    unwritten = (text for text in (sheet.design, sheet.build, *map(str, sheet.blocks)) if not is_legible(text))
    small_print = (f"-# {plain(note)}" for note in sheet.notes)
    lines = [embed.description or "", *map(plain, (*sheet.situation, *unwritten)), *small_print]
    embed.description = clip("\n".join(lines), min(DESCRIPTION, ALL_EMBEDS - 500 - len(embed)))
    if not sheet.blocks:
        return Message(embeds=[embed])
    picture = File("sheet.png", draw_sheet(sheet, heading), _alt_text(sheet, heading))
    return Message(embeds=[embed.set_image(url=picture.url)], files=[picture])


def _alt_text(sheet: Sheet, heading: Heading) -> str:
    name = f"{heading.code} {heading.name}".strip()
    whose = ", ".join(filter(None, [name, heading.fate, sheet.design, sheet.crew, sheet.build]))
    return clip(". ".join([f"Sheet of {whose}", *map(str, sheet.blocks)]) + ".", ALT_TEXT)
