"""Room for symbols that would otherwise cover one another."""

from collections import defaultdict

from bot.render.pictures.plane import Box, step
from rules.battle.scene import Point

CELL = 32  # In pixels, as are the rest.
WIDEST_REACH = 64
# Nearest first, and each ring turned a little so that the spokes do not line up.
OFFSETS = [step((0, 0), angle + ring, ring) for ring in range(12, 400, 12) for angle in range(0, 360, 30)]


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
