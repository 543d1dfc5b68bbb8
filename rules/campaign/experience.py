"""What a finished battle does for the crews that were in it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from rules.battle.board import Board, Fate
from rules.battle.events import Attack, Event, ShipOut
from rules.battle.muster import Entry, Muster
from rules.campaign.ranks import Ladder, Rank
from rules.frozen import Frozen


class Service(Frozen):
    """One crew's battle."""

    code: str
    entry: Entry
    survived: bool
    took_part: bool
    kills: int

    @property
    def earned(self) -> int:
        """A battle counts once, win or lose, for a surviving crew that attacked or was attacked."""
        return int(self.survived and self.took_part)

    def promotion(self, ladder: Ladder) -> Rank | None:
        rank = ladder.rank(self.entry.battles + self.earned)
        return rank if rank != ladder.rank(self.entry.battles) else None


class Aftermath(Frozen):
    services: tuple[Service, ...]
    digest: str
    """The SHA-256 of the battle's log."""

    def keepable(self, player: str) -> list[Service]:
        """The scenario's own ships that this player brought home."""
        return [
            service
            for service in self.services
            if service.survived and service.entry.commander == player and service.entry.fleet_id is None
        ]


def services(muster: Muster, board: Board[Any], events: Iterable[Event]) -> tuple[Service, ...]:
    fought: set[str] = set()
    kills: Counter[str] = Counter()
    for event in events:
        if isinstance(event, Attack):
            fought.update((event.attacker, event.target))
        elif isinstance(event, ShipOut) and event.by:
            kills[event.by] += 1
    return tuple(
        Service(
            code=ship.code,
            entry=muster.entries[ship.entry],
            survived=ship.fate is not Fate.DESTROYED,
            took_part=ship.code in fought,
            kills=kills[ship.code],
        )
        for ship in board.ships.values()
        if ship.entry is not None
    )
