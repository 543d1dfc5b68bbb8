"""The controls of a war's orders panel. Whatever is refused is told in the panel, which is brought up to date."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from bot.commands.answering import Interaction, caller
from bot.commands.inputs import offered, picked
from bot.render import war_panel
from bot.render.message import Message
from bot.render.routes import WarTab, WarTicks
from bot.render.war_menus import EVERY_ORDER, ONE_SHIP, Spot
from bot.services import war_designs, wars
from bot.war_status import WarStatus
from rules.campaign.campaign import Member
from rules.names import key
from rules.refusal import Refusal
from rules.war import picks
from rules.war.orders import Clear, Enlist, Move, Order, Repair, Train
from rules.war.state import Stage
from rules.war.view import FactionView


async def show(interaction: Interaction) -> Message:
    return await _panel(interaction, await wars.look(caller(interaction)), Spot())


async def turn_to(
    interaction: Interaction, war: int, tab: WarTab, page: int = 0, start: int = 0, end: int = 0, crew: int = 0
) -> Message:
    return await _panel(interaction, await wars.look(caller(interaction), war), Spot(tab, page, (start, end), crew))


async def pick_lane(interaction: Interaction, war: int) -> Message:
    start, end = map(int, picked(interaction)[0].split())
    return await turn_to(interaction, war, "split", 0, start, end)


async def pick_crew(interaction: Interaction, war: int) -> Message:
    return await turn_to(interaction, war, "build", crew=int(picked(interaction)[0]))


async def move(interaction: Interaction, war: int, wait: int, seen: int, page: int, place: int) -> Message:
    world, _, how_many = picked(interaction)[0].partition(" ")

    def choose(view: FactionView) -> Sequence[Order]:
        force = picks.shown_at(view, seen, picks.movable(view), place)
        return [Move([ship.id for ship in ([picks.scout(force)] if how_many == ONE_SHIP else force.ships)], int(world))]

    return await _give(interaction, war, wait, choose, Spot("move", page))


async def split(interaction: Interaction, war: int, wait: int, page: int, start: int, end: int) -> Message:
    def choose(view: FactionView) -> Sequence[Order]:
        going = [id for id, to in view.orders.moves.items() if to == end]
        return picks.ticked(*_ticks(interaction), going, lambda ships: Move(ships, end))

    return await _give(interaction, war, wait, choose, Spot("split", page, (start, end)))


async def tick(interaction: Interaction, war: int, wait: int, page: int, order: WarTicks) -> Message:
    def choose(view: FactionView) -> Sequence[Order]:
        if order == "repair":
            return picks.ticked(*_ticks(interaction), view.orders.repairs, Repair)
        if order == "train":
            return picks.ticked(*_ticks(interaction), view.orders.training, Train)
        return picks.ticked(*_ticks(interaction), view.orders.enlisted, Enlist)

    return await _give(interaction, war, wait, choose, Spot("build" if order == "enlist" else "dock", page))


async def build(interaction: Interaction, war: int, wait: int, seen: int, page: int, crew: int) -> Message:
    who = caller(interaction)
    designs = await war_designs.buildable(who, (await wars.look(who, war)).view.system)

    def choose(view: FactionView) -> Sequence[Order]:
        picks.require_unchanged(view, seen)
        design = next((each for each in designs if key(each.name) == picked(interaction)[0]), None)
        if not design:
            raise Refusal("That design can no longer be built. Choose another.")
        return [picks.build(view, design, Member(who.id, who.name), crew or None)]

    return await _give(interaction, war, wait, choose, Spot("build", page))


async def take_back(interaction: Interaction, war: int, wait: int, seen: int, tab: WarTab) -> Message:
    def choose(view: FactionView) -> Sequence[Order]:
        picks.require_unchanged(view, seen)
        which = picked(interaction)[0]
        return [Clear() if which == EVERY_ORDER else picks.shown_at(view, seen, [*picks.given(view)], int(which)).undo]

    return await _give(interaction, war, wait, choose, Spot(tab))


async def suggest(interaction: Interaction, war: int, wait: int, seen: int) -> Message:
    """A second tap would find orders for the ships that the first had meant to stay."""
    status = await wars.look(caller(interaction), war)
    if isinstance(status.view, FactionView) and picks.stamp(status.view.orders) != seen:
        return await _panel(interaction, status, Spot(), picks.CHANGED)
    status, note = await _tried(interaction, war, wars.suggest(caller(interaction), (war, wait)))
    if isinstance(status.view, FactionView) and picks.stamp(status.view.orders) == seen:
        note = note or "There is nothing more to suggest."
    return await _panel(interaction, status, Spot(), note)


async def ready(interaction: Interaction, war: int, wait: int, is_ready: bool) -> Message:
    status, note = await _tried(interaction, war, wars.set_ready(caller(interaction), (war, wait), is_ready))
    if not note and (status.view.wait != wait or (is_ready and not status.awaited)):
        return war_panel.carried_out(status.view)
    return await _panel(interaction, status, Spot(), note)


async def _give(
    interaction: Interaction, war: int, wait: int, choose: Callable[[FactionView], Sequence[Order]], spot: Spot
) -> Message:
    status, note = await _tried(interaction, war, wars.give(caller(interaction), (war, wait), choose))
    return await _panel(interaction, status, spot, note)


async def _tried(interaction: Interaction, war: int, change: Awaitable[WarStatus]) -> tuple[WarStatus, str]:
    """How the war then stands, and why the change was refused, if it was."""
    try:
        return await change, ""
    except Refusal as refusal:
        return await wars.look(caller(interaction), war), str(refusal)


async def _panel(interaction: Interaction, status: WarStatus, spot: Spot, note: str = "") -> Message:
    view = status.view
    if view.stage is Stage.LOBBY:
        raise Refusal("The war has not begun. Press Begin in its lobby.")
    if view.stage is Stage.OVER:
        raise Refusal("This war is over. /war status has its chronicle, and /war start begins another.")
    if not isinstance(view, FactionView):
        raise Refusal("You are not in this war. /war join puts you in a faction, and /war status shows the map.")
    designs = await war_designs.buildable(caller(interaction), view.system)
    return await asyncio.to_thread(war_panel.panel, status.id, view, spot, designs, note)


def _ticks(interaction: Interaction) -> tuple[list[int], list[int]]:
    """The ships that a menu offered, and those that were ticked."""
    return [*map(int, offered(interaction))], [*map(int, picked(interaction))]
