"""Where ships start, and how good their crews are."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from rules.battle.battle_setup import BattleSetup, Entry, enlist
from rules.battle.board import Phase
from rules.battle.events import Event
from rules.dice.source import Dice
from rules.geometry.hexes import Hex, berths
from rules.ranks import STANDARD_LADDER, Rank
from rules.refusal import Refusal
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.design import ShipClass

LEAST_BONUS, MOST_BONUS = -2, 2
FURTHEST_START = 13


def crew_bonus(rank: Rank) -> int:
    return rank.step


def start_distance(longest_range: int) -> int:
    """From the middle, so that two sides begin just out of range where the map allows."""
    return min(ceil((longest_range + 2) / 2), FURTHEST_START)


def deploy(battle_setup: BattleSetup, dice: Dice) -> tuple[Sea, Sequence[Event]]:
    designs = [ShipClass.model_validate(entry.design) for entry in battle_setup.entries]
    longest = max((fit.range for design in designs for fit in design.fits.values()), default=0)
    if not (longest or battle_setup.referee):
        raise Refusal("No ship here has a weapon that can attack. Bring one that has.")
    sides, out = sorted({entry.side for entry in battle_setup.entries}), start_distance(longest)
    places = {side: berths(number, max(len(sides), 2), out, draw_in=True) for number, side in enumerate(sides)}
    ships = (
        launch(entry, design, common, next(places[entry.side])[0])
        for entry, design, common in zip(battle_setup.entries, designs, enlist(battle_setup.entries), strict=True)
    )
    return Sea(ships={ship.code: ship for ship in ships}), []


def launch(entry: Entry, design: ShipClass, common: Mapping[str, Any], at: Hex) -> Warship:
    rank, state = STANDARD_LADDER.rank(entry.battles), entry.damage or {"mdp": design.mdp}
    return Warship(
        **common,
        **state,
        design=design,
        rank=rank.name,
        helm=entry.figures.get(Phase.MOVE, crew_bonus(rank)),
        gunnery=entry.figures.get(Phase.FIRE, crew_bonus(rank)),
        starting_mdp=state["mdp"],
        at=at,
    )
