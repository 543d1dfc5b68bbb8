"""Each defence by itself, and initiative."""

from typing import Annotated

from pydantic import Field

from rules.battle.board import SIDES
from rules.dice import chances
from rules.dice.odds import Odds
from rules.dice.source import Dice
from rules.names import counted
from rules.reference.procedure import Resolution, Rolled
from rules.refusal import Refusal
from rules.systems.loe import events, rolls
from rules.systems.loe.attack import Save, against_milieu, intercept, speed_roll, weakened
from rules.systems.loe.parts import FASTEST, HIGHEST_TL
from rules.systems.loe.procedures.parameters import LONGEST_LIST, MOST_DICE, ByCrew, interceptors, read_fits
from rules.systems.loe.rolls import D10, Roll, chance, if_possible, saves
from rules.systems.loe.tags import HIGHEST_RATING
from rules.systems.loe.volleys import interceptions
from rules.tabletop.initiative import roll_off

Hits = Annotated[int, Field(ge=1, le=MOST_DICE, description="How many hits there are", examples=[2, MOST_DICE])]
TechLevel = Annotated[int | None, Field(ge=1, le=HIGHEST_TL)]


class Intercept(ByCrew):
    name, about, measure = "intercept", "Shoot down the Air attacks that have hit in one round", "hits through"
    held: Annotated[
        str,
        Field(
            max_length=LONGEST_LIST,
            description="The PD and AA fits that did not fire, and any Scattering Field, such as: THEL, 2 flak",
            examples=["THEL, gatling", "2 THEL, 6 gatling"],
        ),
    ]
    hits: Hits = 1

    def resolve(self, dice: Dice) -> Resolution:
        against, faces = self._dice(), list[int]()
        stopped = sum(intercept(against[len(faces) :], dice, faces) for _ in range(self.hits))
        working = [each.told() for each in interceptions(against, faces)]
        working.append(f"{counted(len(against) - len(faces), 'die', 'dice')} left for this round.")
        return Resolution(self.hits - stopped, f"{stopped} shot down, {self.hits - stopped} through.", working)

    def odds(self) -> Odds:
        # Every die is rolled unless the missiles run out first, and each success stops one.
        stopped = chances.add(*(chances.chance(chance(rolls.hits, roll)) for roll in self._dice()))
        return chances.mapped(stopped, lambda number: max(0, self.hits - number))

    def _dice(self) -> list[Roll]:
        if dice := interceptors(read_fits(self.held), self.bonus):
            return dice
        raise Refusal("None of those fits can intercept. It takes PD or AA, as in “THEL, 2 flak”.")


class Evade(ByCrew):
    name, about, measure = "evade", "Speed rolls against hits from Slow weapons", "hits through"
    move: Annotated[int, Field(ge=1, le=FASTEST, description="The ship's Move", examples=[4])]
    hits: Hits = 1

    def resolve(self, dice: Dice) -> Resolution:
        stopped, told = _save("speed", self._roll(), self.hits, dice)
        working = [f"Move {self.move} evades on {speed_roll(self.move, 0).target} or more.", told]
        return Resolution(self.hits - stopped, f"{stopped} evaded, {self.hits - stopped} through.", working)

    def odds(self) -> Odds:
        return _odds_unsaved(self._roll(), self.hits)

    def _roll(self) -> Roll | None:
        return if_possible(speed_roll(self.move, self.bonus))


class SavingThrow(Rolled):
    name, about, measure = "save", "Armour saves against Pierce, or shield saves against Break", "hits through"
    save: Annotated[int, Field(ge=2, le=10, description="The save, before it is weakened", examples=[8])]
    hits: Hits = 1
    pierce: Annotated[int, Field(ge=0, le=HIGHEST_RATING, description="The weapon's Pierce, or its Break")] = 0
    weapon_tl: Annotated[TechLevel, Field(description="The weapon's tech level, if they differ")] = None
    target_tl: Annotated[TechLevel, Field(description="The armour's or shield's tech level")] = None
    shield: Annotated[bool, Field(description="It is a shield's save")] = False

    def resolve(self, dice: Dice) -> Resolution:
        stopped, told = _save("shield" if self.shield else "armour", self._roll(), self.hits, dice)
        left = against_milieu(self.pierce, *self._levels())
        rating = f"{'Break' if self.shield else 'Pierce'} {self.pierce}"
        milieu = f" counts as {left} against a higher tech level, and" if left < self.pierce else ""
        working = [f"{rating}{milieu} makes the save {self.save + left}+."] if self.pierce else []
        return Resolution(self.hits - stopped, f"{stopped} saved, {self.hits - stopped} through.", [*working, told])

    def odds(self) -> Odds:
        return _odds_unsaved(self._roll(), self.hits)

    def _levels(self) -> tuple[int, int]:
        if bool(self.weapon_tl) != bool(self.target_tl):
            raise Refusal("Give the tech levels of both the weapon and the target, or neither if they are equal.")
        return self.weapon_tl or 1, self.target_tl or 1

    def _roll(self) -> Roll | None:
        weapon_tl, target_tl = self._levels()
        return weakened(Save(self.save, target_tl), self.pierce, weapon_tl)


class DamageControl(Rolled):
    name, about, measure = (
        "damage-control",
        "A roll for each point that got past the armour this round",
        "hull (MDP) lost",
    )
    damage: Annotated[int, Field(ge=1, le=MOST_DICE, description="The points of damage", examples=[3, MOST_DICE])]
    damcon: Annotated[int, Field(ge=-3, le=3, description="What its fits add, such as 1 for Kevlar")] = 0
    ablaze: Annotated[bool, Field(description="Burning projectiles have damaged it")] = False

    def resolve(self, dice: Dice) -> Resolution:
        lost, told = control(self.damage, self.damcon - self.ablaze, dice)
        return Resolution(lost, f"It stops {self.damage - lost}, and loses {lost} hull (MDP).", [told])

    def odds(self) -> Odds:
        return odds_after_control(self.damage, self.damcon - self.ablaze)


class Initiative(Rolled):
    name, about = "initiative", "A d10 a side, with ties rolled again. The lowest moves first"
    measure = "side A moving first"
    sides: Annotated[int, Field(ge=2, le=len(SIDES), description="How many sides there are", examples=[2, 4])] = 2

    def resolve(self, dice: Dice) -> Resolution:
        rolled = roll_off(SIDES[: self.sides], rolls.D10, dice)
        line = events.Initiative(rolls=rolled).line()
        return Resolution(int(rolled[0][0] == SIDES[0]), line.text, [line.dice])

    def odds(self) -> Odds:
        return chances.chance(1 / self.sides)


def control(pending: int, modifier: int, dice: Dice) -> tuple[int, str]:
    """The MDP lost, and the working."""
    if not (faces := rolls.damage_control(pending, modifier, dice)):
        return pending, "No damage control roll can succeed."
    return pending - sum(rolls.contained(face, modifier) for face in faces), events.control_working(faces, modifier)


def odds_after_control(pending: int, modifier: int) -> Odds:
    return chances.total(chances.chance(1 - rolls.chance_contained(modifier)), pending)


def _save(stage: events.Stage, roll: Roll | None, hits: int, dice: Dice) -> tuple[int, str]:
    """How many are stopped, and the working."""
    if roll is None:
        return 0, f"The {stage} roll needs more than {D10}, so it is not made."
    rolled = events.Rolled.of(stage, roll, [dice.roll(D10) for _ in range(hits)])
    return rolled.successes, rolled.told()


def _odds_unsaved(roll: Roll | None, hits: int) -> Odds:
    return chances.total(chances.chance(1 - chance(saves, roll)), hits)
