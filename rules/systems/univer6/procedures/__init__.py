"""The Univer6 rules that can be settled by themselves."""

from typing import Annotated, Self

from pydantic import Field

from rules.dice import chances
from rules.dice.odds import Odds
from rules.dice.source import Dice
from rules.names import counted
from rules.ranks import Rank
from rules.reference.procedure import Crewed, Procedure, Resolution, Rolled
from rules.systems.univer6 import grid
from rules.systems.univer6.deployment import skill
from rules.systems.univer6.design import LEAST_SKILL, MOST_SKILL
from rules.systems.univer6.events import aim_dice, dodge_dice
from rules.systems.univer6.grid import BREACHES_A_CELL, CELLS
from rules.systems.univer6.shots import Shot, absorb, chance_to_hit, chance_under, is_under, pick_cell, shoot

Eye = Annotated[int, Field(ge=LEAST_SKILL, le=MOST_SKILL, description="The gunner's Eye", examples=[60, 95])]
Ace = Annotated[
    int, Field(ge=0, le=MOST_SKILL, description="The target's Ace, or 0 if it has no engines", examples=[45, 5])
]
Weapons = Annotated[int, Field(ge=0, le=CELLS, description="The ship's Weapons cells", examples=[45, 100])]
Reinforcing = Annotated[int, Field(ge=0, le=500, description="What the target has left")]


class _Aimed(Rolled, Crewed):
    eye: Eye
    ace: Ace

    def with_crew(self, rank: Rank, bonus: str | None) -> Self:
        return self.but(eye=skill(self.eye, rank))

    def _tell(self, shot: Shot) -> str:
        told = f"{aim_dice(self.eye, [shot.eye_roll])}."
        return told if shot.ace_roll is None else f"{told} {dodge_dice(self.ace, [shot.ace_roll])}."


class OneShot(_Aimed):
    name, about, measure = "shot", "One shot: under Eye, and not dodged", "a hit"

    def resolve(self, dice: Dice) -> Resolution:
        shot = shoot(self.eye, self.ace, dice)
        return Resolution(int(shot.hit), "It hits." if shot.hit else "It does nothing.", [self._tell(shot)])

    def odds(self) -> Odds:
        return chances.chance(chance_to_hit(self.eye, self.ace))


class Volley(_Aimed):
    name, about, measure = "volley", "Every shot of a ship, with the grid cells that they destroy", "cells destroyed"
    weapons: Weapons
    reinforcing: Reinforcing = 0

    def resolve(self, dice: Dice) -> Resolution:
        shots = counted(grid.shots(self.weapons), "shot")
        working = [f"{self.weapons} Weapons cells give {shots}, and each hit does {self.weapons} damage."]
        left, lost = self.reinforcing, list[int]()
        for _ in range(grid.shots(self.weapons)):
            shot = shoot(self.eye, self.ace, dice)
            working.append(self._tell(shot))
            if shot.hit:
                left, is_critical = absorb(left, self.weapons)
                picks = pick_cell(lost.__contains__, dice) if is_critical else ()
                lost += picks[-1:]
                working[-1] += f" It destroys {grid.picked(picks)}." if picks else f" Reinforcing falls to {left}."
        cells = "; ".join(grid.picked([cell]) for cell in lost) or "none"
        return Resolution(len(lost), f"Reinforcing left: {left}. Cells destroyed: {cells}.", working)

    def odds(self) -> Odds:
        hits = chances.total(chances.chance(chance_to_hit(self.eye, self.ace)), grid.shots(self.weapons))
        return chances.mapped(hits, lambda number: _wear(self.reinforcing, self.weapons, number)[1])


class Dodge(Rolled, Crewed):
    name, about, measure = "dodge", "A pilot's dodge of one shot that is on target", "a dodge"
    ace: Annotated[int, Field(ge=LEAST_SKILL, le=MOST_SKILL, description="The pilot's Ace", examples=[45])]

    def with_crew(self, rank: Rank, bonus: str | None) -> Self:
        return self.but(ace=skill(self.ace, rank))

    def resolve(self, dice: Dice) -> Resolution:
        roll = dice.roll(100)
        dodged = is_under(roll, self.ace)
        return Resolution(int(dodged), "Dodged." if dodged else "It hits.", [dodge_dice(self.ace, [roll])])

    def odds(self) -> Odds:
        return chances.chance(chance_under(self.ace))


class Damage(Procedure):
    name, about = "damage", "What hits do to Reinforcing, and how many get through"
    hits: Annotated[int, Field(ge=1, le=20, description="Shots that hit", examples=[3, 20])]
    weapons: Weapons
    reinforcing: Reinforcing = 0

    def resolve(self, dice: Dice) -> Resolution:
        left, criticals = _wear(self.reinforcing, self.weapons, self.hits)
        working = [
            f"{counted(self.hits, 'hit')} of {self.weapons} damage each, against Reinforcing {self.reinforcing}.",
            "Each hit that Reinforcing cannot soak up whole is a critical hit, which destroys one cell.",
        ]
        return Resolution(
            {"reinforcing": left, "criticals": criticals},
            f"Reinforcing {left}, and {counted(criticals, 'critical hit')}.",
            working,
        )


class Critical(Rolled):
    name, about, measure = "critical", "Pick the cell that a critical hit destroys", "as the cell's number"

    def resolve(self, dice: Dice) -> Resolution:
        (cell,) = pick_cell(lambda cell: False, dice)
        working = [
            "The first d10 is the row (Y) and the second is the column (X). Roll again if that cell is lost already."
        ]
        return Resolution(cell + 1, f"It destroys {grid.picked([cell])}.", working)

    def odds(self) -> Odds:
        return chances.die(CELLS)


class Stats(Procedure):
    name, about = "stats", "A ship's Max Move, shots and range, from its cells"
    engines: Annotated[int, Field(ge=0, le=CELLS, description="The ship's Engine cells", examples=[36, 0])]
    weapons: Weapons

    def resolve(self, dice: Dice) -> Resolution:
        move, shots = grid.max_move(self.engines), grid.shots(self.weapons)
        working = [
            f"{self.engines} Engine cells give Max Move {move}.",
            "Every 5 Weapons cells give a shot and a hex of range.",
        ]
        return Resolution(
            {"move": move, "shots": shots, "range": shots},
            f"Move {move}, {counted(shots, 'shot')}, range {shots}.",
            working,
        )


class Disabled(Procedure):
    name, about = "disabled", "How many more cells a ship can lose before it is disabled"
    life_support: Annotated[int, Field(ge=0, le=CELLS, description="The Life Support cells it has left", examples=[12])]
    lost: Annotated[int, Field(ge=0, le=CELLS, description="The cells of every kind that it has lost")] = 0

    def resolve(self, dice: Dice) -> Resolution:
        left = grid.life(self.life_support, self.lost)
        working = [f"{BREACHES_A_CELL} × {self.life_support} Life Support − {counted(self.lost, 'lost cell')}."]
        if not left:
            return Resolution(0, "It is disabled.", working)
        working.append(f"Losing a Life Support cell counts as {1 + BREACHES_A_CELL}.")
        return Resolution(left, f"It is disabled by losing {counted(left, 'more cell')}.", working)


def _wear(reinforcing: int, damage: int, hits: int) -> tuple[int, int]:
    """The Reinforcing left, and the critical hits."""
    criticals = 0
    for _ in range(hits):
        reinforcing, is_critical = absorb(reinforcing, damage)
        criticals += is_critical
    return reinforcing, criticals


PROCEDURES = (OneShot, Volley, Dodge, Damage, Critical, Stats, Disabled)
