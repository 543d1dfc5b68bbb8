"""Where ships start, how good their crews are, and the order in which they act."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from rules.battle.battle_setup import BattleSetup, Entry, enlist
from rules.battle.board import Phase, Side
from rules.battle.events import Event
from rules.dice.source import Dice
from rules.geometry.hexes import Hex, berths
from rules.ranks import STANDARD_LADDER, Rank
from rules.refusal import Refusal
from rules.systems.univer6 import convoy
from rules.systems.univer6.board import Options, Space, Spacecraft
from rules.systems.univer6.design import LEAST_SKILL, MOST_SKILL, Craft
from rules.systems.univer6.events import Initiative

START_OUT = 8


def skill_bonus(rank: Rank) -> int:
    return 5 * rank.step


def deploy(battle_setup: BattleSetup, dice: Dice) -> tuple[Space, Sequence[Event]]:
    sides = sorted({entry.side for entry in battle_setup.entries})
    places = {side: berths(number, len(sides), START_OUT) for number, side in enumerate(sides)}
    ships = {
        common["code"]: launch(entry, common, *next(places[entry.side]))
        for entry, common in zip(battle_setup.entries, enlist(battle_setup.entries), strict=True)
    }
    rolls: dict[str, list[int]] = defaultdict(list)
    order = _ranked({code: ship.design.meat * ship.design.brawl for code, ship in ships.items()}, dice, rolls)
    space = Space(ships=ships, options=Options.model_validate(battle_setup.options), initiative=order)
    _check(space, sides)
    return space, [Initiative(order=order, tie_breaks=rolls)]


def launch(entry: Entry, common: Mapping[str, Any], at: Hex, facing: int) -> Spacecraft:
    design, rank = Craft.model_validate(entry.design), STANDARD_LADDER.rank(entry.battles)
    return Spacecraft(
        **common,
        **(entry.damage or {"grid": design.grid, "reinforcing": design.reinforcing}),
        design=design,
        rank=rank.name,
        eye=entry.figures.get(Phase.FIRE) or skill(design.eye, rank),
        ace=entry.figures.get(Phase.MOVE) or skill(design.ace, rank),
        at=at,
        facing=facing,
    )


def skill(designed: int, rank: Rank) -> int:
    return min(max(designed + skill_bonus(rank), LEAST_SKILL), MOST_SKILL)


def _check(space: Space, sides: Sequence[Side]) -> None:
    for side in sides:
        if side not in space.fighting():
            raise Refusal(f"Side {side} has no armed ship. It needs one with at least 5 Weapons cells.")
    cargo = convoy.tally(space)
    if cargo and (len(sides) != 2 or not cargo.loaded):
        raise Refusal("A convoy raid needs two sides, and logged cargo on side A.")


def _ranked(scores: Mapping[str, int], dice: Dice, rolls: dict[str, list[int]]) -> list[str]:
    """Highest first. Those that tie roll d10 among themselves until they do not."""
    order = []
    for score in sorted(set(scores.values()), reverse=True):
        tied = [code for code in scores if scores[code] == score]
        if len(tied) > 1:
            for code in tied:
                rolls[code].append(dice.roll(10))
            tied = _ranked({code: rolls[code][-1] for code in tied}, dice, rolls)
        order += tied
    return order
