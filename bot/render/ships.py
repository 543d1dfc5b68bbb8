"""What a report's Ships button opens: the roster, and any ship's sheet from a menu."""

from dataclasses import replace
from functools import partial

from discord import SelectOption

from bot.render import routes
from bot.render.message import Button, Menu, Message
from bot.render.pages import paged_menu
from bot.render.roster import roster_embed
from bot.render.sheets import ship_sheet
from bot.render.text import CHOICE, clip
from rules.battle.board import Ship
from rules.battle.view import AnyView


def roster(view: AnyView, battle: int, page: int) -> Message:
    return Message(embeds=[roster_embed(view)], controls=_menu(view, battle, page), in_place=True)


def sheet(view: AnyView, battle: int, page: int, code: str) -> Message:
    menu = [control for control in _menu(view, battle, page) if isinstance(control, Menu)]
    back = Button("All ships", routes.ROSTER(battle, page))
    return replace(ship_sheet(view, view.ship(code)), controls=[*menu, back], in_place=True)


def _menu(view: AnyView, battle: int, page: int) -> list[Menu | Button]:
    def option(ship: Ship) -> SelectOption:
        design = view.system.display.summary(view.sight, ship.code).design or "Unidentified"
        about = f"{design}, {ship.fate}" if ship.fate else design
        return SelectOption(label=f"{ship.code} {ship.name}".strip(), value=ship.code, description=clip(about, CHOICE))

    ships = sorted(view.sight.ships.values(), key=lambda ship: (ship.side != view.viewer, ship.side))
    pick_on, turn_to = partial(routes.PICK_SHEET, battle), partial(routes.ROSTER, battle)
    return paged_menu("A ship's sheet", pick_on, turn_to, page, ships, option)
