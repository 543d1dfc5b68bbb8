"""Breeds designs to beat mixed stock fleets of equal points."""

from dataclasses import dataclass, field
from random import Random

from tools.prices.battles import Record
from tools.prices.dials import Dials
from tools.prices.fleets import Ship, against_stock, built

_GENERATIONS = 5
_PARENTS = 5
_LOSSES_ALLOWED = 2
_BATTLES_A_TRIAL = 12


@dataclass
class _Candidate:
    dials: Dials
    ship: Ship
    scores: list[float] = field(default_factory=list)

    @property
    def promise(self) -> float:
        """Its mean score, drawn towards a half while it has fought little."""
        return (sum(self.scores) + 2) / (len(self.scores) + 4)


def best_buys(record: Record, designs: int, random: Random) -> list[Ship]:
    """The best first. The battles are recorded, so that the next fit learns from whatever was found."""
    tried: list[_Candidate] = []
    parents: list[_Candidate] = []
    for generation in range(1, _GENERATIONS + 1):
        # The first generation is twice the size of the rest, since it alone looks everywhere.
        while len(tried) < designs * (generation + 1) // (_GENERATIONS + 1):
            dials = random.choice(parents).dials.varied() if parents else Dials(random)
            if (ship := built(record.system, dials)) and all(each.ship.design != ship.design for each in parents):
                tried.append(_Candidate(dials, ship))
                _try_out(tried[-1], record, random)
        for parent in parents:
            _try_out(parent, record, random)
        parents = sorted(tried, key=lambda each: -each.promise)[:_PARENTS]
    return [each.ship for each in parents]


def _try_out(candidate: _Candidate, record: Record, random: Random) -> None:
    lost = 0.0
    for _ in range(_BATTLES_A_TRIAL):
        if lost >= _LOSSES_ALLOWED or not (pairing := against_stock(candidate.ship, random)):
            return
        candidate.scores.append(record.fight(pairing, random))
        lost += 1 - candidate.scores[-1]
