"""The contract that a rule system fulfils.

A system has a board, which is the whole truth, and a sight, which is what one reader may know of it. Only
deployment, steps and the result touch the board. Where nothing is hidden the two are the same type.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rules.battle.battle_setup import BattleSetup, Entry
from rules.battle.board import Board, Phase, Result, Viewer
from rules.battle.events import Event
from rules.battle.scene import Scene
from rules.battle.sheet import Sheet, Summary
from rules.battle.shipyard import D, Shipyard
from rules.battle.state import B, Order
from rules.battle.steps import Step
from rules.dice.source import Dice
from rules.frozen import Frozen
from rules.reference.procedure import Procedure
from rules.reference.rule import Rule

if TYPE_CHECKING:
    from rules.battle.view import View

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
    """An accepted order."""

    kind: str
    order: Order


class System(Shipyard[D], Generic[D, B, V]):
    id: str
    name: str
    primer: str
    """How to play a first round, in a few lines."""
    notice: str = ""
    """Something that players must be told in the lobby."""
    options_model: type[Frozen]
    """Each boolean field with a title and a description is an optional rule in the lobby's menu."""
    setup_model: type[Frozen] = Frozen
    """What a scenario may say about one ship, beyond its design and rank."""
    version: int = 1
    """Raised whenever the same orders and dice would give another log. Older exports are then not replayed."""
    procedures: tuple[type[Procedure], ...]
    luck_in: str = "hits"
    """What its attacks count as `expected` and `scored`."""
    board_model: type[B]
    events: tuple[type[Event], ...]
    steps: tuple[Step[B], ...]
    last_round: int = 30
    previewed: tuple[str, ...] = ()
    """The kinds of order that `preview` can draw."""

    # The board

    @abstractmethod
    def deploy(self, battle_setup: BattleSetup, dice: Dice, /) -> tuple[B, Sequence[Event]]:
        """Lays out any legal roster, or refuses it."""

    @abstractmethod
    def result(self, board: B, /) -> Result | None:
        """Asked after every step, and after every ship's turn."""

    @abstractmethod
    def result_on_time(self, board: B, /) -> Result:
        """Asked when the last round is over."""

    @abstractmethod
    def see(self, board: B, viewer: Viewer, /) -> V: ...

    def without_fog(self, board: B, /) -> B:
        """With every ship identified, for play that goes on after a battle's end has shown them all."""
        return board

    # The GM

    @abstractmethod
    def figures(self, sight: V, code: str, /) -> Mapping[str, str]:
        """What a GM can correct about a ship that the sight shows, each with its value as `edit` would take it."""

    @abstractmethod
    def edit(self, board: B, code: str, figure: str, value: str, /) -> B:
        """Sets one of the `figures`, or refuses with what it may be. The ship's fate follows from the change."""

    @abstractmethod
    def place(self, board: B, entry: Entry, common: Mapping[str, Any], at: str, dice: Dice, /) -> B:
        """Brings in a ship with `enlist`'s fields, at a place written as its `position` figure is."""

    # Orders

    @abstractmethod
    def has_choice(self, public: V, code: str, phase: Phase, /) -> bool:
        """False only where the public sight proves that there is nothing to decide."""

    @abstractmethod
    def check(self, view: View[V], code: str, line: str, standing: bool, /) -> Sequence[Checked]:
        """The orders in a typed line, or a refusal that names the rule and the nearest legal order."""

    @abstractmethod
    def expect(self, view: View[V], code: str, order: str, standing: bool, /) -> str:
        """What the player can expect of an order that has passed `check`, in a few words or none."""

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

    # Ready asks first about these two

    def idle_shot(self, view: View[V], code: str, phase: Phase, /) -> str:
        """The order for the phase without which a weapon that bears would stay idle, if there is one.

        Asked about the fire phase before ships have moved, a weapon counts if it may bear once they have.
        """
        return "fire best" if phase is Phase.FIRE and self.targets(view, code) else ""

    def leaves_map(self, view: View[V], code: str, /) -> bool:
        """Whether the ship's orders, or the lack of any, take it over the edge in the move that it has yet to make."""
        return False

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

    def tally(self, sight: V, /) -> str:
        """How the battle stands, with no word on how it ends, since in a refereed one the referee decides that."""
        return ""

    @abstractmethod
    def summary(self, sight: V, code: str, /) -> Summary: ...

    @abstractmethod
    def sheet(self, sight: V, code: str, /) -> Sheet: ...

    def failed_orders(self, sight: V, code: str, /) -> Sequence[str]:
        """Why the ship's latest orders failed, where a public report would have given it away."""
        return ()

    @abstractmethod
    def scene(self, view: View[V], focus: str | None, /) -> Scene: ...

    def preview(self, view: View[V], code: str, kind: str, /) -> Scene | None:
        """A picture to go with the receipt of an order, where words cannot show what it will do."""
        return None

    def catalogue(self) -> Iterable[Rule]:
        """Rulebook entries that are made from data, such as one for each weapon."""
        return ()

    @cached_property
    def first_steps(self) -> Mapping[str, int]:
        """For each kind of order, the number of the step that first carries it out."""
        return {kind: number for number, step in reversed(list(enumerate(self.steps))) for kind in step.orders}

    @cached_property
    def kinds(self) -> Mapping[Phase, Sequence[str]]:
        """The kinds of order that each phase carries out."""
        steps = {phase: [step for step in self.steps if step.phase is phase] for phase in Phase}
        return {phase: [*dict.fromkeys(kind for step in steps[phase] for kind in step.orders)] for phase in Phase}

    @cached_property
    def everyday_kinds(self) -> Mapping[Phase, Sequence[str]]:
        return {
            phase: [phase.value, *(kind for step in self.steps if step.phase is phase for kind in step.everyday)]
            for phase in Phase
        }

    def step_named(self, name: str) -> Step[B]:
        return self.steps[self.step_number(name)]

    def step_number(self, name: str) -> int:
        return next(number for number, step in enumerate(self.steps) if step.name == name)


AnySystem = System[Any, Any, Any]
