"""What everyone knows of a war, and what one faction knows. Nothing else reaches a picture, a refusal or a pilot."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from rules.battle.board import Design
from rules.battle.system import AnySystem
from rules.campaign.fleet import FleetShip
from rules.war import money
from rules.war.roster import Roster, is_ashore
from rules.war.state import Build, Clash, Faction, Letter, Orders, Payment, Stage, TurnRecord, War
from rules.war.worlds import WarMap

DOUBLED_TURNS = 2
# As shares of the price of a usual ship.
_LEAST_MEDIUM, _LEAST_LARGE = 0.75, 1.25


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"

    @classmethod
    def of(cls, ship: FleetShip, budget: float) -> "Size":
        share = money.worth([ship]) * money.USUAL_SHIPS / budget
        return cls.SMALL if share < _LEAST_MEDIUM else cls.MEDIUM if share < _LEAST_LARGE else cls.LARGE

    @staticmethod
    def medium_prices(budget: float) -> tuple[float, float]:
        usual = budget / money.USUAL_SHIPS
        return _LEAST_MEDIUM * usual, _LEAST_LARGE * usual


@dataclass(frozen=True)
class Sighting:
    world: int
    faction: Letter
    sizes: Mapping[Size, int]

    @property
    def count(self) -> int:
        return sum(self.sizes.values())


@dataclass(frozen=True)
class Force:
    """A task force is the ships at one world that have the same destination, so an order forms, splits or merges it."""

    world: int
    to: int | None
    ships: Sequence[FleetShip]


@dataclass(frozen=True)
class PublicView:
    system: AnySystem
    map: WarMap
    stage: Stage
    turn: int
    turns: int
    wait: int
    budget: float
    factions: Mapping[Letter, Faction]
    holders: Mapping[int, Letter]
    clashes: Sequence[Clash]
    """This turn's. Another faction's ships are listed only once they have fought."""
    history: Sequence[TurnRecord]

    @property
    def blockaded(self) -> Sequence[Letter]:
        return self.history[-1].blockaded if self.history else ()

    @property
    def scores(self) -> dict[Letter, int]:
        return {letter: sum(turn.scored[letter] for turn in self.history) for letter in self.factions}

    @property
    def leaders(self) -> list[Letter]:
        """The winners, once the war is over. A tie goes to whoever holds more, and is otherwise shared."""
        ranks = {letter: (score, self.value_held(letter)) for letter, score in self.scores.items()}
        return [letter for letter, rank in ranks.items() if rank == max(ranks.values())]

    @property
    def is_doubled(self) -> bool:
        return self.turn > self.turns - DOUBLED_TURNS

    @property
    def cap(self) -> float:
        return round(self.budget * money.FLEET_CAP, 2)

    def value_held(self, faction: Letter) -> int:
        return sum(self.map.worlds[world].value for world, holder in self.holders.items() if holder == faction)

    def income(self, faction: Letter) -> float:
        stopped = self.map.worlds[self.factions[faction].home].value if faction in self.blockaded else 0
        return money.income(self.budget, self.value_held(faction) - stopped)


@dataclass(frozen=True)
class FactionView(PublicView):
    faction: Faction
    treasury: float
    ledger: Sequence[Payment]
    orders: Orders
    ships: Mapping[int, FleetShip]
    positions: Mapping[int, int]
    """Each ship's world."""
    slipway: Sequence[Build]
    watched: frozenset[int]
    """The worlds at which it would see an enemy."""
    sightings: Sequence[Sighting]
    enlistable: Mapping[int, FleetShip]
    """In the muster: its players' own ships."""
    ashore: Mapping[int, FleetShip]
    """Lost and retired ships whose crews wait for another."""

    @property
    def catalogue(self) -> Sequence[Design]:
        return money.catalogue(self.system)

    @property
    def forces(self) -> list[Force]:
        """At each world, the ships that stay come first."""
        groups: dict[tuple[int, int], list[FleetShip]] = {}
        for id, ship in self.ships.items():
            groups.setdefault((self.positions[id], self.orders.moves.get(id, -1)), []).append(ship)
        return [Force(world, None if to < 0 else to, ships) for (world, to), ships in sorted(groups.items())]

    @property
    def idle(self) -> list[FleetShip]:
        """The ships with no order."""
        busy = {*self.orders.moves, *self.orders.repairs, *self.orders.training}
        return [ship for id, ship in self.ships.items() if id not in busy]

    @cached_property
    def ordered_points(self) -> float:
        """What the orders add to the fleet."""
        enlisted = money.worth(self.enlistable[id] for id in self.orders.enlisted)
        return round(enlisted + sum(map(self.build_price, self.orders.builds)), 2)

    @cached_property
    def funds(self) -> float:
        """What the orders leave of the treasury."""
        repairs = sum(money.repair_price(self.ships[id]) for id in self.orders.repairs)
        return round(self.treasury - self.ordered_points - repairs, 2)

    @cached_property
    def room(self) -> float:
        """What the fleet and the orders leave under the cap."""
        return round(self.cap - money.worth(self.ships.values()) - self.ordered_points, 2)

    @property
    def berths(self) -> int:
        """How many more ships it may have."""
        return money.MOST_SHIPS - len(self.ships) - len(self.orders.builds) - len(self.orders.enlisted)

    def build_price(self, build: Build) -> float:
        return money.build_price(self.system, build, self.stage, self.ashore)

    def ships_at(self, world: int) -> list[FleetShip]:
        return [ship for id, ship in self.ships.items() if self.positions[id] == world]


