"""Procedures for a shot that has hit."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.dice import chances
from rules.dice.odds import Odds
from rules.dice.source import Dice
from rules.reference.procedure import Resolution, Rolled
from rules.systems.traveller import hits, screens
from rules.systems.traveller.design import LEAST_ARMOUR, MOST_ARMOUR
from rules.systems.traveller.event_text import part_name, placed
from rules.systems.traveller.hits import Location
from rules.systems.traveller.hulls import Shape, size_code
from rules.systems.traveller.procedures.parameters import SHAPES, AttackFactor, Factor, Tons
from rules.systems.traveller.screens import MOST_FLICKER, Barrier
from rules.systems.traveller.weapons import LEAST_SPINAL, battery_damage, weapon_table


class Screen(Rolled):
    name, about, measure = "screen", "A meson screen and configuration, or a nuclear damper, against a hit", "a stop"
    screen: Annotated[int, Field(ge=0, le=9, description="The screen's or damper's factor, or 0", examples=[6])]
    attack_factor: AttackFactor
    shape: Annotated[
        str | None,
        Field(max_length=20, description="For a meson hit, the target's hull. Without it, the hit is nuclear"),
        SHAPES,
    ] = None

    def _barriers(self) -> list[Barrier]:
        if self.shape:
            return screens.against_mesons(self.screen, self.attack_factor, Shape(self.shape))
        return screens.against_nuclear_missiles(self.screen, self.attack_factor)

    def resolve(self, dice: Dice) -> Resolution:
        working = []
        for name, percent in self._barriers():
            throw = dice.roll(100)
            working.append(f"The {name} stops it on {percent} or less on d100. Rolled {throw}.")
            if screens.is_screened(percent, throw):
                return Resolution(1, "The hit is stopped.", working)
        return Resolution(0, "The hit gets through.", working or ["There is nothing to stop it."])

    def odds(self) -> Odds:
        return chances.chance(1 - screens.chance_past(self._barriers()))


class _Landed(Rolled):
    flicker: Annotated[int, Field(ge=0, le=MOST_FLICKER, description="The step of the target's black globe")] = 0
    own_flicker: Annotated[int, Field(ge=0, le=MOST_FLICKER, description="The step of the firer's black globe")] = 0

    def _arriving(self, points: int) -> tuple[int, list[str]]:
        left, stored = screens.through_globes(points, self.own_flicker, self.flicker)
        working = f"Black globes cut {points:,} points to {left:,}, and the target stores {stored:,}."
        return left, [working] if left < points else []


class Damage(_Landed):
    name, about, measure = "damage", "One hit against armour, with its location", "damage in all"
    points: Annotated[int, Field(ge=1, le=100_000, description="The battery's damage", examples=[300, 100_000])]
    penetration: Annotated[int, Field(ge=0, le=1_000, description="The weapon's penetration", examples=[73])]
    armour: Annotated[int, Field(ge=LEAST_ARMOUR, le=MOST_ARMOUR, description="The target's armour", examples=[70])]
    hardened: Annotated[bool, Field(description="A nuclear hit on a ship with a fibre-optic computer")] = False

    def _taken(self, throw: Sequence[int]) -> Counter[Location]:
        return hits.ordinary_hit(self._arriving(self.points)[0], self.penetration, self.armour, throw, self.hardened)

    def resolve(self, dice: Dice) -> Resolution:
        (points, working), throw = self._arriving(self.points), hits.throw_location(dice)
        inside, where = hits.penetrating(points, self.penetration, self.armour), hits.location(throw)
        table = "exterior" if where in hits.EXTERIOR else "interior"
        working += [
            f"Penetration {self.penetration} against armour {self.armour} lets {inside:,} of {points:,} through.",
            f"A {throw[0]} picks the {table} table, and a {throw[1]} on it the {part_name(where)}.",
        ]
        taken = self._taken(throw)
        return Resolution(taken.total(), _told(taken), working)

    def odds(self) -> Odds:
        return chances.enumerate_rolls(lambda dice: self._taken(hits.throw_location(dice)).total())


class Meson(_Landed):
    name, about = "meson", "A meson hit that is past the screens: a cripple, a kill or damage"
    measure = "rolled hull damage"
    factor: Annotated[Factor, Field(description="The gun's factor: over 9 is spinal", examples=[4, 18])]
    tons: Annotated[Tons, Field(description="The target's tonnage")]

    def _verdict(self) -> hits.Verdict | None:
        return hits.meson_verdict(self.factor, self.tons, self.factor >= LEAST_SPINAL)

    def _points(self) -> tuple[int, list[str]]:
        return self._arriving(battery_damage(weapon_table()["meson gun"].damage, self.factor))

    def resolve(self, dice: Dice) -> Resolution:
        working = [f"Factor {self.factor} against size code {size_code(self.tons)}."]
        if verdict := self._verdict():
            working.append("4 over the size code cripples and 7 over destroys, as factors 19 and 24 do at any size.")
            return Resolution(0, f"The target is {verdict} outright, in place of damage.", working)
        (points, globes), throw = self._points(), hits.throw_meson(self.factor, dice)
        task = f"A d6 for each factor, {hits.exterior_rolls(self.factor)} exterior and then the rest interior"
        working += [
            *globes,
            f"{points:,} points: half to the hull, a tenth to the crew, and half over the locations.",
            placed(task, [throw], meson=True),
        ]
        taken = hits.meson_hit(points, throw)
        return Resolution(taken[Location.HULL], _told(taken), working)

    def odds(self) -> Odds:
        if self._verdict():
            return chances.certain(0)
        # Only a roll that strikes the jump drive changes what the hull takes.
        inside, (points, _) = self.factor - hits.exterior_rolls(self.factor), self._points()
        jump, other = (hits.INTERIOR.index(where) + 1 for where in (Location.JUMP, Location.FUEL))
        jumps = chances.total(chances.die(6, lambda face: hits.INTERIOR[face - 1] is Location.JUMP), inside)
        return chances.mapped(
            jumps, lambda count: hits.meson_hit(points, [other] * (self.factor - count) + [jump] * count)[Location.HULL]
        )


def _told(taken: Counter[Location]) -> str:
    parts = ", ".join(f"{part_name(where)} {points:,}" for where, points in taken.items())
    return f"Damage: {parts}." if parts else "No damage."
