"""Giving, changing and taking back a faction's orders. A later order for a ship replaces the earlier one."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from rules.campaign.fleet import FleetShip
from rules.library.fitness import is_warship
from rules.names import listed
from rules.refusal import Refusal
from rules.war import money
from rules.war.roster import Roster, can_fight
from rules.war.state import Build, Letter, Orders, Stage, War
from rules.war.view import FactionView, faction_view


@dataclass(frozen=True)
class Move:
    ships: Collection[int]
    to: int


@dataclass(frozen=True)
class Repair:
    ships: Collection[int]


@dataclass(frozen=True)
class Train:
    ships: Collection[int]


@dataclass(frozen=True)
class Enlist:
    ships: Collection[int]


@dataclass(frozen=True)
class Cancel:
    """Takes back whatever these ships were to do: move, repair, train or enlist."""

    ships: Collection[int]


@dataclass(frozen=True)
class CancelBuild:
    place: int
    """Among the orders' builds, from 0."""


@dataclass(frozen=True)
class Clear:
    """Takes back every order."""


Order = Move | Repair | Train | Build | Enlist | Cancel | CancelBuild | Clear


def give(war: War, roster: Roster, faction: Letter, *orders: Order) -> War:
    """All of them or, with a refusal, none."""
    _require_open(war)
    view = faction_view(war, roster, faction)
    for order in orders:
        view = with_order(view, order)
    return war.but(orders={**war.orders, faction: view.orders})


def set_ready(war: War, faction: Letter, is_ready: bool = True) -> War:
    """Any of its players speaks for a faction. Its orders can still change until the turn resolves."""
    _require_open(war)
    return war.with_faction(war.factions[faction].but(is_ready=is_ready))


def with_order(view: FactionView, order: Order) -> FactionView:
    after = replace(view, orders=_changed(view, order))
    if isinstance(order, Build | Enlist | Repair) and after.funds < min(0, view.funds):
        raise Refusal(
            f"That costs {view.funds - after.funds:,.10g} points, and you have {view.funds:,.10g} left. "
            "Choose something cheaper, or take back another order."
        )
    if isinstance(order, Build | Enlist) and after.room < 0:
        raise Refusal(
            f"A fleet is capped at {view.cap:,.10g} points, and yours has room for {max(view.room, 0):,.10g} more. "
            "Choose a smaller ship, or take back another."
        )
    if isinstance(order, Build | Enlist) and after.berths < 0:
        raise Refusal(f"A faction may have {money.MOST_SHIPS} ships. Take one back, and choose larger ones.")
    return after


def still_legal(view: FactionView) -> FactionView:
    """Without the orders that can no longer be carried out, as after a GM's correction."""
    kept = replace(view, orders=Orders())
    for order in _one_by_one(view.orders):
        with suppress(Refusal):
            kept = with_order(kept, order)
    return kept


def _one_by_one(orders: Orders) -> Iterator[Order]:
    yield from (Move([id], to) for id, to in orders.moves.items())
    yield from (Train([id]) for id in orders.training)
    yield from (Repair([id]) for id in orders.repairs)
    yield from (Enlist([id]) for id in orders.enlisted)
    yield from orders.builds


def _require_open(war: War) -> None:
    war.require_running()
    if war.stage is Stage.LOBBY:
        raise Refusal("The war has not begun. Press Begin in its lobby.")
    if war.stage is Stage.BATTLES:
        raise Refusal("This turn's orders have been carried out. The next turn opens when its battles are over.")


def _changed(view: FactionView, order: Order) -> Orders:
    orders = view.orders
    match order:
        case Clear():
            return Orders()
        case CancelBuild(place):
            return orders.but(builds=tuple(each for number, each in enumerate(orders.builds) if number != place))
        case Build():
            _check_build(view, order)
            return orders.but(builds=(*orders.builds, order))
    ids = tuple(dict.fromkeys(order.ships))
    orders = _without(orders, ids)
    match order:
        case Move(to=to):
            going = [id for id in ids if _leaves(view, _own(view, id), to)]
            return orders.but(moves={**orders.moves, **dict.fromkeys(going, to)})
        case Repair():
            for id in ids:
                _check_repair(view, _own(view, id))
            return orders.but(repairs=(*orders.repairs, *ids))
        case Train():
            for id in ids:
                _check_training(view, _own(view, id))
            return orders.but(training=(*orders.training, *ids))
        case Enlist():
            for id in ids:
                _check_enlisting(view, id)
            return orders.but(enlisted=(*orders.enlisted, *ids))
    return orders


def _without(orders: Orders, ships: Collection[int]) -> Orders:
    return orders.but(
        moves={id: to for id, to in orders.moves.items() if id not in ships},
        repairs=tuple(id for id in orders.repairs if id not in ships),
        training=tuple(id for id in orders.training if id not in ships),
        enlisted=tuple(id for id in orders.enlisted if id not in ships),
    )


def _own(view: FactionView, id: int) -> FleetShip:
    if id not in view.ships:
        raise Refusal("That ship is not in your fleet. /war orders shows those that are.")
    return view.ships[id]


def _leaves(view: FactionView, ship: FleetShip, to: int) -> bool:
    here = view.positions[ship.id]
    lanes = view.map.neighbours(here)
    if to != here and to not in lanes:
        raise Refusal(
            f"A ship moves along one lane a turn. From {view.map.name(here)}, "
            f"{ship.name} can reach {listed(map(view.map.name, lanes), 'or')}."
        )
    return to != here


def _check_repair(view: FactionView, ship: FleetShip) -> None:
    if not ship.record.damage:
        raise Refusal(f"{ship.name} has no damage to repair.")
    if view.holders.get(view.positions[ship.id]) != view.faction.letter:
        raise Refusal(f"Repairs need a {view.map.noun} of your own. Move {ship.name} to one first.")


def _check_training(view: FactionView, ship: FleetShip) -> None:
    if view.positions[ship.id] != view.faction.home:
        raise Refusal(f"Crews train only at home. Move {ship.name} to {view.map.name(view.faction.home)} first.")


def _check_enlisting(view: FactionView, id: int) -> None:
    if view.stage is not Stage.MUSTER:
        raise Refusal("Ships can be enlisted only in the opening muster. Build a new one instead.")
    if id not in view.enlistable:
        raise Refusal(f"Only your faction's own {view.system.name} ships can enlist, and not while in a battle.")
    if not can_fight(ship := view.enlistable[id]):
        raise Refusal(f"{ship.name} is too badly damaged to enlist. /fleet repair mends it.")


def _check_build(view: FactionView, build: Build) -> None:
    shipyard = view.system.shipyard
    design = shipyard.design_model.model_validate(build.design)
    if design not in view.catalogue and not is_warship(view.system, design):
        raise Refusal(f"{design.name} is unarmed, cannot move, or breaks a limit on new designs. Choose a warship.")
    if build.crew is None:
        return
    if build.crew not in view.ashore or any(each.crew == build.crew for each in view.orders.builds):
        raise Refusal("That crew is not waiting ashore. Choose another, or a new crew.")
    if (old := view.ashore[build.crew]).ladder.ranks != shipyard.ladder(design).ranks:
        raise Refusal(f"{old.name}'s crew cannot serve in a {design.name}. Choose another design, or a new crew.")
