"""The panel's two pages for a whole fleet: its squadrons, and where it starts."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count

from discord import ButtonStyle, Embed, SelectOption

from bot.render import routes
from bot.render.maps import zone_file
from bot.render.message import Box, Button, Form, Menu, Message
from bot.render.panel_controls import Row, laid_out, menu_page
from bot.render.text import CHOICE, CHOICES, DESCRIPTION, NAVY, clip, joined, plain
from rules.battle.board import Phase
from rules.battle.selection import ALL, selected
from rules.battle.squadrons import LONGEST_SQUADRON_NAME
from rules.battle.view import AnyView, BattleStatus
from rules.names import key
from rules.tabletop.deploying import RESET, Placement
from rules.tabletop.formations import FORMATIONS

_NAMES = ("Wolf", "Hawk", "Bear", "Lion", "Fox", "Stag")
_ROW = 4
_MOST_PLACES = 8


def squadrons(seen: BattleStatus, name: str) -> Message:
    """`name` is the squadron whose ships are being ticked, which may have none yet."""
    view, battle = seen.view, seen.battle
    name = view.squadron_called(name) or name or _unused_name(view)
    ships = view.to_group
    rows: list[Row] = []
    if {*view.squadrons} - {name}:
        options = [_squadron_option(view, each, each == name) for each in view.squadrons][:CHOICES]
        rows.append([Menu("Change another squadron", routes.PICK_SQUADRON(battle), options)])
    for part, first in enumerate(range(0, min(len(ships), 3 * CHOICES), CHOICES)):
        options = [_ship_option(view, code, view.squadron_of(code) == name) for code in ships[first:][:CHOICES]]
        label = f"Tick {'more' if part else 'the'} ships of {name}"
        rows.append([Menu(label, routes.TICK_SQUADRON(battle, view.wait, part, name), options, many=True)])
    buttons = [Button("Back to orders", routes.PANEL_PAGE("", Phase.MOVE), ButtonStyle.primary)]
    if name in view.squadrons:
        buttons[:0] = [
            Button("New squadron", routes.SQUADRONS("")),
            Button("Rename", routes.RENAME_SQUADRON(battle, view.wait, name)),
            Button("Break up", routes.BREAK_UP(battle, view.wait, name)),
        ]
    lines = [
        *(f"**{plain(each)}** `{' '.join(codes)}`" for each, codes in view.squadrons.items()),
        "-# A squadron takes one order for all its ships, and moves at the pace of the slowest. The enemy is not told.",
    ]
    if name not in view.squadrons:
        lines.insert(-1, f"Tick ships to form a new squadron, called **{plain(name)}** until you rename it.")
    embed = Embed(title="Squadrons", description=clip("\n".join(lines), DESCRIPTION), colour=NAVY)
    return Message(embeds=[embed], controls=laid_out([*rows, buttons]), in_place=True)


def name_form(battle: int, wait: int, name: str) -> Message:
    form = Form(
        "Rename the squadron",
        [Box("Its name", name, longest=LONGEST_SQUADRON_NAME)],
        routes.SQUADRON_NAMED(battle, wait, name),
    )
    return Message("That took too long to open. Press it again.", form=form)


def deployment(seen: BattleStatus, ships: str, page: int = 0) -> Message:
    view, battle = seen.view, seen.battle
    if not {*selected(view, ships)} & {*view.to_deploy}:
        ships = ALL
    placement, slots = Placement.of(view, selected(view, ships)), count()

    def buttons(orders: Mapping[str, str]) -> Iterator[Button]:
        """One that cannot be pressed keeps its place, so that no button moves under a finger."""
        for label, order in orders.items():
            id = routes.DEPLOY(battle, view.wait, next(slots), ships, order.removeprefix("deploy "))
            yield Button(label, id, disabled=not order)

    shapes = {name.title(): name if len(placement.codes) > 1 else "" for name in FORMATIONS}
    steps = list(buttons({**placement.shifts(), **placement.speed_changes()}))
    elsewhere = {"Other zone": order} if (order := placement.to_next_zone()) else {}
    done = Button("Back to orders", routes.PANEL_PAGE("", Phase.MOVE), ButtonStyle.primary)
    rows: list[Row] = [
        [Menu("Which ships to place", routes.PICK_TO_DEPLOY(battle, ships), menu_page(_who(view, ships), page))],
        list(buttons(shapes)),
        steps[:_ROW],
        steps[_ROW:],
        [*buttons({**elsewhere, "Reset": RESET}), done],
    ]
    picture = zone_file(view)
    told = "Place your ships in the marked zone. The enemy sees only the default formation until everyone is ready."
    embed = Embed(title="Deploy", description=f"{told}\n{_places(view, placement.codes)}", colour=NAVY)
    return Message(embeds=[embed.set_image(url=picture.url)], files=[picture], controls=laid_out(rows), in_place=True)


def _places(view: AnyView, codes: Sequence[str]) -> str:
    """The first ship's has its heading and speed too."""
    first, *rest = codes
    told = [f"`{code}` {view.sight.ground.label(view.sight.ships[code].at)}" for code in rest[:_MOST_PLACES]]
    others = " · ".join(place.replace(" ", "\u00a0") for place in told)
    more = f" and {len(rest) - len(told)} more" if len(rest) > len(told) else ""
    return joined(f"`{first}` {plain(view.system.display.summary(view.sight, first).place)}", others + more)


def _who(view: AnyView, chosen: str) -> list[SelectOption]:
    groups = (name for name, codes in view.squadrons.items() if {*codes} & {*view.to_deploy})
    return [
        SelectOption(label="The whole fleet", value=ALL, default=chosen == ALL),
        *(_squadron_option(view, name, name == chosen) for name in groups),
        *(_ship_option(view, code, code == chosen) for code in view.to_deploy),
    ]


def _squadron_option(view: AnyView, name: str, is_chosen: bool) -> SelectOption:
    return SelectOption(label=name, description=clip(" ".join(view.squadrons[name]), CHOICE), default=is_chosen)


def _ship_option(view: AnyView, code: str, is_chosen: bool) -> SelectOption:
    note = " · ".join(filter(None, [view.system.display.summary(view.sight, code).design, view.squadron_of(code)]))
    label = clip(f"{code} {view.sight.ships[code].name}", CHOICE)
    return SelectOption(label=label, value=code, description=clip(note, CHOICE) or None, default=is_chosen)


def _unused_name(view: AnyView) -> str:
    used = {*map(key, view.squadron_names.values()), *view.codes_by_name}
    return next(name for name in chain(_NAMES, (f"Group {n}" for n in count(1))) if key(name) not in used)
