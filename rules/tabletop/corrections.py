"""What a GM can change about a ship. A figure is described once, for both showing it and setting it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from rules.names import pick
from rules.refusal import Refusal, quoted
from rules.tabletop.pieces import B, S


@dataclass(frozen=True)
class Figure(Generic[S]):
    value: str
    set: Callable[[str], S]
    """Gives the ship with a value as the GM typed it, or refuses with what it may be."""


class Corrections(ABC, Generic[B, S]):
    @abstractmethod
    def figures(self, board: B, ship: S, /) -> Mapping[str, Figure[S]]:
        """By name, besides its position. Where only their values are wanted, the board is a sight."""

    def moved(self, board: B, ship: S, at: Any, /) -> S:
        """The ship at another place, without whatever showed how it came to the old one."""
        return ship.but(at=at, track=())

    def settled(self, board: B, ship: S, /) -> B:
        """The board with the changed ship on it, and all that follows from the change."""
        return board.with_ship(ship)

    def values(self, sight: B, code: str, /) -> Mapping[str, str]:
        return {name: figure.value for name, figure in self._with_position(sight, sight.ships[code]).items()}

    def edit(self, board: B, code: str, figure: str, value: str, /) -> B:
        ship = pick(figure, self._with_position(board, board.ships[code]), f"figure of {code}").set(value)
        board.require_room(ship)
        return self.settled(board, ship)

    def _with_position(self, board: B, ship: S) -> Mapping[str, Figure[S]]:
        position = Figure(board.ground.label(ship.at), lambda typed: self.moved(board, ship, board.ground.read(typed)))
        return {"position": position, **self.figures(board, ship)}


def number(value: int, least: int, most: int, set: Callable[[int], S]) -> Figure[S]:
    def read(typed: str) -> S:
        text = typed.strip().replace("−", "-")
        if re.fullmatch(r"[-+]?[0-9]{1,6}", text) and least <= int(text) <= most:
            return set(int(text))
        raise Refusal(f"{quoted(typed)} will not do. Give a whole number from {least} to {most}.")

    return Figure(str(value), read)


def whole(ship: S, field: str, least: int, most: int) -> Figure[S]:
    """A field that is just a number."""
    return number(getattr(ship, field), least, most, lambda value: ship.but(**{field: value}))


def count_in(ship: S, field: str, key: object, most: int) -> Figure[S]:
    """One entry of a field that maps things to counts, and leaves out those of 0."""
    counts = getattr(ship, field)

    def set(value: int) -> S:
        return ship.but(**{field: {each: count for each, count in {**counts, key: value}.items() if count}})

    return number(counts.get(key, 0), 0, most, set)


def one_of(ship: S, field: str, names: Sequence[str]) -> Figure[S]:
    """A field that holds an index into `names`."""
    indexes = {name: index for index, name in enumerate(names)}
    return Figure(names[getattr(ship, field)], lambda typed: ship.but(**{field: pick(typed, indexes, field)}))


def yes_or_no(ship: S, field: str) -> Figure[S]:
    def set(typed: str) -> S:
        return ship.but(**{field: pick(typed, {"yes": True, "no": False}, "answer")})

    return Figure("yes" if getattr(ship, field) else "no", set)
