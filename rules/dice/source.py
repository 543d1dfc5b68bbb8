"""Rules code never makes its own randomness: it is handed one of these."""

from typing import Protocol


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """One fair die, from 1 to `sides`."""
