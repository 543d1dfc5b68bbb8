"""The table, and where ships start on it."""

from collections.abc import Iterator

from rules.battle.battle_setup import BattleSetup
from rules.battle.board import Side
from rules.battle.zones import Position
from rules.geometry import plane
from rules.geometry.plane import Point, ahead
from rules.ranks import STANDARD_LADDER
from rules.refusal import Refusal
from rules.systems.fullthrust.arcs import clock, heading
from rules.systems.fullthrust.board import Bay, Group, Human, Savasku, Space, Unit, Vessel
from rules.systems.fullthrust.design import ShipClass
from rules.systems.fullthrust.options import Options, Setup
from rules.systems.fullthrust.shipyard import Wear, as_built
from rules.tabletop.deployment import Arrival, Berth, Deployment
from rules.tabletop.ground import Rectangle

WIDTH, DEPTH = 72, 48
CONTACT_RANGE = 24
"""Humans meet Sa'vasku at this range. Across a whole table, drones and long beams leave them no chance."""
_EDGES = {2: (9, 3), 3: (9, 1, 5), 4: (9, 12, 3, 6)}
"""Where each side starts, as seen from the middle of the table."""
_ABREAST, _SPACING, _RANK_GAP = 10, 4, 2
_ZONE_DEPTH, _FASTEST_START = 7.0, 12


class FullThrustDeployment(Deployment[Space, Unit]):
    speeds = range(_FASTEST_START + 1)

    def empty(self, battle_setup: BattleSetup) -> Space:
        options = Options.model_validate(battle_setup.options)
        # More than two sides need a square table, to start equally far apart.
        size = options.width or WIDTH, options.depth or (DEPTH if len(battle_setup.sides) == 2 else WIDTH)
        return Space(ships={}, options=options, size=size)

    def berths(self, space: Space, battle_setup: BattleSetup, side: Side) -> Iterator[Berth]:
        sides, fleet = battle_setup.sides, [entry for entry in battle_setup.entries if entry.side == side]
        edge = _EDGES[len(sides)][sides.index(side)]
        # Two lines mirror each other. More must each be numbered from the same hand, or they meet unlike ships first.
        along = edge % 6 + 3 if len(sides) == 2 else edge + 3
        opening = space.options.opening_range or _contact_range(battle_setup)
        for number in range(len(fleet)):
            yield _berth(space.ground, edge, along, number, len(fleet), opening), heading(edge + 6)

    def front(self, space: Space, battle_setup: BattleSetup, side: Side) -> Point:
        sides = battle_setup.sides
        opening = space.options.opening_range or _contact_range(battle_setup)
        alone = _berth(space.ground, _EDGES[len(sides)][sides.index(side)], 0, 0, 1, opening)
        return space.ground.nearest(alone, _ZONE_DEPTH)

    def bulk(self, ship: Unit) -> float:
        return 0 if isinstance(ship, Group) else ship.design.mass

    def speed_of(self, ship: Unit) -> int | None:
        return None if isinstance(ship, Group) else ship.velocity

    def put(self, space: Space, ship: Unit, position: Position) -> Space:
        facing = clock(round((90 - position.heading) / 30))
        velocity = self.speed_of(ship) if position.speed is None else position.speed
        return space.with_ship(ship.but(facing=facing, course=30 * facing % 360, velocity=velocity))

    def launch(self, space: Space, arrival: Arrival) -> Vessel:
        entry, setup = arrival.entry, Setup.model_validate(arrival.entry.setup)
        design, rank = ShipClass.model_validate(entry.design), STANDARD_LADDER.rank(entry.battles)
        wear = Wear.model_validate(entry.damage) if entry.damage else as_built(design)
        if not wear.hull:
            raise Refusal(f"{entry.name} has no hull left. Repair it, or leave it out.")
        facing = setup.course or clock(round((90 - arrival.heading) / 30))
        velocity = setup.velocity if setup.speed is None else setup.speed
        motion = {"at": arrival.at, "facing": facing, "course": 30 * facing % 360, "velocity": velocity}
        fields = {**arrival.common, **motion, "design": design, "rank": rank.name, "step": rank.step}
        if design.savasku:
            return Savasku(**fields, hull=wear.hull)
        return Human(**fields, **wear.model_dump(exclude={"fighters"}), bays=[Bay(fighters=n) for n in wear.fighters])

    def join(self, space: Space, ship: Unit, arrival: Arrival) -> Space:
        """A Sa'vasku has no energy in its pools until it next plots."""
        return space.with_ship(ship).but(initiative=tuple(dict.fromkeys((*space.initiative, ship.side))))


def _contact_range(battle_setup: BattleSetup) -> int | None:
    alien = {entry.side for entry in battle_setup.entries if entry.design.get("savasku")}
    return CONTACT_RANGE if (len(battle_setup.sides), len(alien)) == (2, 1) else None


def _berth(ground: Rectangle, edge: int, along: int, number: int, strength: int, opening: int | None) -> Point:
    """Lines abreast, the last of them 2 MU from the edge unless the first is to be nearer the enemy."""
    rank, file = divmod(number, _ABREAST)
    abreast, ranks = min(_ABREAST, strength - rank * _ABREAST), -(-strength // _ABREAST)
    width, depth = ground.width, ground.depth
    half = min(width, depth) / 2 if edge % 3 else (width if edge % 6 else depth) / 2
    front = min(half - _RANK_GAP * ranks, opening / 2 if opening else half)
    line = ahead(ground.middle, heading(edge), front + _RANK_GAP * rank)
    return plane.rounded(ground.nearest(ahead(line, heading(along), _SPACING * (file - (abreast - 1) / 2))))
