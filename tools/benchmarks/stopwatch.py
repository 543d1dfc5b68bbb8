"""Collects timings by name, and prints their medians beside a floor."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from statistics import median
from time import perf_counter

FLOOR = "floor"
ANSWERED = ", until answered"
"""Ends the name of a time that stops at the answer, and leaves out whatever follows it."""


class Stopwatch:
    def __init__(self) -> None:
        self._taken: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        start = perf_counter()
        yield
        self.add(name, perf_counter() - start)

    def add(self, name: str, seconds: float) -> None:
        self._taken[name].append(1000 * seconds)

    def medians(self) -> dict[str, float]:
        return {name: median(times) for name, times in self._taken.items()}


def ratio(times: Mapping[str, float], name: str) -> float:
    floor = FLOOR + ANSWERED if name.endswith(ANSWERED) else FLOOR
    return times[name] / times[floor]


def print_table(title: str, columns: Mapping[str, Mapping[str, float]]) -> None:
    """Worst first. Each column is set against its own floor, which was timed in among it."""
    names = {name for column in columns.values() for name in column}
    print(f"\n{title:42}" + "".join(f"{heading:>22}" for heading in columns))
    for name in sorted(names, key=lambda name: -max(column.get(name, 0) for column in columns.values())):
        cells = (
            f"{column[name]:10.1f} ms {ratio(column, name):7.1f}x" if name in column else " " * 22
            for column in columns.values()
        )
        print(f"  {name:40}{''.join(cells)}", flush=True)
