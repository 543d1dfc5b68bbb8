"""Keeps the work on one question short: every step is priced before it is taken.

Prices are rough microseconds. No clock is read, so a question gets the same answer on every machine.
"""

import math

MOST_OUTCOMES = 50_000


class TooCostly(Exception):
    """The next step would overspend."""


class Budget:
    def __init__(self, microseconds: float, most_outcomes: float = MOST_OUTCOMES) -> None:
        self._left = microseconds
        self._most_outcomes = most_outcomes

    def spend(self, microseconds: float, outcomes: int = 0) -> None:
        """Pays for a step whose result has up to `outcomes` different values."""
        if microseconds > self._left or outcomes > self._most_outcomes:
            raise TooCostly
        self._left -= microseconds


UNLIMITED = Budget(math.inf, math.inf)
