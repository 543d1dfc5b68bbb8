"""Rules code never makes its own randomness: it is handed one of these."""

import os
import random
from collections.abc import Iterator
from typing import Protocol

_WORD_VALUES = 2**64
_BATCH_BYTES = 256


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """One fair die, from 1 to `sides`."""


class SystemDice:
    """The operating system's randomness, read in batches because a system call per die is slow."""

    def __init__(self) -> None:
        self._words: Iterator[int] = iter(())

    def roll(self, sides: int) -> int:
        # Values past the last whole multiple of `sides` would favour low faces, so they are passed over.
        fair = _WORD_VALUES - _WORD_VALUES % sides
        if fair <= 0 or sides < 0:
            raise ValueError(f"cannot roll a die of {sides} sides")
        while True:
            for word in self._words:
                if word < fair:
                    return word % sides + 1
            self._words = iter(memoryview(os.urandom(_BATCH_BYTES)).cast("Q"))


class SeededDice:
    """The same faces for the same seed. Predictable, so for trials and simulations only."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randrange(sides) + 1
