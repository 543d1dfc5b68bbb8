"""Every roll of the game, as a function of plain numbers. The scoring of a die is kept apart from its rolling."""

from collections.abc import Callable
from functools import cache

from rules.dice.source import Dice
from rules.frozen import Frozen
from rules.systems.fullthrust.arcs import band

TORPEDO_REACH, NEEDLE_REACH = 30, 12
MOST_PARTIES = 3
FACES = range(1, 7)
LIGHT_BEAM, WEAK_DRONES = "beam1", "weak drones"

_BEAM_DAMAGE = ((0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1), (0, 0, 0, 0, 0, 1))

Score = Callable[[int], int]


class Roll(Frozen):
    dice: tuple[int, ...]
    then: tuple[int, ...] = ()
    """The dice that the first ones earned: rerolls, or damage."""
    total: int
    piercing: int = 0
    """How much of the total armour cannot stop."""


def throw(count: int, dice: Dice) -> tuple[int, ...]:
    return tuple(dice.roll(6) for _ in range(count))


def beam_score(face: int, screens: int = 0) -> int:
    return _BEAM_DAMAGE[screens][face - 1]


def weak_score(face: int, screens: int) -> int:
    """For a drone under the option that takes 1 off its dice."""
    return beam_score(max(1, face - 1), screens)


def kill_score(face: int) -> int:
    """For a PDS, an ADAF die or a fighter in a dogfight."""
    return beam_score(face)


def light_beam_score(face: int) -> int:
    """For a class 1 beam used as point defence."""
    return int(face >= 5)


def spent_fighter_score(face: int) -> int:
    return int(face == 6)


def defence_score(weapon: str) -> Score:
    return light_beam_score if weapon == LIGHT_BEAM else kill_score


def dogfight_score(spent: bool) -> Score:
    return spent_fighter_score if spent else kill_score


def needle_score(face: int) -> int:
    return int(face >= 5)


def healing_score(face: int) -> int:
    return beam_score(face)


def beam_dice(rating: int, gap: float) -> int:
    return max(0, rating - band(gap, 12))


def submunition_dice(gap: float) -> int:
    return max(0, 3 - band(gap, 6))


def torpedo_needs(gap: float) -> int:
    """Also a buzz cutter's. Over 6 is out of range."""
    return 2 + band(gap, 6)


def repair_needs(parties: int) -> int:
    return 7 - min(parties, MOST_PARTIES)


def hits(face: int, gap: float) -> bool:
    """For a torpedo or a buzz cutter."""
    return face >= torpedo_needs(gap)


def fails(face: int, fails_on: int) -> bool:
    """For a system in a threshold check."""
    return face >= fails_on


def repairs(face: int, parties: int) -> bool:
    return face >= repair_needs(parties)


def missiles_through(face: int, stopped: int) -> int:
    return max(0, face - stopped)


def kill_mean(score: Score, rerolls: bool = True) -> float:
    """One die in six earns another, so with rerolls a die counts for 6/5."""
    return sum(map(score, FACES)) / (5 if rerolls else 6)


@cache
def beam_mean(screens: int, rerolls: bool = True) -> float:
    return sum(_BEAM_DAMAGE[screens]) / 6 + (kill_mean(beam_score) / 6 if rerolls else 0)


def torpedo_mean(gap: float) -> float:
    return max(0, 7 - torpedo_needs(gap)) / 6 * 3.5


def salvo_mean(stopped: int) -> float:
    return sum(missiles_through(face, stopped) for face in FACES) / 6 * 3.5


def beams(count: int, screens: int, dice: Dice, rerolls: bool = True) -> Roll:
    """Rerolls ignore both screens and armour."""
    first = throw(count, dice)
    again = _rerolled(first, dice) if rerolls else ()
    piercing = sum(map(beam_score, again))
    return Roll(dice=first, then=again, total=sum(beam_score(f, screens) for f in first) + piercing, piercing=piercing)


def weak_beams(count: int, screens: int, dice: Dice) -> Roll:
    first = throw(count, dice)
    return Roll(dice=first, total=sum(weak_score(face, screens) for face in first))


def kills(count: int, dice: Dice, rerolls: bool = True, score: Score = kill_score) -> Roll:
    first = throw(count, dice)
    again = _rerolled(first, dice) if rerolls else ()
    return Roll(dice=first, then=again, total=sum(map(score, first + again)))


def torpedoes(shots: int, gap: float, dice: Dice) -> Roll:
    """Also buzz cutters. Armour can take half of each hit, rounded up."""
    first = throw(shots, dice)
    damage = throw(sum(hits(face, gap) for face in first), dice)
    return Roll(dice=first, then=damage, total=sum(damage), piercing=sum(face // 2 for face in damage))


def needles(count: int, dice: Dice) -> Roll:
    """Any 6 also wrecks the system that was aimed at."""
    first = throw(count, dice)
    total = sum(map(needle_score, first))
    return Roll(dice=first, total=total, piercing=total)


def salvo(stopped: int, dice: Dice) -> Roll:
    """Armour can take half of the whole salvo, rounded up."""
    first = throw(1, dice)
    damage = throw(missiles_through(first[0], stopped), dice)
    return Roll(dice=first, then=damage, total=sum(damage), piercing=sum(damage) // 2)


def healing(parties: int, dice: Dice) -> Roll:
    first = throw(parties, dice)
    return Roll(dice=first, total=sum(map(healing_score, first)))


def graviton_turn(damage: int, face: int) -> int:
    """Points to starboard. An odd die turns the target clockwise."""
    return damage if face % 2 else -damage


def graviton_stalls(faces: tuple[int, ...]) -> bool:
    """A die is rolled for each point of damage."""
    return 6 in faces


def keeps_nerve(fighters: int, face: int) -> bool:
    return face <= fighters


def _rerolled(first: tuple[int, ...], dice: Dice) -> tuple[int, ...]:
    again: tuple[int, ...] = ()
    while first := throw(first.count(6), dice):
        again += first
    return again
