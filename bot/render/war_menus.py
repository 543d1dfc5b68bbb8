"""The menus of a war's orders panel. Each lists only what is possible now."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from discord import SelectOption

from bot.render import routes
from bot.render import war_words as words
from bot.render.message import Menu
from bot.render.route import ControlId
from bot.render.routes import WarTab
from bot.render.text import CHOICE, CHOICES, clip
from rules.battle.board import Design
from rules.campaign.fleet import FleetShip
from rules.names import counted, key
from rules.war import money, picks
from rules.war.state import Stage
from rules.war.view import FactionView, Force

EVERY_ORDER = "all"
ONE_SHIP = "one"
_FORCES_A_PAGE = 3


@dataclass(frozen=True)
class Spot:
    """Where a player is in the panel."""

    tab: WarTab = "move"
    page: int = 0
    lane: tuple[int, int] | None = None
    """The lane down which ships are being split off."""
    crew: int = 0
    """The lost ship whose crew is being built for, or 0."""


class Menus:
    """Those of one tab. Any that is too long shows the spot's page of itself."""

    def __init__(self, war: int, view: FactionView, spot: Spot, designs: Sequence[Design]) -> None:
        self._view, self._spot, self._designs = view, spot, designs
        self._wait = war, view.wait
        self._seen = war, view.wait, picks.stamp(view.orders)
        self.pages = 1
        tabs = {"move": self._move, "split": self._split, "build": self._build, "dock": self._dock}
        self.shown = [menu for menu in tabs[spot.tab]() if menu.options] if spot.tab in tabs else []

    def _move(self) -> Iterator[Menu]:
        forces = picks.movable(self._view) if self._view.stage is Stage.ORDERS else []
        first = self._page_of(len(forces), _FORCES_A_PAGE) * _FORCES_A_PAGE
        for place, force in [*enumerate(forces)][first : first + _FORCES_A_PAGE]:
            name = self._view.map.name
            doing = "staying" if force.to is None else f"to {name(force.to)}"
            who = counted(len(force.ships), "ship") if force.ships[1:] else words.with_class(force.ships[0])
            label = f"{name(force.world)}: {who} {doing}{words.fitness(force.ships)}"
            yield Menu(label, routes.WAR_MOVE(*self._seen, self._spot.page, place), [*self._destinations(force)])

    def _destinations(self, force: Force) -> Iterator[SelectOption]:
        view, is_several = self._view, len(force.ships) > 1
        onward = [world for world in view.map.neighbours(force.world) if world != force.to]
        for world in onward:
            label = f"{'All to' if is_several else 'To'} {view.map.name(world)}"
            yield _option(label, world, words.known_of(view, world))
        if force.to is not None:
            yield _option(f"Stay at {view.map.name(force.world)}", force.world, words.known_of(view, force.world))
        for world in onward if is_several else ():
            note = f"{words.with_class(picks.scout(force))} goes · {words.known_of(view, world)}"
            yield _option(f"One to {view.map.name(world)}", f"{world} {ONE_SHIP}", note)

    def _split(self) -> Iterator[Menu]:
        view, name = self._view, self._view.map.name
        lanes = [(start, end) for start in crowded(view) for end in view.map.neighbours(start)]
        options = [
            _option(f"{name(start)} → {name(end)}", f"{start} {end}", words.known_of(view, end)) for start, end in lanes
        ]
        yield self._paged("Choose a lane, then its ships", routes.WAR_LANE(self._wait[0]), options)
        if self._spot.lane in lanes:
            start, end = self._spot.lane
            going = [id for id, to in view.orders.moves.items() if to == end]
            id = routes.WAR_SPLIT(*self._wait, self._spot.page, start, end)
            ships = [self._tick(ship, going) for ship in view.ships_at(start)]
            yield self._ticks(f"Ships to go from {name(start)} to {name(end)}", id, ships)
        yield self._take_back()

    def _build(self) -> Iterator[Menu]:
        view, is_muster = self._view, self._view.stage is Stage.MUSTER
        crews = [] if is_muster else picks.free_crews(view)
        crew = next((each for each in crews if each.id == self._spot.crew), None)
        options = [
            _option(
                f"{design.name} · {words.points(price)} points", key(design.name), view.system.shipyard.outline(design)
            )
            for design, price in picks.affordable(view, self._designs, crew)
        ]
        label = f"Build for {crew.name}'s crew" if crew else "Buy a ship" if is_muster else "Build a ship"
        yield self._paged(label, routes.WAR_BUILD(*self._seen, self._spot.page, crew.id if crew else 0), options)
        if crews:
            waiting = [_option(f"{each.name}'s crew", each.id, each.rank.name) for each in crews]
            options = [*([_option("A new crew", 0)] if crew else []), *waiting]
            yield self._paged("Use a crew that is ashore", routes.WAR_CREW(self._wait[0]), options)
        own = [
            self._tick(each, view.orders.enlisted, "Enlist ", money.worth([each])) for each in picks.enlistable(view)
        ]
        yield self._ticks("Enlist your own ships", routes.WAR_TICK(*self._wait, self._spot.page, "enlist"), own)
        yield self._take_back()

    def _dock(self) -> Iterator[Menu]:
        view, page = self._view, self._spot.page
        # A menu with a tick shows that in place of its own name, so each option says what it does.
        repairs = [
            self._tick(ship, view.orders.repairs, "Repair ", money.repair_price(ship))
            for ship in picks.repairable(view)
        ]
        yield self._ticks("Ships to repair", routes.WAR_TICK(*self._wait, page, "repair"), repairs)
        training = [self._tick(ship, view.orders.training, "Train ") for ship in picks.trainable(view)]
        yield self._ticks("Ships to train", routes.WAR_TICK(*self._wait, page, "train"), training)
        yield self._take_back()

    def _take_back(self) -> Menu:
        options = [_option(each.text, place) for place, each in enumerate(picks.given(self._view))]
        options += [_option("Every order", EVERY_ORDER)] if options[1:] else []
        return self._paged("Take an order back", routes.WAR_TAKE_BACK(*self._seen, self._spot.tab), options)

    def _ticks(self, label: str, id: ControlId, options: Sequence[SelectOption]) -> Menu:
        return replace(self._paged(label, id, options), many=True)

    def _tick(self, ship: FleetShip, ticked: Collection[int], verb: str = "", price: float = 0) -> SelectOption:
        view, notes = self._view, [f"{words.points(price)} points" if price else "", ship.rank.name]
        if ship.record.damage:
            notes.append(f"{money.health(ship):.0%} fit")
        if ship.id in view.orders.moves:
            notes.append(f"going to {view.map.name(view.orders.moves[ship.id])}")
        return _option(verb + words.with_class(ship), ship.id, " · ".join(filter(None, notes)), ship.id in ticked)

    def _paged(self, label: str, id: ControlId, options: Sequence[SelectOption]) -> Menu:
        page, pages = self._page_of(len(options), CHOICES), ceil(len(options) / CHOICES)
        shown = options[page * CHOICES : (page + 1) * CHOICES]
        return Menu(f"{label} ({page + 1}/{pages})" if pages > 1 else label, id, shown)

    def _page_of(self, length: int, size: int) -> int:
        """Pages go round, and a short list stays in view while a longer one turns."""
        pages = max(1, ceil(length / size))
        self.pages = max(self.pages, pages)
        return self._spot.page % pages


def crowded(view: FactionView) -> list[int]:
    """The worlds at which there are ships to split."""
    return [world.id for world in view.map.worlds if len(view.ships_at(world.id)) > 1]


def _option(label: str, value: object, note: str = "", is_ticked: bool = False) -> SelectOption:
    return SelectOption(
        label=clip(label, CHOICE), value=str(value), description=clip(note, CHOICE) or None, default=is_ticked
    )
