"""A crew's experience is counted in battles, and its rank follows from the total."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from rules.dice.source import Dice
from rules.names import pick


@dataclass(frozen=True)
class Rank:
    name: str
    battles: int
    step: int
    """Ranks above Regular, or below it if negative. Each system turns this into its own bonus."""
    must_be_earned: bool = False


RECRUIT = Rank("Recruit", 0, -2)
GREEN = Rank("Green", 1, -1)
REGULAR = Rank("Regular", 4, 0)
VETERAN = Rank("Veteran", 10, 1)
ELITE = Rank("Elite", 22, 2)


@dataclass(frozen=True)
class Ladder:
    ranks: tuple[Rank, ...]
    services: Mapping[str, Callable[[Dice], Rank]] = field(default_factory=dict)
    """Where a new crew's rank can be rolled instead of chosen: the tables, by name."""

    def rank(self, battles: int) -> Rank:
        """A crew is never below its ladder's first rank."""
        return next((rank for rank in reversed(self.ranks) if battles >= rank.battles), self.ranks[0])

    def next_rank(self, battles: int) -> Rank | None:
        return next((rank for rank in self.ranks[1:] if battles < rank.battles), None)

    def named(self, name: str) -> Rank:
        return pick(name, {rank.name: rank for rank in self.ranks}, "rank")

    def battles_for(self, rank: str | None) -> int:
        """The experience of a crew that starts at the named rank, or else as Regulars."""
        return (self.named(rank) if rank else REGULAR).battles


STANDARD_LADDER = Ladder((RECRUIT, GREEN, REGULAR, VETERAN, ELITE))