def public_view(war: War, reader: Letter | None = None) -> PublicView:
    return PublicView(
        system=war.system,
        map=war.map,
        stage=war.stage,
        turn=war.turn,
        turns=war.turns,
        wait=war.wait,
        budget=war.budget,
        factions=war.factions,
        holders=war.holders,
        clashes=[as_seen(clash, reader) for clash in war.clashes],
        history=war.history,
    )


def earlier_view(war: War, wait: int) -> PublicView | None:
    """As the muster or a turn began, which is wait 1 and every even one. None for a turn's battles."""
    if wait > 1 and wait % 2:
        return None
    turn = wait // 2
    history = war.history[: max(turn - 1, 0)]
    holders = history[-1].holders if history else {each.home: letter for letter, each in war.factions.items()}
    stage = Stage.ORDERS if turn else Stage.MUSTER
    return public_view(war.but(stage=stage, turn=turn, wait=wait, holders=holders, clashes=(), history=history))


def faction_view(war: War, roster: Roster, letter: Letter) -> FactionView:
    faction, afloat = war.factions[letter], war.afloat
    positions = {id: posting.world for id, posting in sorted(afloat.items()) if posting.faction == letter}
    ours = {*positions.values(), *(world for world, holder in war.holders.items() if holder == letter)}
    watched = frozenset(ours.union(*map(war.map.neighbours, ours)))
    seen: dict[tuple[int, Letter], Counter[Size]] = {}
    for id, posting in afloat.items():
        if posting.faction != letter and posting.world in watched:
            seen.setdefault((posting.world, posting.faction), Counter())[Size.of(roster.ships[id], war.budget)] += 1

    owners = {member.id for member in (*faction.players, faction.admiralty)}
    owned = {id: ship for id, ship in roster.ships.items() if ship.owner.id in owners and ship.system is war.system}
    is_muster = war.stage is Stage.MUSTER
    enlistable = {id: ship for id, ship in owned.items() if is_muster and ship.is_free and ship.record.design}
    orders = war.orders.get(letter, Orders())
    return FactionView(
        **vars(public_view(war, letter)),
        faction=faction,
        treasury=war.treasury(letter),
        ledger=[line for line in war.ledger if line.faction == letter],
        orders=orders.but(enlisted=tuple(id for id in orders.enlisted if id in enlistable)),
        ships={id: roster.ships[id] for id in positions},
        positions=positions,
        slipway=war.slipways.get(letter, ()),
        watched=watched,
        sightings=[
            Sighting(world, whose, {size: sizes[size] for size in Size if sizes[size]})
            for (world, whose), sizes in sorted(seen.items())
        ],
        enlistable=enlistable,
        ashore={id: ship for id, ship in owned.items() if is_ashore(ship)},
    )


def as_seen(clash: Clash, reader: Letter | None) -> Clash:
    has_fought = clash.result and not clash.is_walkover
    return clash.but(
        parties=tuple(
            party if party.faction == reader else party.but(ships=party.ships if has_fought else (), reserves=())
            for party in clash.parties
        )
    )
