"""Full Thrust's moves and dice in words, for events, sheets and procedures."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from rules.frozen import Frozen
from rules.names import counted
from rules.systems.fullthrust import rolls
from rules.systems.fullthrust.rolls import WEAK_DRONES, Roll, Score
from rules.tabletop.event_text import AIMED, by_outcome, capital, changes_speed, tested, turns

DEGREES_A_POINT = 30
_PUSHES = {"MD": "forward", "PR": "back", "PP": "left", "PS": "right"}
_WEAPONS = {"cutter": "buzz cutters", "needles": "needle beams", "salvo": "missiles", WEAK_DRONES: "drones"}


def motion(facing: int, course: float | None, velocity: int) -> str:
    """`course` is given only under vector movement."""
    if course is None:
        return f"course {facing} o'clock, velocity {velocity}"
    bearing = f" on bearing {round(course) % 360:03}°" if velocity else ""
    return f"facing {facing} o'clock, velocity {velocity}{bearing}"


def manoeuvres(plot: str) -> Iterator[str]:
    """Each part of a written move, such as “P2 +3” or “TS1, MD4”."""
    for word, digits in re.findall(r"([A-Z]+|[+-])([0-9]+)", plot):
        if word in ("+", "-"):
            yield changes_speed(int(word + digits))
        elif word in _PUSHES:
            yield f"thrusts {digits} {_PUSHES[word]}"
        else:
            yield turns(int(digits) * DEGREES_A_POINT * (1 if word.endswith("P") else -1))


def scored(task: str, faces: Sequence[int], score: Score, noun: str, plural: str = "", miss: str = "missed") -> str:
    """Dice by what they add up to: “2 damage with 6; 3 damage with 4, 5, 5; missed with 1”."""
    groups = []
    for each in sorted(set(map(score, faces)), reverse=True):
        alike = [face for face in faces if score(face) == each]
        groups.append((counted(each * len(alike), noun, plural) if each else miss, alike))
    return by_outcome(task, groups)


def kill_dice(weapon: str, roll: Roll, score: Score) -> Iterator[str]:
    yield scored(capital(weapon), roll.dice, score, "kill")
    if roll.then:
        yield scored("Each 6 rolls again", roll.then, score, "kill")


def healing_dice(faces: Sequence[int]) -> str:
    return scored("Repair parties", faces, rolls.healing_score, "box healed", "boxes healed", miss="failed")


def repair_die(system: str, parties: int, face: int) -> str:
    task = f"{capital(system)} (needs {rolls.repair_needs(parties)}+)"
    return tested(task, [face], partial(rolls.repairs, parties=parties), ("repaired", "failed"))


def spin_die(face: int) -> str:
    return tested("Which way (odd is right)", [face], lambda face: rolls.graviton_turn(1, face) > 0, ("right", "left"))


def stall_dice(faces: Sequence[int]) -> str:
    task = "A die for each point of damage (needs a 6)"
    return tested(task, faces, lambda face: rolls.graviton_stalls((face,)), ("stalled", "failed"))


class Shot(Frozen):
    weapon: str
    roll: Roll
    screens: int = 0
    stopped: int = 0
    """A salvo's missiles that point defence shot down."""

    @property
    def name(self) -> str:
        return _WEAPONS.get(self.weapon, self.weapon)

    def working(self, gap: float) -> Iterator[str]:
        roll, name = self.roll, capital(self.name)
        if self.weapon == "salvo":
            stopped = f", less {self.stopped} shot down" if self.stopped else ""
            yield f"Missiles on target: rolled {roll.dice[0]}{stopped}"
            yield from self._damage()
        elif self.weapon in ("torpedoes", "cutter"):
            task = f"{name} (needs {rolls.torpedo_needs(gap)}+)"
            yield tested(task, roll.dice, partial(rolls.hits, gap=gap), AIMED)
            yield from self._damage()
        else:
            task = f"{name} against level {self.screens} screens" if self.screens else name
            yield scored(task, roll.dice, self._score, "damage", "damage")
            if roll.then:
                yield scored("Each 6 rolls again", roll.then, rolls.beam_score, "damage", "damage")

    def _score(self, face: int) -> int:
        if self.weapon == "needles":
            return rolls.needle_score(face)
        return (rolls.weak_score if self.weapon == WEAK_DRONES else rolls.beam_score)(face, self.screens)

    def _damage(self) -> Iterator[str]:
        if self.roll.then:
            yield by_outcome("A die for each hit", [(f"{self.roll.total} damage", self.roll.then)])
