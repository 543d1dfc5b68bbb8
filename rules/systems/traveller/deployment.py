"""Where ships start, and how good their crews are."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rules.battle.battle_setup import BattleSetup, Entry, enlist
from rules.battle.board import Fate, Phase, Side
from rules.battle.events import Event
from rules.dice.source import Dice
from rules.frozen import Frozen
from rules.geometry.plane import Point, ahead
from rules.refusal import Refusal
from rules.systems.traveller.board import Options, Space, Starship
from rules.systems.traveller.crews import LADDER, quality, skill_of, skill_on, throw_quality
from rules.systems.traveller.design import ShipClass
from rules.systems.traveller.design_file import Skill, TypedService
from rules.systems.traveller.events import CrewRolled
from rules.systems.traveller.helm import rounded

START_OUT, START_GAP, START_SPEED = 30, 3, 4


class Setup(Frozen):
    service: TypedService | None = None
    """Rolls the crew on this service's table, whatever its rank."""
    ship_tactics: Skill | None = None
    fleet_tactics: Skill | None = None


def deploy(battle_setup: BattleSetup, dice: Dice) -> tuple[Space, Sequence[Event]]:
    options = Options.model_validate(battle_setup.options)
    sides = sorted({entry.side for entry in battle_setup.entries})
    placed: Counter[Side] = Counter()
    ships, events = {}, list[Event]()
    for entry, common in zip(battle_setup.entries, enlist(battle_setup.entries), strict=True):
        heading = 360 * sides.index(entry.side) // len(sides)
        at = ahead(ahead((0, 0), heading, -START_OUT), heading + 90, START_GAP * placed[entry.side])
        ship, rolled = launch(entry, common, at, heading, options, dice)
        placed[entry.side] += 1
        ships[ship.code] = ship
        events += rolled
    space = Space(ships=ships, options=options)
    fighting = {ship.side for ship in space.afloat()}
    if wreck := next((ship for ship in ships.values() if ship.side not in fighting), None):
        raise Refusal(f"{wreck.name} is out of action: {wreck.why_out}. Repair it, or leave it behind.")
    return space, events


def launch(
    entry: Entry, common: Mapping[str, Any], at: Point, heading: int, options: Options, dice: Dice
) -> tuple[Starship, list[CrewRolled]]:
    design, setup = ShipClass.model_validate(entry.design), Setup.model_validate(entry.setup)
    rank, rolled = LADDER.rank(entry.battles), []
    if setup.service or (options.rolled_crews and entry.fleet_id is None):
        service, throw = setup.service or design.service, throw_quality(dice)
        rank = quality(service, throw)
        rolled.append(CrewRolled(ship=common["code"], service=service, throw=throw, rank=rank.name))
    level = skill_of(rank)
    ship = Starship(
        **common,
        **(entry.damage or {}),
        design=design,
        rank=rank.name,
        skill=skill_on(options.dice, level),
        sensor_ops=skill_on(options.dice, entry.figures.get(Phase.MOVE, level)),
        gunnery=skill_on(options.dice, entry.figures.get(Phase.FIRE, level)),
        ship_tactics=design.ship_tactics if setup.ship_tactics is None else setup.ship_tactics,
        fleet_tactics=design.fleet_tactics if setup.fleet_tactics is None else setup.fleet_tactics,
        at=rounded(at),
        heading=heading,
        speed=START_SPEED,
    )
    # A wreck is laid out too, since its sheet in harbour is drawn from a board.
    return ship.but(fate=Fate.DISABLED if ship.why_out else None), rolled
