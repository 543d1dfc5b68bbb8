"""Attacks, and the defence against them."""

from typing import Annotated, ClassVar

from pydantic import Field

from rules.dice import chances
from rules.dice.odds import Odds
from rules.dice.source import Dice
from rules.names import counted
from rules.reference.procedure import Resolution, Rolled
from rules.systems.fullthrust import energy, hull, rolls
from rules.systems.fullthrust.arcs import clock
from rules.systems.fullthrust.design_file import MOST_MASS, MOST_SYSTEMS
from rules.systems.fullthrust.event_text import Shot, kill_dice, spin_die, stall_dice

_MOST_DICE = energy.energy(MOST_MASS, 0)
"""All that the largest Sa'vasku can buy."""

Count = Annotated[int, Field(ge=1, le=_MOST_DICE, description="How many dice are rolled", examples=[6, _MOST_DICE])]
Screens = Annotated[int, Field(ge=0, le=energy.MOST_SCREENS, description="The target's screen level")]
Armour = Annotated[int, Field(ge=0, le=MOST_MASS, description="The armour boxes that the target has left")]
Rerolls = Annotated[bool, Field(description="Each 6 earns another die. On unless you turn it off")]
LightBeams = Annotated[int, Field(ge=0, le=MOST_SYSTEMS, description="Class 1 beams that join in the defence")]


class _Beamed(Rolled):
    dice: Count
    screens: Screens = 0
    armour: Armour = 0
    rerolls: Rerolls = True

    def _fire(self, weapon: str, dice: Dice) -> Shot:
        roll = rolls.beams(self.dice, self.screens, dice, self.rerolls)
        return Shot(weapon=weapon, roll=roll, screens=self.screens)

    def _scoring(self) -> str:
        scores = ", ".join(f"a {face} does {n}" for face in rolls.FACES if (n := rolls.beam_score(face, self.screens)))
        rule = f"Damage by die: {scores}."
        if self.rerolls:
            rule += " A 6 earns a reroll, which ignores screens and armour."
        return rule

    def odds(self) -> Odds:
        reroll = _kill_odds(1, rolls.beam_score, rerolls=True)

        def scored(face: int) -> Odds:
            first = chances.certain(rolls.beam_score(face, self.screens))
            return chances.add(first, reroll) if self.rerolls and face == 6 else first

        return chances.total(chances.then(chances.die(6), scored), self.dice)


class Beams(_Beamed):
    name, about, measure = "beams", "Beam dice: from ships, fighters, or submunitions at screens 0", "damage"
    needles: Annotated[bool, Field(description="They are needle beams, which ignore screens and armour")] = False

    def resolve(self, dice: Dice) -> Resolution:
        if not self.needles:
            return _landed(self._fire("beams", dice), self.armour, self._scoring())
        shot = Shot(weapon="needles", roll=rolls.needles(self.dice, dice))
        wrecked = " The system that was aimed at is beyond repair." if 6 in shot.roll.dice else ""
        return _landed(shot, self.armour, "A 5 or 6 does 1, and a 6 also wrecks a system.", wrecked)

    def odds(self) -> Odds:
        return chances.total(chances.die(6, rolls.needle_score), self.dice) if self.needles else super().odds()


class Gravitons(_Beamed):
    name, about, measure = "gravitons", "A Sa'vasku's graviton pulse, and where it throws the target", "damage"
    course: Annotated[int, Field(ge=1, le=12, description="The target's course, which is 12 unless given")] = 12
    vector: Annotated[bool, Field(description="It may stall the target's drive, instead of turning it")] = False

    def resolve(self, dice: Dice) -> Resolution:
        shot = self._fire("gravitons", dice)
        if not (damage := shot.roll.total):
            return _landed(shot, self.armour, self._scoring())
        if self.vector:
            faces = rolls.throw(damage, dice)
            stalled = rolls.graviton_stalls(faces)
            effect = " The target has no thrust next turn." if stalled else " The target's drive holds."
            working = stall_dice(faces)
        else:
            face = dice.roll(6)
            turn = rolls.graviton_turn(damage, face)
            effect = f" The target is thrown from course {self.course} o'clock to {clock(self.course + turn)} o'clock."
            working = spin_die(face)
        landed = _landed(shot, self.armour, self._scoring(), effect)
        return Resolution(damage, landed.verdict, [*landed.working, working])


