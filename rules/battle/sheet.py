"""A ship's condition as neutral data, so that one renderer shows every system."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Gauge:
    name: str
    left: int
    full: int


@dataclass(frozen=True)
class Summary:
    """A ship's line in the status embed. The first gauge is its main measure of life."""

    place: str
    gauges: tuple[Gauge, ...] = ()
    figures: str = ""
    design: str = ""
    """Its class, such as "Frigate". An unidentified contact has none."""


@dataclass(frozen=True)
class Cell:
    """`kind` is an index into its diagram's legend. A spent cell is empty but still there."""

    text: str
    kind: int
    lost: bool = False
    spent: bool = False


@dataclass(frozen=True)
class Diagram:
    """Boxes in rows, top row first. Rows may differ in length, and labels may be left out."""

    rows: tuple[tuple[Cell, ...], ...]
    legend: tuple[str, ...]
    row_labels: tuple[str, ...] = ()
    column_labels: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sheet:
    facts: tuple[tuple[str, str], ...]
    gauges: tuple[Gauge, ...] = ()
    diagram: Diagram | None = None
    notes: tuple[str, ...] = ()
