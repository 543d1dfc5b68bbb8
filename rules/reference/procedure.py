"""One rule that can be settled by itself. Declared once, it becomes a slash command and a CLI command."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from pydantic import JsonValue

from rules.dice.odds import Odds
from rules.dice.source import Dice
from rules.frozen import Frozen
from rules.ranks import Rank


@dataclass(frozen=True)
class Named:
    """Marks a text parameter, in `Annotated`, as one of some names. It is completed, and may be typed loosely."""

    names: Callable[[], Sequence[str]]


@dataclass(frozen=True)
class Resolution:
    """Where dice decide it, `result` is a whole number. `verdict` says it in words, and `working` shows each die."""

    result: int | float | Mapping[str, JsonValue]
    verdict: str
    working: Sequence[str]


class Procedure(Frozen, ABC):
    """Each field is a parameter: an int or float with both bounds, a bool, or a str with a `max_length`.

    Each has a `description`, and `examples` unless it has a default. The first examples make an ordinary case,
    and the last ones the legal case that is the most work. Tests and the benchmark try both.
    """

    name: ClassVar[str]
    about: ClassVar[str]

    @abstractmethod
    def resolve(self, dice: Dice) -> Resolution:
        """Calls the functions that a battle calls."""


class Rolled(Procedure):
    """A procedure that dice decide."""

    measure: ClassVar[str]
    """What the result counts, such as “damage”."""

    @abstractmethod
    def odds(self) -> Odds: ...


class Crewed(Procedure):
    """A procedure in which a crew's quality tells."""

    @abstractmethod
    def with_crew(self, rank: Rank, bonus: str | None) -> Self:
        """The same, with the parameters changed as that crew would change them in battle."""
