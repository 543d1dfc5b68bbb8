"""The odds of a small rule, found by running the rule itself on every sequence of faces."""

from collections import defaultdict
from collections.abc import Callable
from heapq import heappop, heappush

from rules.dice import caveats
from rules.dice.odds import Odds
from rules.dice.source import Dice
from rules.refusal import Refusal

_MOST_FACES = 500_000  # Over all the sequences tried. Six d6 fit, and seven do not.
_LEFT_OVER = 1e-6


class _OutOfFaces(Exception):
    def __init__(self, sides: int) -> None:
        self.sides = sides


class _Replay:
    def __init__(self, faces: tuple[int, ...]) -> None:
        self._faces = iter(faces)

    def roll(self, sides: int) -> int:
        if face := next(self._faces, 0):
            return face
        raise _OutOfFaces(sides)


def enumerate_rolls(rule: Callable[[Dice], int]) -> Odds:
    """`rule` is run many times and often stopped partway, so it must change nothing outside itself."""
    found: dict[int, float] = defaultdict(float)
    waiting: list[tuple[int, tuple[int, ...]]] = [(1, ())]  # Each has a chance of 1 in n; the likeliest goes first.
    settled, work = 0.0, 0
    while waiting and 1 - settled >= _LEFT_OVER:
        one_in, faces = heappop(waiting)
        try:
            outcome = int(rule(_Replay(faces)))
        except _OutOfFaces as wanted:
            work += wanted.sides * (len(faces) + 1)
            if work > _MOST_FACES:
                raise Refusal("Those dice can fall in too many ways to work out the odds. Use fewer.") from None
            for face in range(1, wanted.sides + 1):
                heappush(waiting, (one_in * wanted.sides, (*faces, face)))
        else:
            found[outcome] += 1 / one_in
            settled += 1 / one_in
    return Odds({outcome: found[outcome] / settled for outcome in sorted(found)}, caveats.ENDLESS if waiting else "")
