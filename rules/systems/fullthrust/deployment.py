"""The table, and where ships start on it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rules.battle.battle_setup import BattleSetup, Entry, enlist
from rules.battle.events import Event
from rules.dice.source import Dice
from rules.geometry.plane import Point, ahead
from rules.ranks import STANDARD_LADDER
from rules.refusal import Refusal
from rules.systems.fullthrust.arcs import clock, heading, place
from rules.systems.fullthrust.board import Bay, Human, Savasku, Space, Vessel
from rules.systems.fullthrust.design import ShipClass
from rules.systems.fullthrust.options import Options, Setup
from rules.systems.fullthrust.shipyard import Wear, as_built

WIDTH, DEPTH = 72, 48
CONTACT_RANGE = 24
"""Humans meet Sa'vasku at this range. Across a whole table, drones and long beams leave them no chance."""
_EDGES = {2: (9, 3), 3: (9, 1, 5), 4: (9, 12, 3, 6)}
"""Where each side starts, as seen from the middle of the table."""
_ABREAST, _SPACING, _RANK_GAP = 10, 4, 2


def deploy(battle_setup: BattleSetup, dice: Dice) -> tuple[Space, Sequence[Event]]:
    options, strength = (
        Options.model_validate(battle_setup.options),
        Counter(entry.side for entry in battle_setup.entries),
    )
    # More than two sides need a square table, to start equally far apart.
    size = options.width or WIDTH, options.depth or (DEPTH if len(strength) == 2 else WIDTH)
    space = Space(ships={}, options=options, size=size)
    edges = dict(zip(sorted(strength), _EDGES[len(strength)], strict=True))
    opening, ships = options.opening_range or _contact_range(battle_setup), {}
    for entry, common in zip(battle_setup.entries, enlist(battle_setup.entries), strict=True):
        setup, edge = Setup.model_validate(entry.setup), edges[entry.side]
        # Two lines mirror each other. More must each be numbered from the same hand, or they meet unlike ships first.
        along = edge % 6 + 3 if len(edges) == 2 else edge + 3
        at = setup.at or _berth(space, edge, along, int(common["code"][1:]) - 1, strength[entry.side], opening)
        if not space.holds(at):
            raise Refusal(f"{entry.name} starts at {place(at)}, off a table of {size[0]} by {size[1]}. Move it on.")
        ships[common["code"]] = commission(entry, common, at, clock(edge + 6), setup)
    return space.but(ships=ships), ()


def _contact_range(battle_setup: BattleSetup) -> int | None:
    sides = {entry.side for entry in battle_setup.entries}
    alien = {entry.side for entry in battle_setup.entries if entry.design.get("savasku")}
    return CONTACT_RANGE if (len(sides), len(alien)) == (2, 1) else None


def _berth(space: Space, edge: int, along: int, number: int, strength: int, opening: int | None) -> Point:
    """Lines abreast, the last of them 2 MU from the edge unless the first is to be nearer the enemy."""
    rank, file = divmod(number, _ABREAST)
    abreast, ranks = min(_ABREAST, strength - rank * _ABREAST), -(-strength // _ABREAST)
    width, depth = space.size
    half = min(width, depth) / 2 if edge % 3 else (width if edge % 6 else depth) / 2
    front = min(half - _RANK_GAP * ranks, opening / 2 if opening else half)
    line = ahead((width / 2, depth / 2), heading(edge), front + _RANK_GAP * rank)
    x, y = space.inside(ahead(line, heading(along), _SPACING * (file - (abreast - 1) / 2)))
    return round(x, 2), round(y, 2)


def commission(entry: Entry, common: Mapping[str, Any], at: Point, inwards: int, setup: Setup) -> Vessel:
    design, rank = ShipClass.model_validate(entry.design), STANDARD_LADDER.rank(entry.battles)
    wear = Wear.model_validate(entry.damage) if entry.damage else as_built(design)
    if not wear.hull:
        raise Refusal(f"{entry.name} has no hull left. Repair it, or leave it out.")
    facing = setup.course or inwards
    motion = {"at": at, "facing": facing, "course": 30 * facing % 360, "velocity": setup.velocity}
    fields = {**common, **motion, "design": design, "rank": rank.name, "step": rank.step}
    if design.savasku:
        return Savasku(**fields, hull=wear.hull)
    return Human(**fields, **wear.model_dump(exclude={"fighters"}), bays=[Bay(fighters=n) for n in wear.fighters])
