"""Ships with a place, and a board with a ground under them."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, Generic, Literal, TypeVar

from rules.battle.board import Board, Ship
from rules.battle.mission import Terrain
from rules.frozen import unwritten
from rules.refusal import Refusal
from rules.tabletop.ground import Ground, P


class Piece(Ship, Generic[P]):
    at: P


S = TypeVar("S", bound=Piece[Any])


class Tabletop(Board[S], Generic[S]):
    terrain: tuple[Terrain, ...] = unwritten(())

    @property
    @abstractmethod
    def ground(self) -> Ground[Any]: ...

    def cover(self, a: Any, b: Any) -> Literal["rock", "field"] | None:
        """The worst terrain on the line between two places, or at either end of it."""
        if not self.terrain:
            return None
        meets = self.ground.meets
        met = [each.type for each in self.terrain if meets(each, a, b)]
        return "rock" if "rock" in met else "field" if met else None

    def blocked(self, a: Any, b: Any) -> bool:
        return self.cover(a, b) == "rock"

    def terrain_at(self, at: Any) -> Literal["rock", "field"] | None:
        return self.cover(at, at)

    def ranges(self, ship: S) -> list[tuple[float, S]]:
        """Its enemies, nearest first, each with how far away it is."""
        distance = self.ground.distance
        gaps = [(distance(ship.at, enemy.at), enemy) for enemy in self.enemies(ship.side)]
        # No finer than reports give it, or the rounding of positions would break ties.
        return sorted(gaps, key=lambda pair: round(pair[0], 1))

    def gap(self, ship: S, other: S) -> float:
        return self.ground.distance(ship.at, other.at)

    def within(self, ship: S, reach: float) -> Iterator[S]:
        """The enemies that are no further from it than that."""
        distance = self.ground.distance
        return (enemy for enemy in self.enemies(ship.side) if distance(ship.at, enemy.at) <= reach)

    def is_afloat(self, code: str) -> bool:
        """An order can name a ship that is not on the board at all, once its arrival has been undone."""
        return code in self.ships and not self.ships[code].fate

    def taken(self, mover: str) -> dict[Any, str]:
        """The places of the other ships, with their codes."""
        return {ship.at: ship.code for ship in self.afloat() if ship.code != mover}

    def require_room(self, ship: S) -> None:
        if not (self.ground.crowds or ship.fate) and (other := self.taken(ship.code).get(ship.at)):
            raise Refusal(f"{other} is at {self.ground.label(ship.at)}, and two ships cannot share a hex.")


B = TypeVar("B", bound=Tabletop[Any])
