"""A crew's experience is counted in battles, and its rank follows from the total."""

from dataclasses import dataclass

from rules.names import pick


@dataclass(frozen=True)
class Rank:
    name: str
    battles: int
    step: int
    """Ranks above Regular, or below it if negative. Each system turns this into its own bonus."""


RECRUIT = Rank("Recruit", 0, -2)
GREEN = Rank("Green", 1, -1)
REGULAR = Rank("Regular", 4, 0)
VETERAN = Rank("Veteran", 10, 1)
ELITE = Rank("Elite", 22, 2)


@dataclass(frozen=True)
class Ladder:
    ranks: tuple[Rank, ...]

    def rank(self, battles: int) -> Rank:
        return next(rank for rank in reversed(self.ranks) if battles >= rank.battles)

    def next_rank(self, battles: int) -> Rank | None:
        return next((rank for rank in self.ranks if battles < rank.battles), None)

    def named(self, name: str) -> Rank:
        return pick(name, {rank.name: rank for rank in self.ranks}, "rank")


STANDARD_LADDER = Ladder((RECRUIT, GREEN, REGULAR, VETERAN, ELITE))
