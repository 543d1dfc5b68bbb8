"""Room for symbols that would otherwise cover one another."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from bot.render.pictures.plane import Box, step
from rules.battle.scene import Point

CELL = 32  # In pixels, as are the rest.
WIDEST_REACH = 64
# Nearest first, and each ring turned a little so that the spokes do not line up.
OFFSETS = [step((0, 0), angle + ring, ring) for ring in range(12, 400, 12) for angle in range(0, 360, 30)]

MOST_PASSES, PASSES_A_SURVEY = 120, 8
# At first each is pulled home, and shaken a little, so that a long line folds instead of stretching.
HELD_SURVEYS, HOLD = 2, 0.3
OVERSHOOT = 4  # The most, in pixels. Pushing a little too far opens a packed crowd out in far fewer passes.


class Jostler(NamedTuple):
    """A square that wants more room on the side to which its `nose` points. A `pinned` one does not give way."""

    at: Point
    reach: float
    nose: complex
    pinned: bool


def jostle(crowd: Sequence[Jostler], frame: Box) -> list[Point]:
    """Neighbours push each other apart until none overlap, so a crowd swells but keeps its formation."""
    # Complex numbers are the quickest points that Python has.
    homes = [complex(*each.at) for each in crowd]
    spots = list(homes)
    rooms = [frame.grown(-each.reach - 1) for each in crowd]
    for survey in range(MOST_PASSES // PASSES_A_SURVEY):
        near = [
            (i, j, *_wanted(a, b, gap))
            for (i, a), (j, b) in combinations(enumerate(crowd), 2)
            if abs(gap := spots[j] - spots[i]) < 2 * (a.reach + b.reach)
        ]
        for passes in range(PASSES_A_SURVEY):
            pushed = _push_apart(spots, near)
            if not (pushed or passes):
                return [(spot.real, spot.imag) for spot in spots]
            for k in pushed:
                if survey < HELD_SURVEYS:
                    spots[k] += HOLD * (homes[k] - spots[k]) + 0.3 * 1j ** (k * 1.53)
                spots[k] = complex(*rooms[k].nearest((spots[k].real, spots[k].imag)))
    return [(spot.real, spot.imag) for spot in spots]


def _wanted(a: Jostler, b: Jostler, gap: complex) -> tuple[float, float, float]:
    """The room that two need along either axis, and between their middles, and the first's share of making it."""
    way = gap / abs(gap) if gap else 1
    noses = max(0, (a.nose / way).real) + max(0, -(b.nose / way).real)
    return a.reach + b.reach, a.reach + b.reach + noses, 0 if a.pinned else 1 if b.pinned else 0.5


def _push_apart(spots: list[complex], near: Sequence[tuple[int, int, float, float, float]]) -> set[int]:
    pushed: set[int] = set()
    for i, j, square, circle, share in near:
        gap = spots[j] - spots[i] or 1j**j
        stretch = max(square / max(abs(gap.real), abs(gap.imag)), circle / abs(gap))
        if stretch > 1:
            short = abs(gap) * (stretch - 1)
            push = gap / abs(gap) * (short + min(0.5 + 0.6 * short, OVERSHOOT))
            spots[i] -= push * share
            spots[j] += push * (1 - share)
            pushed.update((i, j))
    return pushed


class Spacer:
    """Hands out squares, each given by its middle and its `reach` from there to a side."""

    def __init__(self, frame: Box) -> None:
        self._frame = frame
        # Each square is filed under every cell from which another could touch it, so a check reads one list.
        self._near: dict[tuple[float, float], list[tuple[float, float, float]]] = defaultdict(list)

    def claim(self, at: Point, reach: float) -> bool:
        """Take a square if it is free and wholly inside the picture."""
        x, y = at
        for other_x, other_y, other in self._near[x // CELL, y // CELL]:
            if abs(x - other_x) < reach + other and abs(y - other_y) < reach + other:
                return False
        if self._frame.grown(-reach).distance(at):
            return False
        left, top, right, bottom = (int(edge // CELL) for edge in Box(x, y, x, y).grown(reach + WIDEST_REACH))
        for across in range(left, right + 1):
            for down in range(top, bottom + 1):
                self._near[across, down].append((x, y, reach))
        return True

    def claim_near(self, at: Point, reach: float) -> Point:
        """The nearest free place or, failing that, the place asked for."""
        spots = ((at[0] + dx, at[1] + dy) for dx, dy in OFFSETS)
        return next((spot for spot in spots if self.claim(spot, reach)), at)
