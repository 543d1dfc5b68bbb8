"""How the autopilot does against the other two pilots."""

from rules.battle.battle_setup import autopilot
from rules.battle.board import SIDES
from rules.battle.simulation import simulate
from rules.library.stock import scenario_named

BATTLES = 400


def print_win_rates(system: str) -> None:
    fleet = scenario_named(f"{system}/fleet")
    for rival, target in (("random", 0.95), ("charge", 0.65)):
        won = lost = 0
        for number in range(BATTLES):
            ours, theirs = SIDES[number % 2], SIDES[1 - number % 2]
            battle_setup = fleet.battle_setup([autopilot(ours), autopilot(theirs, rival)])
            winner = simulate(fleet.system, battle_setup, str(number)).result.winner
            won, lost = won + (winner == ours), lost + (winner == theirs)
        print(
            f"{system}: expert beat {rival} {won} to {lost}, {won / (won + lost):.1%} (target {target:.0%})", flush=True
        )
