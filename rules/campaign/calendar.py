"""What the months between battles do for a ship and its crew."""

from dataclasses import dataclass

from rules.campaign.fleet import Duty, FleetShip
from rules.ranks import REGULAR

PATROL_MONTHS_A_BATTLE = 3


@dataclass(frozen=True)
class Passage:
    ship: FleetShip
    earned: int


def pass_months(ship: FleetShip, months: int) -> Passage:
    """Only a crew that is Regular or worse learns from peace, so peace can make a Veteran and nothing more."""
    if ship.crew.duty is Duty.DOCK:
        ship, months = ship.repaired(), months - 1
    ladder, earned, spare = ship.ladder, 0, ship.crew.patrol_months
    for _ in range(months):
        total = ship.battles + earned
        if ladder.rank(total).step > REGULAR.step or ladder.next_rank(total) is None:
            break
        if ship.crew.duty is Duty.TRAINING:
            earned += 1
        elif ship.crew.duty is Duty.PATROL:
            whole, spare = divmod(spare + 1, PATROL_MONTHS_A_BATTLE)
            earned += whole
    return Passage(ship.but(crew=ship.crew.but(patrol_months=spare)), earned)
