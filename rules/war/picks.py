"""What the orders panel offers a faction, and the orders that a pick from it stands for.

A pick names what its player saw, so one from a panel that is out of date is refused and not misread.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar
from zlib import crc32

from rules.battle.board import Design
from rules.campaign.campaign import Member
from rules.campaign.fleet import FleetShip
from rules.refusal import Refusal
from rules.war import money
from rules.war.orders import Cancel, CancelBuild, Enlist, Order, Repair, with_order
from rules.war.roster import can_fight
from rules.war.state import Build, Orders
from rules.war.view import FactionView, Force

T = TypeVar("T")

CHANGED = "Your faction's orders had changed, so that was not taken. Here they are now."


@dataclass(frozen=True)
class Given:
    """Orders that are taken back together."""

    text: str
    undo: Order


def stamp(orders: Orders) -> int:
    """It differs, all but surely, when the orders do."""
    return crc32(orders.model_dump_json().encode())


def require_unchanged(view: FactionView, seen: int) -> None:
    if stamp(view.orders) != seen:
        raise Refusal(CHANGED)


def shown_at(view: FactionView, seen: int, shown: Sequence[T], place: int) -> T:
    """What had that place in a list, which a GM's correction can shorten."""
    require_unchanged(view, seen)
    if not 0 <= place < len(shown):
        raise Refusal(CHANGED)
    return shown[place]


def movable(view: FactionView) -> list[Force]:
    """The task forces, without the ships that stay to repair or train. Those with no move come first."""
    busy = {*view.orders.repairs, *view.orders.training}
    forces = (Force(each.world, each.to, [ship for ship in each.ships if ship.id not in busy]) for each in view.forces)
    return sorted((force for force in forces if force.ships), key=lambda force: force.to is not None)


def scout(force: Force) -> FleetShip:
    """The ship that it can best spare to take a world: the cheapest that can fight."""
    return min(force.ships, key=lambda ship: (not can_fight(ship), money.worth([ship])))


def repairable(view: FactionView) -> list[FleetShip]:
    return [ship for id, ship in view.ships.items() if id in view.orders.repairs or _allows(view, Repair([id]))]


def trainable(view: FactionView) -> list[FleetShip]:
    return view.ships_at(view.faction.home) if view.turn < view.turns else []


def enlistable(view: FactionView) -> list[FleetShip]:
    return [ship for id, ship in view.enlistable.items() if id in view.orders.enlisted or _allows(view, Enlist([id]))]


def free_crews(view: FactionView) -> list[FleetShip]:
    taken = {build.crew for build in view.orders.builds}
    return sorted((ship for id, ship in view.ashore.items() if id not in taken), key=lambda ship: -ship.battles)


def affordable(view: FactionView, designs: Sequence[Design], crew: FleetShip | None) -> list[tuple[Design, float]]:
    """Each with its price."""
    battles = crew.battles if crew else money.new_crew(view.stage)
    ladder = view.system.shipyard.ladder
    suitable = (each for each in designs if not crew or crew.ladder.ranks == ladder(each).ranks)
    priced = ((each, money.price(view.system, each, battles)) for each in suitable)
    return [(each, price) for each, price in priced if view.berths > 0 and price <= min(view.funds, view.room)]


def can_build(view: FactionView, designs: Sequence[Design]) -> bool:
    """A ship that is built in the last turn would come too late."""
    return view.turn < view.turns and any(affordable(view, designs, crew) for crew in (None, *free_crews(view)))


def build(view: FactionView, design: Design, builder: Member, crew: int | None) -> Build:
    """A crew from ashore keeps its owner."""
    owner = view.ashore[crew].owner if crew and crew in view.ashore else builder
    return Build(design=design.model_dump(mode="json"), owner=owner, crew=crew)


def ticked(
    offered: Collection[int], picked: Collection[int], had: Collection[int], order: Callable[[list[int]], Order]
) -> list[Order]:
    """For a list of ships with ticks, of which some `had` the order already."""
    return [Cancel([id for id in offered if id in had and id not in picked]), order([*picked])]


def given(view: FactionView) -> Iterator[Given]:
    orders, name = view.orders, view.map.name
    for force in view.forces:
        if force.to is not None:
            who = force.ships[0].name if len(force.ships) == 1 else f"{len(force.ships)} ships"
            yield Given(f"{name(force.world)} → {name(force.to)}: {who}", Cancel([ship.id for ship in force.ships]))
    yield from (Given(f"Build {each.name}", CancelBuild(place)) for place, each in enumerate(orders.builds))
    yield from (Given(f"Enlist {view.enlistable[id].name}", Cancel([id])) for id in orders.enlisted)
    yield from (Given(f"Repair {ship.name}", Cancel([id])) for id, ship in view.ships.items() if id in orders.repairs)
    yield from (Given(f"Train {ship.name}", Cancel([id])) for id, ship in view.ships.items() if id in orders.training)


def _allows(view: FactionView, order: Order) -> bool:
    with suppress(Refusal):
        with_order(view, order)
        return True
    return False
