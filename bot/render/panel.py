"""The private panel, which walks a player through their ships by taps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from discord import ButtonStyle, SelectOption

from bot.render.message import Action, Button, Form, Menu, Message
from bot.render.orders import orders_of, ready_buttons, unordered
from bot.render.status import map_file, moment, roll_call
from bot.render.text import CHOICE, CHOICES, Item, clip, listing, plain, size
from rules.battle.board import Phase
from rules.battle.orders import Receipt
from rules.battle.view import AnyView, Seen

MORE = "…"
"""Starts the value of the option that leads to a menu's next page, and is followed by that page's number."""


@dataclass(frozen=True)
class Place:
    """Where in the panel a player is. One menu at a time can be past its first page."""

    ship: str = ""
    menu: str = ""
    page: int = 0


def panel(seen: Seen, place: Place, given: Receipt | None = None) -> Message:
    view, own = seen.view, seen.view.own_ships()
    ships = sorted(
        (ship for ship in view.sight.afloat() if ship.side == view.viewer), key=lambda ship: ship.code not in own
    )
    items = [Item(f"{ship.code} {ship.name}", orders_of(view, ship)) for ship in ships]
    embed, files = listing(f"Side {view.viewer}'s orders · {moment(view)}", items, "orders.txt")
    if not own:
        return Message(roll_call(seen), [embed], files, pings=view.people, in_place=True)

    code = place.ship if place.ship in own else view.turn if view.turn in own else next(iter(unordered(view)), own[0])
    just_ordered = next(iter(given.accepted)) if given and len(given.accepted) == 1 else None
    if given and (told := _outcome(view, given, just_ordered)):
        embed.add_field(name="Just now", value=clip(told, 1024))
    picture = map_file(
        view, just_ordered if just_ordered in own else code if len(own) > 1 and place.ship else None, preview=True
    )
    route = (seen.battle, view.wait)
    controls: list[Menu | Button] = [
        *_menus(view, route, replace(place, ship=code)),
        *_shortcuts(view, route),
        *ready_buttons(seen.battle, view),
    ]
    return Message(
        roll_call(seen), [embed.set_image(url=picture.url)], [picture, *files], controls, view.people, in_place=True
    )


def paste_form(seen: Seen) -> Message:
    view = seen.view

    def line(code: str) -> str:
        unspent = (order.text for kind, order in view.orders.get(code, {}).items() if view.can_order(code, kind))
        return f"{code}: {'; '.join(unspent)}"

    lines = map(line, view.own_ships())
    form = Form("Your orders", "One line a ship", "\n".join(lines)[:4000], Action.PASTE, (seen.battle, view.wait))
    return Message("That took too long to open. Press it again.", form=form)


def _outcome(view: AnyView, given: Receipt, code: str | None) -> str:
    lines = [f"`{each}` has no new order. {plain(why)}" for each, why in given.refused.items()]
    if code and code in view.own_ships():
        for checked in given.accepted[code]:
            if view.order(code, checked.kind) == checked.order and not view.is_spent(code, checked.kind):
                expected = view.system.expect(view, code, checked.order.text, False)
                lines.append(f"`{code}` **{plain(checked.order.text)}** {plain(expected)}")
    return "\n".join(lines)


def _menus(view: AnyView, route: tuple[int, int], place: Place) -> list[Menu]:
    menus, own = [], view.own_ships()
    if len(own) > 1:
        waiting = unordered(view)
        ships = [
            SelectOption(
                label=clip(f"{code} {view.sight.ships[code].name}", CHOICE),
                value=code,
                description="Needs an order" if code in waiting else None,
                default=code == place.ship,
            )
            for code in own
        ]
        page = place.page if place.menu == "ship" else own.index(place.ship) // (CHOICES - 1)
        menus.append(Menu("Which ship", Action.PANEL, (*route, place.ship, "ship"), _page(ships, page)))
    for phase in Phase:
        options = {
            choice.text: SelectOption(label=choice.text, description=clip(choice.note, CHOICE) or None)
            for choice in view.choices(place.ship, phase)
            if size(choice.text) <= CHOICE
        }
        if options:
            order = view.everyday_order(place.ship, phase)
            label = clip(f"{place.ship} {phase}: {order.text if order else 'choose'}", 150)
            page = place.page if place.menu == phase else 0
            menus.append(Menu(label, Action.PANEL, (*route, place.ship, phase), _page(list(options.values()), page)))
    return menus


def _page(options: Sequence[SelectOption], page: int) -> Sequence[SelectOption]:
    """Rows are too scarce for buttons, so a long menu's last option leads round its pages."""
    if len(options) <= CHOICES:
        return options
    room = CHOICES - 1
    pages = -(-len(options) // room)
    more = SelectOption(
        label=f"More{MORE}",
        value=f"{MORE}{(page + 1) % pages}",
        description=f"This is page {page % pages + 1} of {pages}",
    )
    return [*options[page % pages * room :][:room], more]


def _shortcuts(view: AnyView, route: tuple[int, int]) -> list[Button]:
    team_mates = sum(player.side == view.viewer and not player.pilot for player in view.players.values())
    return [
        Button("Suggest orders", Action.SUGGEST, route, ButtonStyle.primary),
        *[Button("Same as last round", Action.REPEAT, route)]
        * any(view.last_round.get(code) for code in view.own_ships()),
        Button("Type or paste", Action.PASTE),
        *[Button("Team thread", Action.TEAM)] * (team_mates > 1),
    ]
