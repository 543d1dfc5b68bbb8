"""The fits of one weapon at one target: their dice in battle or on demand, and their exact odds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import fsum
from typing import NamedTuple

from rules.dice import chances
from rules.dice.odds import Odds
from rules.dice.source import Dice
from rules.systems.loe.attack import Hurdles, Outcome, Protection, attack, hurdles, interception_target
from rules.systems.loe.events import Rolled, Stage, Volley
from rules.systems.loe.parts import Fit
from rules.systems.loe.rolls import D10, Roll, chance, hits, saves


class Battery(NamedTuple):
    """`alphas` is how many of the fits add their Alpha shots, and `bonus` is the crew's."""

    fit: Fit
    fits: int
    alphas: int
    bonus: int

    @property
    def shots(self) -> int:
        return self.fit.dice(self.fits, self.alphas)

    def hurdles(self, target: Protection) -> Hurdles:
        assert self.fit.attack, "only a weapon with an attack is ever aimed"
        return hurdles(Roll(self.fit.attack, self.bonus), self.fit.tl, self.fit.has, target)

    def fire(self, target: Protection, interceptors: list[Roll], dice: Dice) -> tuple[Volley, Outcome]:
        """Takes the dice that the target rolls out of `interceptors`."""
        ahead, against = self.hurdles(target), interceptors if self.fit.has.air else []
        outcome = attack(self.shots, ahead, dice, against)
        rolls = tuple(_rolls(ahead, against, outcome))
        del against[: len(outcome.interception)]
        return Volley(weapon=self.fit.short, fits=self.fits, alphas=self.alphas, rolls=rolls), outcome


def interception_dice(held: Mapping[Fit, int], modifier: int) -> list[Roll]:
    """Of so many fits that do not fire, best first."""
    targets = ((interception_target(fit.attack, fit.has), count * fit.shots) for fit, count in held.items())
    return sorted(Roll(target, modifier) for target, dice in targets if target is not None for _ in range(dice))


def interceptions(interceptors: Sequence[Roll], faces: Sequence[int]) -> Iterator[Rolled]:
    for roll, pairs in groupby(zip(interceptors, faces, strict=False), key=lambda pair: pair[0]):
        yield Rolled.of("interception", roll, [face for _, face in pairs])


def _rolls(ahead: Hurdles, interceptors: Sequence[Roll], outcome: Outcome) -> Iterator[Rolled]:
    yield Rolled.of("attack", ahead.attack, outcome.attack)
    yield from interceptions(interceptors, outcome.interception)
    saving: tuple[tuple[Stage, Roll | None, list[int]], ...] = (
        ("speed", ahead.speed, outcome.speed),
        ("shield", ahead.shield, outcome.shield),
        ("armour", ahead.armour, outcome.armour),
    )
    yield from (Rolled.of(stage, roll, faces) for stage, roll, faces in saving if roll and faces)


class _Left(NamedTuple):
    """What earlier dice have left a target with."""

    interceptors: int
    shield: bool


def odds_past_armour(batteries: Iterable[Battery], target: Protection, interceptors: Sequence[Roll] = ()) -> Odds:
    """Dice are not independent, since each can use up interceptors or break a shield, so they are taken in turn."""
    states: dict[_Left, Mapping[int, float]] = {_Left(len(interceptors), shield=True): {0: 1.0}}
    for battery in batteries:
        ahead, against = battery.hurdles(target), interceptors if battery.fit.has.air else ()
        for _ in range(battery.shots):
            after: dict[_Left, dict[int, float]] = defaultdict(lambda: defaultdict(float))
            for left, totals in states.items():
                for share, then, damage in _fates(ahead, against, left):
                    for total, before in totals.items() if share else ():
                        after[then][total + damage] += before * share
            states = dict(after)
    return chances.mixture((fsum(totals.values()), chances.weighted(totals)) for totals in states.values())


def _fates(ahead: Hurdles, interceptors: Sequence[Roll], left: _Left) -> Iterator[tuple[float, _Left, int]]:
    """Each way that one die can end: its chance, what it leaves, and its damage."""
    flying = chance(hits, ahead.attack)
    yield 1 - flying, left, 0
    for roll in interceptors[len(interceptors) - left.interceptors :]:
        left = left._replace(interceptors=left.interceptors - 1)
        yield flying * chance(hits, roll), left, 0
        flying *= 1 - chance(hits, roll)
    shield = ahead.shield if left.shield else None
    arriving = flying * (1 - chance(saves, ahead.speed))
    breaking = arriving / D10 if shield and ahead.fragile else 0
    passing = arriving * (1 - chance(saves, shield)) - breaking
    yield flying - passing - breaking, left, 0
    for share, then in ((passing, left), (breaking, left._replace(shield=False))):
        yield share * chance(saves, ahead.armour), then, 0
        yield share * (1 - chance(saves, ahead.armour)), then, 1