class _Aimed(Rolled):
    weapon: ClassVar[str]
    shots: Annotated[int, Field(ge=1, le=_MOST_DICE // 4, description="Shots fired", examples=[3, _MOST_DICE // 4])]
    range: Annotated[float, Field(ge=0, le=rolls.TORPEDO_REACH, description="In MU, the map's units", examples=[10, 0])]
    armour: Armour = 0

    def resolve(self, dice: Dice) -> Resolution:
        shot = Shot(weapon=self.weapon, roll=rolls.torpedoes(self.shots, self.range, dice))
        rule = f"At range {self.range:g} a shot hits on {rolls.torpedo_needs(self.range)}+, for a die of damage."
        return _landed(shot, self.armour, rule, gap=self.range)

    def odds(self) -> Odds:
        hit = chances.die(6, lambda face: rolls.hits(face, self.range))
        return chances.total(chances.then(hit, _damage_dice), self.shots)


class Torpedoes(_Aimed):
    name, about, measure, weapon = "torpedoes", "Pulse torpedoes: to hit, then damage", "damage", "torpedoes"


class BuzzCutter(_Aimed):
    name, about, measure, weapon = "buzzcutter", "A Sa'vasku's buzz cutter: to hit, then damage", "damage", "cutter"


class _Defended(Rolled):
    pds: int
    beams: LightBeams = 0
    rerolls: Rerolls = True

    def _weapons(self) -> list[tuple[str, int, rolls.Score]]:
        return [("point defence", self.pds, rolls.kill_score), ("class 1 beams", self.beams, rolls.light_beam_score)]

    def _defend(self, dice: Dice) -> tuple[int, list[str]]:
        rolled = [(name, rolls.kills(n, dice, self.rerolls, score), score) for name, n, score in self._weapons() if n]
        return sum(roll.total for _, roll, _ in rolled), [line for each in rolled for line in kill_dice(*each)]

    def _kills(self) -> Odds:
        return chances.add(*(_kill_odds(count, score, self.rerolls) for _, count, score in self._weapons()))


class Defend(_Defended):
    name, about, measure = "defend", "Point defence, a Sa'vasku's anti-fighter fire, or one side of a dogfight", "kills"
    pds: Annotated[
        int,
        Field(ge=0, le=_MOST_DICE // 2, description="Point defence dice, or fighters", examples=[3, _MOST_DICE // 2]),
    ]

    def resolve(self, dice: Dice) -> Resolution:
        kills, working = self._defend(dice)
        rule = "A 4 or 5 kills one, and a 6 two."
        if self.beams:
            rule += " A class 1 beam kills one on 5 or 6."
        return Resolution(kills, f"{counted(kills, 'kill')}.", [rule, *working])

    def odds(self) -> Odds:
        return self._kills()


class Salvo(_Defended):
    name, about, measure = "salvo", "One salvo of missiles: point defence, then hits, then damage", "damage"
    pds: Annotated[
        int, Field(ge=0, le=MOST_SYSTEMS, description="Point defence dice against it", examples=[1, MOST_SYSTEMS])
    ] = 0
    armour: Armour = 0

    def resolve(self, dice: Dice) -> Resolution:
        stopped, working = self._defend(dice)
        shot = Shot(weapon="salvo", roll=rolls.salvo(stopped, dice), stopped=stopped)
        landed = _landed(shot, self.armour, "One die gives the missiles on target, less any shot down.")
        return Resolution(landed.result, landed.verdict, [*working, *landed.working])

    def odds(self) -> Odds:
        def through(stopped: int) -> Odds:
            return chances.die(6, lambda face: rolls.missiles_through(face, stopped))

        return chances.then(chances.then(self._kills(), through), _damage_dice)


def _landed(shot: Shot, armour: int, rule: str, effect: str = "", gap: float = 0) -> Resolution:
    total = shot.roll.total
    stopped = hull.absorbed(armour, total, shot.roll.piercing)
    split = f": {stopped} on armour and {total - stopped} on the hull" if armour and total else ""
    return Resolution(total, f"{total or 'No'} damage{split}.{effect}", [rule, *shot.working(gap)])


def _damage_dice(hits: int) -> Odds:
    return chances.total(chances.die(6), hits)


def _kill_odds(count: int, score: rolls.Score, rerolls: bool) -> Odds:
    return chances.total(chances.die(6, score, lambda face: rerolls and face == 6), count)
