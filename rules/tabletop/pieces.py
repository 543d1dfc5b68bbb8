"""Ships with a place, and a board with a ground under them."""

from abc import abstractmethod
from typing import Any, Generic, TypeVar

from rules.battle.board import Board, Ship
from rules.refusal import Refusal
from rules.tabletop.ground import Ground, P


class Piece(Ship, Generic[P]):
    at: P


S = TypeVar("S", bound=Piece[Any])


class Tabletop(Board[S], Generic[S]):
    @property
    @abstractmethod
    def ground(self) -> Ground[Any]: ...

    def ranges(self, ship: S) -> list[tuple[float, S]]:
        """Its enemies, nearest first, each with how far away it is."""
        distance = self.ground.distance
        gaps = [(distance(ship.at, enemy.at), enemy) for enemy in self.enemies(ship.side)]
        return sorted(gaps, key=lambda pair: pair[0])

    def taken(self, mover: str) -> dict[Any, str]:
        """The places of the other ships, with their codes."""
        return {ship.at: ship.code for ship in self.afloat() if ship.code != mover}

    def require_room(self, ship: S) -> None:
        if not (self.ground.crowds or ship.fate) and (other := self.taken(ship.code).get(ship.at)):
            raise Refusal(f"{other} is at {self.ground.label(ship.at)}, and two ships cannot share a hex.")


B = TypeVar("B", bound=Tabletop[Any])
