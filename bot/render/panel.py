"""The private panel, which walks a player through their ships by taps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from discord import ButtonStyle, SelectOption

from bot.render import routes
from bot.render.blocks import to_mend_embed
from bot.render.maps import map_file
from bot.render.message import Button, Menu, Message
from bot.render.orders import cancellations, leaving, orders_of, ready_buttons, refusals
from bot.render.status import moment, roll_call
from bot.render.text import ALL_EMBEDS, CHOICE, CHOICES, DESCRIPTION, Item, clip, listing, plain, size
from rules.battle.blocks import Reading
from rules.battle.board import Phase
from rules.battle.orders import Receipt
from rules.battle.view import AnyView, BattleStatus

MORE = "…"
"""Starts the value of the option that leads to a menu's next page, and is followed by that page's number."""
_FIELD = 1024
_TITLES = 300
_WARNINGS = 500


@dataclass(frozen=True)
class Place:
    """Where in the panel a player is. One menu at a time can be past its first page."""

    ship: str = ""
    menu: str = ""
    page: int = 0


def panel(seen: BattleStatus, place: Place, given: Receipt | None = None, pasted: Reading | None = None) -> Message:
    view, own = seen.view, seen.view.own_ships()
    just_ordered = next(iter(given.accepted)) if given and len(given.accepted) == 1 else None
    told = clip("\n".join(_outcome(view, given, pasted, just_ordered)), _FIELD)
    to_mend = [to_mend_embed(pasted.to_mend)] if pasted and pasted.to_mend else []
    room = ALL_EMBEDS - _TITLES - size(told) - sum(size(each.description or "") for each in to_mend)
    ships = sorted(
        (ship for ship in view.sight.afloat() if ship.side == view.viewer), key=lambda ship: ship.code not in own
    )
    items = [Item(f"{ship.code} {ship.name}", orders_of(view, ship)) for ship in ships]
    title = f"Side {view.viewer}'s orders · {moment(view)}"
    warnings = clip("\n".join(_warnings(view)), _WARNINGS)
    embed, files = listing(title, items, "orders.txt", warnings, min(DESCRIPTION, room))
    if told:
        embed.add_field(name="Just now", value=told)
    if not own:
        return Message(roll_call(seen), [embed, *to_mend], files, pings=view.people, in_place=True)

    code = place.ship if place.ship in own else view.turn if view.turn in own else next(iter(view.unordered()), own[0])
    picture = map_file(
        view, just_ordered if just_ordered in own else code if len(own) > 1 and place.ship else None, preview=True
    )
    controls: list[Menu | Button] = [
        *_menus(view, seen.battle, replace(place, ship=code)),
        *_shortcuts(view, seen.battle),
        *ready_buttons(seen.battle, view),
    ]
    embeds = [embed.set_image(url=picture.url), *to_mend]
    return Message(roll_call(seen), embeds, [picture, *files], controls, pings=view.people, in_place=True)


def _warnings(view: AnyView) -> Iterator[str]:
    if view.decision and view.turn in view.unordered():
        yield f"**A {view.decision} decision is wanted from {view.turn}.** Choose one below, or press Ready to pass."
    yield from leaving(view, view.own_ships())
    for code in view.own_ships():
        if failed := view.system.display.failed_orders(view.sight, code):
            yield f"`{code}` had an order cut: {plain(failed[0])}."


def _outcome(view: AnyView, given: Receipt | None, pasted: Reading | None, code: str | None) -> Iterator[str]:
    """What was refused comes first, since the rest may be cut short."""
    refused = {**(pasted.refused if pasted else {}), **(given.refused if given else {})}
    yield from map(plain, pasted.remarks if pasted else ())
    yield from refusals(refused, given.accepted if given else ())
    if not given:
        return
    yield from cancellations(given)
    if code and code in view.own_ships():
        for checked in given.accepted[code]:
            if view.order(code, checked.kind) == checked.order and not view.is_spent(code, checked.kind):
                expected = view.expect(code, checked.order.text, False)
                yield f"`{code}` **{plain(checked.order.text)}** {plain(expected)}"


def _menus(view: AnyView, battle: int, place: Place) -> list[Menu]:
    menus, own = [], view.own_ships()
    if len(own) > 1:
        waiting = view.unordered()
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
        menus.append(Menu("Which ship", routes.PICK_SHIP(battle, view.wait, place.ship), _page(ships, page)))
    for phase in Phase:
        options = {
            choice.text: SelectOption(label=choice.text, description=clip(choice.note, CHOICE) or None)
            for choice in view.choices(place.ship, phase)
            if size(choice.text) <= CHOICE
        }
        if options:
            decision = view.decision if phase is view.phase else ""
            order = view.order(place.ship, decision) if decision else view.everyday_order(place.ship, phase)
            label = clip(f"{place.ship} {decision or phase}: {order.text if order else 'choose'}", 150)
            page = place.page if place.menu == phase else 0
            id = routes.PICK_ORDER(battle, view.wait, place.ship, phase)
            menus.append(Menu(label, id, _page(list(options.values()), page)))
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


def page_asked(value: str) -> int | None:
    """The page that a menu's option leads to, unless it is an ordinary option."""
    return int(value.removeprefix(MORE)) if value.startswith(MORE) else None


def _shortcuts(view: AnyView, battle: int) -> list[Button]:
    team_mates = sum(player.side == view.viewer and not player.pilot for player in view.players.values())
    buttons = [Button("Suggest orders", routes.SUGGEST(battle, view.wait), ButtonStyle.primary)]
    if any(view.last_round.get(code) for code in view.own_ships()):
        buttons.append(Button("Same as last round", routes.REPEAT(battle, view.wait)))
    buttons.append(Button("Type or paste", routes.PASTE()))
    if team_mates > 1:
        buttons.append(Button("Team thread", routes.TEAM_THREAD()))
    return buttons
