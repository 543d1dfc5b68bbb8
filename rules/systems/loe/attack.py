"""An attack die's way to the hull: attack, interception, speed, shield and armour. Plain numbers only."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import prod
from typing import NamedTuple

from rules.dice.source import Dice
from rules.systems.loe.rolls import D10, Roll, chance, hits, if_possible, saves
from rules.systems.loe.tags import Tags

POINT_DEFENCE = 5


class Save(NamedTuple):
    target: int
    tl: int


class Protection(NamedTuple):
    """What a target has, apart from its interception dice. `helm` is the crew bonus on its speed rolls."""

    move: int = 0
    helm: int = 0
    shield: Save | None = None
    fragile: bool = False
    armour: Save | None = None
    anti_energy: int = 0
    anti_slow: int = 0


class Hurdles(NamedTuple):
    """The rolls between one weapon and one target. None is a roll that the target does not get."""

    attack: Roll
    speed: Roll | None = None
    shield: Roll | None = None
    armour: Roll | None = None
    fragile: bool = False


@dataclass
class Outcome:
    """The faces rolled at each hurdle, and how many dice passed them all, and how many would on average."""

    attack: list[int] = field(default_factory=list)
    interception: list[int] = field(default_factory=list)
    speed: list[int] = field(default_factory=list)
    shield: list[int] = field(default_factory=list)
    armour: list[int] = field(default_factory=list)
    shield_lost: bool = False
    damage: int = 0
    expected: float = 0


def against_milieu(rating: int, weapon_tl: int, defence_tl: int) -> int:
    """Pierce or Break, less 1 for each level by which the weapon trails."""
    return max(0, rating - max(0, defence_tl - weapon_tl))


def weakened(save: Save, rating: int, weapon_tl: int, better: int = 0) -> Roll | None:
    """A save against so much Pierce or Break, if it can still be made."""
    return if_possible(Roll(save.target - better, -against_milieu(rating, weapon_tl, save.tl)))


def speed_roll(move: int, bonus: int) -> Roll:
    return Roll(D10 + 1 - move, bonus)


def interception_target(attack: int | None, tags: Tags) -> int | None:
    """What each shot of a held weapon needs against an Air attack, if it can intercept at all."""
    anti_air = [attack - tags.anti_air] if attack and tags.anti_air else []
    return min(anti_air + [POINT_DEFENCE] * tags.point_defence, default=None)


def hurdles(attack: Roll, tl: int, tags: Tags, target: Protection) -> Hurdles:
    def against(save: Save | None, rating: int, better: int = 0) -> Roll | None:
        return None if save is None or tags.vaporise else weakened(save, rating, tl, better)

    # No defence is better against projectiles, so a Hybrid attack always does best to count as one.
    is_energy = tags.energy and not tags.hybrid
    anti_energy = target.anti_energy if is_energy else 0
    anti_slow = target.anti_slow if tags.slow else 0
    return Hurdles(
        attack,
        speed=if_possible(speed_roll(target.move, target.helm)) if tags.slow and target.move else None,
        shield=against(target.shield, tags.breaks),
        armour=against(target.armour, tags.pierce, anti_energy + anti_slow),
        fragile=target.fragile,
    )


def intercept(unused: Sequence[Roll], dice: Dice, faces: list[int]) -> bool:
    """Rolls interception dice at one missile until one succeeds, adding each face to `faces`."""
    for roll in unused:
        faces.append(dice.roll(D10))
        if hits(faces[-1], roll):
            return True
    return False


def attack(shots: int, ahead: Hurdles, dice: Dice, interceptors: Sequence[Roll] = ()) -> Outcome:
    """Takes each die to the end before rolling the next. Interceptors are used up in order, one a face."""
    outcome = Outcome()

    def rolled(faces: list[int]) -> int:
        faces.append(dice.roll(D10))
        return faces[-1]

    def is_saved(save: Roll | None, faces: list[int]) -> bool:
        return save is not None and saves(rolled(faces), save)

    for _ in range(shots):
        unused = interceptors[len(outcome.interception) :]
        outcome.expected += chance_past(ahead, outcome.shield_lost) * prod(1 - chance(hits, each) for each in unused)
        if not hits(rolled(outcome.attack), ahead.attack):
            continue
        if intercept(unused, dice, outcome.interception):
            continue
        if is_saved(ahead.speed, outcome.speed):
            continue
        if not outcome.shield_lost and is_saved(ahead.shield, outcome.shield):
            continue
        outcome.shield_lost = ahead.fragile and 1 in outcome.shield
        outcome.damage += not is_saved(ahead.armour, outcome.armour)
    return outcome


@lru_cache(maxsize=4096)
def chance_past(ahead: Hurdles, shield_lost: bool = False) -> float:
    """That one die which is not intercepted gets past the armour."""
    rolled = (ahead.speed, None if shield_lost else ahead.shield, ahead.armour)
    return chance(hits, ahead.attack) * prod(1 - chance(saves, save) for save in rolled)


@lru_cache(maxsize=4096)
def chance_through(attack: Roll, tl: int, tags: Tags, target: Protection) -> float:
    return chance_past(hurdles(attack, tl, tags, target))
