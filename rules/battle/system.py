"""The contract that a rule system fulfils.

A system has a board, which is the whole truth, and a sight, which is what one reader may know of it. Only
deployment, steps and the result touch the board. Where nothing is hidden the two are the same type.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rules.battle.board import Board, Design, Phase, Result, Viewer
from rules.battle.events import Event
from rules.battle.muster import Muster
from rules.battle.scene import Scene
from rules.battle.sheet import Sheet, Summary
from rules.battle.state import B, Order
from rules.battle.steps import Step
from rules.campaign.ranks import STANDARD_LADDER, Ladder, Rank
from rules.dice.source import Dice
from rules.frozen import Frozen

if TYPE_CHECKING:
    from rules.battle.view import View

D = TypeVar("D", bound=Design)
V = TypeVar("V", bound=Board[Any])

Plan = Iterable[tuple[str, str]]
"""Ship codes, each with a line of orders."""


@dataclass(frozen=True)
class Choice:
    """Something legal to type now, with what it would do."""

    text: str
    note: str = ""


@dataclass(frozen=True)
class Checked:
    """An accepted order, with what the player can expect of it."""

    kind: str
    order: Order
    note: str


class System(ABC, Generic[D, B, V]):
    id: str
    name: str
    primer: str
    """How to play a first round, in a few lines."""
    design_model: type[D]
    options_model: type[Frozen]
    board_model: type[B]
    events: tuple[type[Event], ...]
    steps: tuple[Step[B], ...]
    ladder: Ladder = STANDARD_LADDER
    last_round: int = 30

    # Designs

    @abstractmethod
    def read_design(self, fields: Mapping[str, Any], /) -> D:
        """A design from the fields of a user's file. Raises `ValidationError` or `BadDesign`."""

    @abstractmethod
    def outline(self, design: D, /) -> str:
        """The design's main figures, in one line."""

    def points(self, design: D, /) -> int | None:
        return None

    @abstractmethod
    def rank_effect(self, rank: Rank, /) -> str: ...

    # The board

    @abstractmethod
    def deploy(self, muster: Muster, dice: Dice, /) -> tuple[B, Sequence[Event]]:
        """Lays out any legal roster, or refuses it."""

    @abstractmethod
    def result(self, board: B, /) -> Result | None:
        """Asked after every step, and after every ship's turn."""

    @abstractmethod
    def result_on_time(self, board: B, /) -> Result:
        """Asked when the last round is over."""

    @abstractmethod
    def see(self, board: B, viewer: Viewer, /) -> V: ...

    # Orders

    @abstractmethod
    def has_choice(self, public: V, code: str, phase: Phase, /) -> bool:
        """False only where the public sight proves that there is nothing to decide."""

    @abstractmethod
    def check(self, view: View[V], code: str, line: str, standing: bool, /) -> Sequence[Checked]:
        """The orders in a typed line, or a refusal that names the rule and the nearest legal order."""

    @abstractmethod
    def choices(self, view: View[V], code: str, phase: Phase, /) -> Sequence[Choice]:
        """Legal orders for a phase that is under way or still to come, the most useful first."""

    @abstractmethod
    def targets(self, view: View[V], code: str, /) -> Sequence[Choice]:
        """What `aim` accepts as a target now."""

    def weapons(self, view: View[V], code: str, /) -> Sequence[Choice]:
        """What `aim` accepts as a weapon now."""
        return ()

    @abstractmethod
    def aim(self, view: View[V], code: str, target: str, weapon: str | None, shots: int | None, /) -> str:
        """The line that these parts of a fire order spell, added to the ship's earlier ones where they split."""

    # Pilots plan the current phase, for the ships of the view's player

    @abstractmethod
    def expert(self, view: View[V], random: Random, /) -> Plan: ...

    @abstractmethod
    def charge(self, view: View[V], random: Random, /) -> Plan:
        """Straight at the nearest enemy, with everything fired at it: the mark that `expert` must beat."""

    # Showing

    @abstractmethod
    def objective(self, sight: V, /) -> str:
        """How the battle is won, and how it stands."""

    @abstractmethod
    def summary(self, sight: V, code: str, /) -> Summary: ...

    @abstractmethod
    def sheet(self, sight: V, code: str, /) -> Sheet: ...

    @abstractmethod
    def scene(self, view: View[V], focus: str | None, /) -> Scene: ...

    def step_number(self, name: str) -> int:
        return next(number for number, step in enumerate(self.steps) if step.name == name)


AnySystem = System[Any, Any, Any]


class BadDesign(Exception):
    """Every problem with a design, each naming the field and the fix."""

    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__(" ".join(problems))
        self.problems = tuple(problems)
