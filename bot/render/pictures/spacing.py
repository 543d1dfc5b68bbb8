"""Room for boxes that would otherwise cover one another."""

from collections.abc import Sequence
from itertools import combinations

from bot.render.pictures.plane import Box, step

# Nearest first, and each ring turned a little so that the spokes do not line up.
OFFSETS = [step((0, 0), angle + ring, ring) for ring in range(8, 500, 10) for angle in range(0, 360, 20)]

SURVEYS, PASSES_A_SURVEY = 12, 8
# At first each is pulled home, and shaken a little, so that a long line folds instead of stretching.
HELD_SURVEYS, HOLD = 3, 0.4
OVERSHOOT = 3  # The most, in pixels. Pushing a little too far opens a packed crowd out in far fewer passes.

_Pair = tuple[int, int, float, float, float]
"""Two boxes' numbers, the room that they need across and down, and the first's share of making it."""


def spaced(boxes: Sequence[Box], frame: Box, pinned: int | None = None) -> list[Box]:
    """Neighbours push each other apart, so a crowd swells but keeps its formation. The `pinned` does not give way."""
    placed: list[Box] = []
    jostled = _jostle(boxes, frame, pinned)
    # All that fit go first, so that one box moving aside does not dislodge the rest.
    fits = [_claim(box, frame, placed) for box in jostled]
    return [box if fit else _nearest_gap(box, frame, placed) for box, fit in zip(jostled, fits, strict=True)]


def _jostle(boxes: Sequence[Box], frame: Box, pinned: int | None) -> list[Box]:
    rooms = [Box.around(frame.centre, frame.width - box.width - 1, frame.height - box.height - 1) for box in boxes]
    # Complex numbers are the quickest points that Python has.
    homes = [complex(*room.nearest(box.centre)) for box, room in zip(boxes, rooms, strict=True)]
    spots, halves = list(homes), [complex(box.width + 1, box.height + 1) / 2 for box in boxes]
    for survey in range(SURVEYS):
        near = [
            (i, j, both.real, both.imag, 0 if i == pinned else 1 if j == pinned else 0.5)
            for i, j in combinations(range(len(boxes)), 2)
            if abs(spots[j] - spots[i]) < 1.3 * abs(both := halves[i] + halves[j])
        ]
        passes = 0
        while passes < PASSES_A_SURVEY and (pushed := _push_apart(spots, near)):
            passes += 1
            for k in pushed - {pinned}:
                if survey < HELD_SURVEYS:
                    spots[k] += HOLD * (homes[k] - spots[k]) + 0.3 * 1j ** (k * 1.53)
                spots[k] = complex(*rooms[k].nearest((spots[k].real, spots[k].imag)))
        if not passes:
            break
    return [Box.around((spot.real, spot.imag), box.width, box.height) for spot, box in zip(spots, boxes, strict=True)]


def _push_apart(spots: list[complex], near: Sequence[_Pair]) -> set[int]:
    pushed: set[int] = set()
    for i, j, across, down, share in near:
        gap = spots[j] - spots[i] or 1j**j
        if -across < gap.real < across and -down < gap.imag < down:
            length = abs(gap)
            short = length / max(abs(gap.real) / across, abs(gap.imag) / down) - length
            push = gap / length * (short + min(0.5 + 0.6 * short, OVERSHOOT))
            spots[i] -= push * share
            spots[j] += push * (1 - share)
            pushed.update((i, j))
    return pushed


def _claim(box: Box, frame: Box, placed: list[Box]) -> bool:
    if is_free := frame.holds(box) and not box.overlaps_any(placed):
        placed.append(box)
    return is_free


def _nearest_gap(box: Box, frame: Box, placed: list[Box]) -> Box:
    """Or, failing that, the place asked for."""
    return next((moved for offset in OFFSETS if _claim(moved := box.moved(offset), frame, placed)), box)
