"""Rules code never makes its own randomness: it is handed one of these."""

import os
import random
import struct
from typing import Protocol

_WORD_VALUES = 2**64
_BATCH = struct.Struct("8Q")


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """One fair die, from 1 to `sides`."""


class SystemDice:
    """The operating system's randomness, read in batches because a system call per die is slow."""

    def __init__(self) -> None:
        self._words: list[int] = []

    def roll(self, sides: int) -> int:
        if not 1 <= sides <= _WORD_VALUES:
            raise ValueError(f"cannot roll a die of {sides} sides")
        while True:
            if not self._words:
                self._words += _BATCH.unpack(os.urandom(_BATCH.size))
            word = self._words.pop()
            # Words past the last whole multiple of `sides` would favour low faces, so they are passed over.
            if word < _WORD_VALUES - _WORD_VALUES % sides:
                return word % sides + 1


class SeededDice:
    """The same faces for the same seed. Predictable, so for trials and simulations only."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randrange(sides) + 1
